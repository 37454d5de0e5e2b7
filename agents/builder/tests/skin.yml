name: paints a skin, changes it for the next member, and keeps its base opaque
plugins: [agentdir-studio]
steps:
  - from: alice
    say: '@bot 画一个森林游侠的皮肤'
    model:
      - { call: loadSkill, input: { name: skins } }
      - call: evalJsCode
        input:
          code: |
            const { apply, state, render } = await import('builtins/skin')
            const { readFile } = await import('agentdir')
            const batch = JSON.parse(await readFile('skills/skins/ranger.json'))
            apply({ ...batch, revision: state().revision })
            return [state(), render()]
      - { call: completeRequests, input: { ids: [1] } }
      - call: waitForInput
    expect:
      calls: { tool: evalJsCode, returns: ['"revision":1', '"unpainted":[]'], pictures: 1 }

  - from: bob
    say: '@bot make the face see-through, or else give her a gold headband'
    model:
      - call: evalJsCode
        input:
          code: |
            const { apply } = await import('builtins/skin')
            const clear = { op: 'fill', face: 'head.base.front', color: 'transparent' }
            return apply({ revision: 1, operations: [clear] })
      - call: evalJsCode
        input:
          code: |
            const { apply, read } = await import('builtins/skin')
            const band = { op: 'fill', face: 'head.outer.front', color: '#e8b73a', y: 2, height: 1 }
            apply({ revision: 1, summary: 'a gold headband', operations: [band] })
            return read({ faces: 'head.outer.front' })
      - { call: completeRequests, input: { ids: [2] } }
      - { call: preparePublish, input: { name: skin, revision: 2 } }
      - say: A face has to stay solid, so a headband it is.
    expect:
      newRequests: gold headband
      calls:
        - { tool: evalJsCode, fails: opaque }
        - { tool: studio.skin.read, returns: ['"revision":2', '#e8b73a'] }

  - from: alice
    say: agentdir.publish
    expect:
      replies: ['[img]', '/\[file skin.*\.png\]/']
