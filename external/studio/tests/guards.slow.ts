import assert from 'node:assert/strict'
import { once } from 'node:events'
import type { Worker } from 'node:worker_threads'
import { GROUP, HOUSE, startStudio } from './build-support'
import { startStudio as startSkins } from './skin-studio'

const OTHER = { channelId: 'other' }

describe('the studio, under strain', () => {
  it('keeps the agent from lifting a restriction by a tool or a command', async () => {
    const { call, evaluate, say } = await startStudio(
      'agent { eval_tools = ["studio.build.*", "document", "command"] }',
      ['studio.unmark', 'studio.set'],
    )
    await call('runProgram', { revision: 0, code: HOUSE })
    await say('studio.mark house/roof --only')

    const attempts = [
      `document.undo('build', 2)`,
      `document.discard('build', 2)`,
      `command('studio.unmark')`,
      `command('studio.set', '0', '0', '0', 'stone')`,
    ]
    for (const attempt of attempts) {
      const code = `return (await import('agentdir')).${attempt}`
      assert.match(await evaluate(code, GROUP), /only through its plugin's bridge/)
    }
    const { revision, restricted } = await call('getState')
    assert.deepEqual([revision, restricted], [2, true])
    assert.match(await say('agentdir.undo'), /revision 3/)
  })

  it('draws for core’s commands in one channel while another floods them', async () => {
    const { ask, bot, say } = await startStudio()
    for (const from of [GROUP, OTHER]) await say('studio.set 0 0 0 stone', from)
    const before = bot.sent.length

    const flood = Array.from({ length: 8 }, (_, n) =>
      say('agentdir.document build', { userId: `u${n}` }),
    )
    await Promise.all([...flood, ask('agentdir.document build', { ...OTHER, userId: 'late' })])
    const textsIn = ({ channelId }) =>
      bot.sent.slice(before).flatMap((sent) => (sent.channelId === channelId ? [sent.text] : []))
    assert.match(textsIn(GROUP).join(), /The studio is busy/)
    assert.match(textsIn(OTHER).join(), /^build \(studio\.build\), revision 1/)
  })

  it('tells a member who floods its commands once, and still serves the others', async () => {
    const { say } = await startStudio()
    for (let count = 0; count < 30; count++) assert.doesNotMatch(await say('studio.skin'), /^$/)
    assert.match(await say('studio.set 0 0 0 stone'), /too (fast|many)|slow/i)
    assert.equal(await say('studio.skin'), '')
    assert.match(await say('studio.set 0 0 0 stone', { userId: 'bob' }), /revision 1/)
  })

  it('serves another channel between the angles of a view', async () => {
    const { ask, bot, say } = await startStudio()
    await say('studio.fill 0 0 0 9 9 9 stone')
    const view = say('studio.view top front side southeast')
    // By the second question, the view has surely begun.
    for (let round = 0; round < 2; round++) await ask('studio.parts', { ...OTHER, userId: 'bob' })
    await view
    assert.deepEqual(
      bot.sent.slice(-3).map(({ channelId }) => channelId),
      ['other', 'other', 'group'],
    )
  })

  it('paints a batch of a skin in its thread', async () => {
    const { call } = await startSkins()
    await call('state')
    const workers: Worker[] = []
    const note = (worker: Worker) => workers.push(worker)
    process.on('worker', note)
    const operations = [{ op: 'fill', face: '*.*.*', color: '#fff' }]
    assert.match(await call('apply', { revision: 0, operations }), /"changedPixels":3264/)
    process.off('worker', note)
    assert.equal(workers.length, 1)
  })

  it('draws skins in its thread, and starts another when that dies', async () => {
    const { lastSent, say } = await startStudio()
    await say('studio')
    const started = once(process, 'worker')
    await say('studio.skin.paint head.base.* #f00')
    const [worker] = (await started) as [Worker]

    await worker.terminate()
    assert.match(await say('studio.skin'), /revision 1/)
    assert.match(lastSent('img').src, /^data:image\/png/)
  })
})
