name: the agent sets a spawn, mends a tour that goes through a wall, and anyone can watch it
plugins: [agentdir-studio]
steps:
  - say: '@bot build a cottage and show me around'
    model:
      - call: evalJsCode
        input:
          code: |
            const { runProgram, setSpawn, setTour } = await import('builtins/build')
            const { readFile } = await import('agentdir')
            runProgram({ revision: 0, code: await readFile('skills/building/cottage.js') })
            runProgram({ revision: 1, code: await readFile('skills/building/rooms.js') })
            setSpawn({ revision: 2, at: [12, 2, 19] })
            return setTour({ revision: 3, stops: [{ at: [11, 2, 16] }, { at: [11, 2, 13] }] })
      - call: evalJsCode
        input:
          code: |
            const { setTour, checkTour, viewTour } = await import('builtins/build')
            setTour({ revision: 4, stops: [{ at: [12, 2, 16] }, { at: [12, 2, 14], lookAt: [12, 3, 8] }] })
            return [checkTour(), viewTour()]
      - call: evalJsCode
        input: { code: "return (await import('builtins/build')).renderTour()" }
      - { call: completeRequests, input: { ids: [1] } }
      - say: Come in, the fire is lit.
    expect:
      calls:
        - tool: evalJsCode
          returns: ['between stops 1 and 2', '"at":[11,3,15]', cottage/ground floor]
        - { tool: evalJsCode, returns: ['"touches":[]', '/^(?!.*spawnProblem)/'], pictures: 1 }
        - { tool: evalJsCode, returns: '"revision":5', pictures: 1 }
      replies: the fire is lit

  - say: studio.tour
    expect:
      replies: ['/revision 5|第 5 版/', '[img]']
