import assert from 'node:assert/strict'
import { setTimeout as sleep } from 'node:timers/promises'
import { untilAborted, withDeadline } from '../src'

const never = new Promise(() => {})

describe('waiting for work', () => {
  it('ends at an abort, or after the grace that it was given', async () => {
    const signal = AbortSignal.abort(new Error('stopped'))
    await assert.rejects(untilAborted(signal, Promise.resolve('done')), /stopped/)
    assert.equal(await untilAborted(signal, sleep(1, 'done'), 10_000), 'done')
    await assert.rejects(untilAborted(signal, never, 1), /stopped/)
  })

  it('ends at a deadline, and tells the work', async () => {
    let given: AbortSignal
    const deadline = { ms: 1, late: () => new Error('late') }
    const waiting = withDeadline(deadline, (signal) => ((given = signal), never))
    await assert.rejects(waiting, /late/)
    assert.equal(given.reason.message, 'late')
  })
})
