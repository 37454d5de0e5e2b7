name: offers three headbands, and hears which one a member picks
plugins: [agentdir-studio]
steps:
  - from: alice
    say: '@bot a ranger, please, with a few headbands to choose from'
    model:
      - call: evalJsCode
        input:
          code: |
            const { apply, prepareVariants } = await import('builtins/skin')
            const { readFile } = await import('agentdir')
            const { revision } = apply({ ...JSON.parse(await readFile('skills/skins/ranger.json')), revision: 0 })
            const colors = { gold: '#e8b73a', red: '#c8342f', blue: '#3a6fe8' }
            const variants = Object.entries(colors).map(([label, color]) => ({
              label,
              operations: [{ op: 'fill', face: 'head.outer.front', color, y: 2, height: 1 }],
            }))
            return prepareVariants({ revision, variants })
      - call: postUpdate
        input: { text: '1 gold, 2 red, 3 blue. Take one with studio.skin.pick and its number.' }
      - call: waitForInput
    expect:
      calls: { tool: evalJsCode, returns: '"number":3,"label":"blue"', pictures: 1 }

  - from: bob
    say: studio.skin.pick 2
    model:
      - call: evalJsCode
        input: { code: "return (await import('builtins/skin')).state()" }
      - { call: completeRequests, input: { ids: [1] } }
      - say: Red it is.
    expect:
      replies: ['[img]', Red it is]
      calls:
        - { tool: waitForInput, returns: ['"document":"skin"', '"by":"bob"'] }
        - { tool: evalJsCode, returns: ['"revision":2', 'pick 2: red'] }
