import assert from 'node:assert/strict'
import { once } from 'node:events'
import { PNG } from 'pngjs'
import { GROUP, HOUSE, startStudio } from './build-support'
import { until } from '../../../tests/support/wait'

const bytesOf = ({ src }) => Buffer.from(src.split(',')[1], 'base64')

describe('the studio’s builds, with people', () => {
  it('lets people mark, change, undo, export and import', async () => {
    const { call, calls, say, lastSent } = await startStudio()
    assert.match(await say('studio.view'), /Nothing is built there yet/)
    await call('runProgram', { revision: 0, code: HOUSE })

    assert.match(
      await say('studio.mark house/roof make it &lt;b&gt;red'),
      /revision 2.*“make it <b>red”/s,
    )
    const setAt = (revision, at) => [
      'applyOperations',
      { revision, operations: [{ op: 'set', at, block: 'bricks', part: 'patch' }] },
    ]
    const [state, stale, free] = await calls(
      ['getState', {}],
      setAt(1, [0, 0, 0]),
      setAt(2, [0, 0, 0]),
    )
    assert.deepEqual(state.marks[0].boxes, [{ from: [-1, 4, -1], to: [5, 4, 5] }])
    assert.match(stale.error, /Conflict.*"alice"/)
    assert.deepEqual([state.restricted, free.revision], [false, 3])

    assert.match(await say('studio.mark.box -3 0 -3 -2 1 -2 well --only'), /Mark 2.*only this/)
    const [lifted, outside, inside] = await calls(
      ['discard', { revision: 4 }],
      setAt(4, [1, 0, 0]),
      setAt(4, [-3, 0, -3]),
    )
    assert.match(lifted.error, /a person’s/)
    assert.match(outside.error, /operation 1: \[1,0,0\] lies outside the marks/)
    assert.equal(inside.blocks, 132)

    assert.match(
      await say('studio.fill -5 -1 -5 -4 -1 -4 stone -p yard'),
      /revision 6. Blocks: 136/,
    )
    assert.ok(PNG.sync.read(bytesOf(lastSent('img'))).width > 100)
    assert.match(await say('studio.parts'), /yard: 4, at -5 -1 -5 -4 -1 -4/)
    assert.match(await say('studio.undo', { userId: 'bob' }), /Undone: fill -5/)
    assert.match(await say('studio.set 0 0 0 ston'), /“ston” is not a block/)
    assert.match(await say('studio.fill 0 0 0 stone'), /x2/)
    assert.match(await say('studio.clear 0 0 0'), /Give two corners/)
    assert.match(await say('studio.replace stone bricks 1 2'), /six whole numbers/)
    assert.match(await say('studio.mark.box 900 0 0 900 0 0'), /would span 904×/)
    assert.match(await say('studio.unmark 7'), /no mark 7/)

    await say('studio.export')
    const { src } = lastSent('file')
    const other = { channelId: 'other' }
    assert.match(await say(`studio.import <file src="${src}"/>`, other), /revision 1. Blocks: 132/)
    assert.match(await say('studio.import <file src="base64://AAAA"/>', other), /not a Sponge/)
    assert.match(await say('studio.remove import', other), /revision 2. Blocks: 0/)
    assert.match(await say('agentdir.document build', other), /Nothing is built there/)
  })

  it('publishes the offered revision, also after the build was undone', async () => {
    const { call, say, use, lastSent } = await startStudio('collaboration {}')
    await call('runProgram', { name: '小屋', revision: 0, code: HOUSE })
    await use('preparePublish', { name: '小屋', revision: 1 }, GROUP)
    assert.match(await say('studio.undo'), /studio\.redo -n 小屋/)

    assert.match(await say('agentdir.publish 小屋 1'), /alice published 小屋, revision 1/)
    assert.ok(PNG.sync.read(bytesOf(lastSent('img'))).width > 100)
    const { src, title } = lastSent('file')
    assert.equal(title, '小屋.schem')
    assert.match(await say(`studio.import -n copy <file src="${src}"/>`), /Blocks: 131/)
    assert.match(await say('studio.redo -n 小屋'), /小屋 is at revision 3/)
  })

  it('reads blocks, regions, support and long marks back', async () => {
    const { call, calls, say } = await startStudio()
    const code = `voxel.part('dots'); for (let x = 0; x < 40; x += 2) voxel.set(x, x, 0, 'stone')`
    await call('runProgram', { revision: 0, code })
    await say('studio.mark dots')
    const [state, page, region, support, blocks, slip] = await calls(
      ['getState', {}],
      ['readMark', { id: 1, offset: 19 }],
      ['readRegion', { from: [0, 2, 0], to: [3, 2, 0] }],
      ['checkSupport', {}],
      ['listBlocks', { query: 'spruce stairs' }],
      ['render', { angle: 'top' }],
    )
    assert.deepEqual([state.marks[0].cells, state.marks[0].moreBoxes], [20, 12])
    assert.deepEqual(page.boxes, [{ from: [38, 38, 0], to: [38, 38, 0] }])
    assert.deepEqual(region.layers, [{ y: [2, 2], rows: ['..a.'] }])
    assert.equal(support.floating[0].blocks, 19)
    assert.equal(blocks.blocks[0].id, 'spruce_stairs')
    assert.match(slip.error, /no field "angle". It has: name, angles/)
  })

  it('answers in Chinese', async () => {
    const { app, say } = await startStudio()
    await app.database.createUser('test', 'mei', { authority: 1, locales: ['zh-CN'] })
    const mei = { userId: 'mei' }
    assert.match(await say('studio.set 0 0 0 stone', mei), /第 1 版，共 1 个方块/)
    assert.match(await say('studio.mark 手动放置 -o', mei), /标记 1（mei）：手动放置（智能体只能/)
    assert.match(await say('studio.remove 屋顶', mei), /没有叫“屋顶”的部件/)
  })

  it('stops a program that is too long, or does not end', async function () {
    this.timeout(90_000)
    const { call, evaluate, use } = await startStudio()
    const long = `CS.studio.build.runProgram({ revision: 0, code: ' '.repeat(160001) })`
    assert.match(await evaluate(long, GROUP), /160001 characters, and may have 160000/)
    // On a busy machine the program's clock runs out before its computing does, and after the caller's.
    const input = JSON.stringify({ revision: 0, code: `${HOUSE}\nfor (;;);` })
    const code = `CS.studio.build.runProgram(${input})`
    assert.match(
      await use('evalJsCode', { code, timeout: 60 }, GROUP),
      /(more than 8000|within 38000) ms\. Nothing was applied\. Look for an endless loop/,
    )
    assert.equal((await call('getState')).revision, 0)
  })

  it('turns a flood away in its own channel alone, and ends its thread when unloaded', async () => {
    const { ask, bot, plugin, say } = await startStudio()
    await say('studio')
    const started = once(process, 'worker')
    const flood = Array.from({ length: 12 }, (_, n) => say('studio.parts', { userId: `u${n}` }))
    await Promise.all([...flood, ask('studio.parts', { channelId: 'other' })])
    const textsIn = (id) => bot.sent.filter((sent) => sent.channelId === id).map(({ text }) => text)
    assert.match(textsIn('group').join(), /The studio is busy/)
    assert.match(textsIn('other').join(), /^Nothing is built/)

    const [worker] = await started
    assert.ok(worker.threadId > 0)
    plugin.dispose()
    await until(() => worker.threadId === -1, 'the thread to end')
  })
})
