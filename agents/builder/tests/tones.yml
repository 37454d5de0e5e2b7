name: shades a pillar, and brings in a lamp that was made elsewhere
plugins: [agentdir-studio]
steps:
  - eval: |
      const { runProgram } = await import('builtins/build')
      return runProgram({ revision: 0, code: () => {
        const blocks = voxel.gradient('black_concrete', '#ffffff', 8)
        voxel.part('pillar', () => blocks.forEach((block, y) => voxel.set(0, y, 0, block)))
        const reds = blocks.map((block) => parseInt(voxel.tone(block).slice(1, 3), 16))
        console.log('lightens', reds.every((red, y) => y === 0 || red > reds[y - 1]))
        console.log('dirt sides', voxel.tone('grass_block') === voxel.tone('minecraft:dirt', 'top'))
        console.log('own top', voxel.tone('grass_block[snowy=false]', 'top') !== voxel.tone('dirt'))
      } })
    expect:
      calls:
        tool: studio.build.runProgram
        returns: ['"blocks":8', lightens true, dirt sides true, own top true]

  - eval: |
      const { importSchem } = await import('builtins/build')
      const base64 = 'H4sIAAAAAAAAA13PwUrDQBAG4D+7mDRbrC/iyWOhl9KCB4uCYKviYUgmm6XbCWQH9PElSanSuf0fM8yMQ/latXwiDZVF8cZ9Cp0AMBbzDSldZKEGN/tQa4vMIH/k4FuFMcifWPygc+TPTZNYAVj8K4fZjpVqUrIo99up64Cx75Lfr/IHJnAvFFmVd/Qz3OVQnMHi7hSEq54aXSbthKeBhz+NJMq9fLYkPohfNRQT33+Tch8777me5AtAhgLlOnbVcXh72ISsxO0oW9GggZMbT/oFUprozjQBAAA='
      return importSchem({ revision: 1, base64, part: 'lamp', at: [0, 8, 0] })
    expect:
      calls: { tool: studio.build.importUpload, returns: '"revision":2,"blocks":10' }
