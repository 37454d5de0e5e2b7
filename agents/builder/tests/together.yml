name: two members build together, one undoes a step, and a person publishes
plugins: [agentdir-studio]
speakers:
  alice: { name: Alice }
  bob: { name: 阿波 }
steps:
  - from: alice
    say: '@bot build us a cosy house'
    model:
      - { call: loadSkill, input: { name: building } }
      - call: evalJsCode
        input: { code: "return (await import('builtins/build')).getState()" }
      - call: postUpdate
        input:
          text: A timber-framed cottage in a garden, coming up!
          next: [Walls and roof, Garden, A look from both sides]
      - pause: true
    expect:
      calls: { tool: studio.build.getState, returns: '"revision":0' }
      replies: [coming up!, 2. Garden]

  # The agent hears of this with the result of the call that it makes for Alice.
  - from: bob
    say: '@bot 再加一座塔'
    model:
      - call: evalJsCode
        input:
          code: |
            const { runProgram, render } = await import('builtins/build')
            const { readFile } = await import('agentdir')
            const code = await readFile('skills/building/cottage.js')
            return [runProgram({ revision: 0, summary: 'the cottage', code }), render()]
      - call: postUpdate
        input: { text: 小屋盖好了。先在东边垫好塔基，再起塔。 }
      - call: evalJsCode
        input:
          code: |
            const { runProgram } = await import('builtins/build')
            return runProgram({ revision: 1, summary: 'a paved yard', code: () => {
              voxel.part('yard', () => voxel.fill(20, 1, 3, 29, 1, 14, 'cobblestone'))
            } })
      - pause: true
    expect:
      newRequests: '#2 阿波: 再加一座塔'
      calls:
        - { tool: evalJsCode, returns: '"revision":1', pictures: 1 }
        - { tool: evalJsCode, returns: '"revision":2' }
      replies: 再起塔

  # The tower is written against revision 2, which Alice's undo has just made stale.
  - from: alice
    say: agentdir.undo
    model:
      - call: evalJsCode
        input:
          code: |
            const { runProgram } = await import('builtins/build')
            const { readFile } = await import('agentdir')
            const code = await readFile('skills/building/tower.js')
            return runProgram({ revision: 2, summary: 'the tower', code })
      - call: evalJsCode
        input: { code: "return (await import('builtins/build')).getState()" }
      - pause: true
    expect:
      replies: a paved yard
      calls:
        - { tool: evalJsCode, fails: [Conflict, undo, Alice] }
        - tool: studio.build.getState
          returns: ['"revision":3', cottage/roof, '/^(?!.*"path":"(yard|tower))/']

  - from: alice
    say: the grass was nicer
    model:
      - call: evalJsCode
        input:
          code: |
            const { runProgram, checkSupport, render } = await import('builtins/build')
            const { readFile } = await import('agentdir')
            const code = await readFile('skills/building/tower.js')
            const applied = runProgram({ revision: 3, summary: 'the tower, on the grass', code })
            return [applied, checkSupport(), render({ angles: ['southeast', 'northwest'] })]
      - { call: completeRequests, input: { ids: [1, 2] } }
      - call: postUpdate
        input: { text: The cottage is done and the yard stays grass. 塔也立好了！ }
      - { call: preparePublish, input: { name: build, revision: 4 } }
      - call: waitForInput
    expect:
      calls:
        - tool: evalJsCode
          returns: ['"revision":4', '"todo":[]', '"floating":[]']
          pictures: 2
        - { tool: completeRequests, returns: '"stillOpen":[]' }
      # The agent only asks: no file has gone out.
      replies: [agentdir.publish build 4, '/^(?!.*\[file)/s']

  - from: bob
    say: agentdir.publish build 4
    expect:
      replies: [阿波, '[img]', '/\[file build.*\.schem\]/']

  - from: alice
    say: agentdir.finish
    model:
      - say: Enjoy your new home!
    expect:
      calls: { tool: waitForInput, returns: '"finished":true' }
      replies: new home
