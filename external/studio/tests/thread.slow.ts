import assert from 'node:assert/strict'
import { Worker } from 'node:worker_threads'
import { afterTest } from '../../../tests/support/cleanup'
import { holdTimers } from '../../../tests/support/clock'
import { until } from '../../../tests/support/wait'
import { startStudio } from './build-support'

/** Keeps each export from its worker, so that it runs for as long as the test likes. */
function holdExports() {
  const { postMessage } = Worker.prototype
  const held: { worker: Worker; release(): void }[] = []
  const workers = new Set<Worker>()
  const seen = { most: 0 }
  Worker.prototype.postMessage = function (message, ...rest) {
    const release = () => postMessage.call(this, message, ...rest)
    if (message?.job) workers.add(this)
    seen.most = Math.max(seen.most, [...workers].filter(({ threadId }) => threadId > 0).length)
    if (message?.job === 'exportSchem') held.push({ worker: this, release })
    else release()
  }
  afterTest(() => (Worker.prototype.postMessage = postMessage))
  return { held, seen }
}

describe('the studio’s long jobs', () => {
  it('keep no other channel waiting, take two workers at most, and all get done', async () => {
    const { say, bot } = await startStudio()
    for (const channelId of ['one', 'two']) await say('studio.set 0 0 0 stone', { channelId })
    const passTwoSeconds = holdTimers(2000)
    const { held, seen } = holdExports()
    const filesIn = () =>
      bot.sent.filter(({ elements }) => elements.some(({ type }) => type === 'file'))

    for (const [index, channelId] of ['one', 'two'].entries()) {
      void say('studio.export', { channelId })
      await until(() => held.length > index, `the export in ${channelId} to begin`)
      passTwoSeconds()
      assert.match(await say('studio.parts'), /^Nothing is built/)
    }
    assert.equal(held[1].worker.threadId, -1)

    held[0].release()
    await until(() => held.length === 3, 'the second export to begin again')
    held[2].release()
    await until(() => filesIn().length === 2, 'both files')
    assert.equal(seen.most, 2)
  })
})
