import assert from 'node:assert/strict'
import { execFile } from 'node:child_process'
import { setTimeout as sleep } from 'node:timers/promises'
import { promisify } from 'node:util'
import { type HostCall, Sandbox } from '@agentdir/sandbox'
import { afterTest } from '../../../tests/support/cleanup'
import { latch, until } from '../../../tests/support/wait'
import { createSandbox, errorOf, never, request, valueOf } from './support'

const UNLIMITED = { cpuMs: 600_000, wallMs: 600_000 }

describe('sandbox pool', () => {
  for (const form of ['await call', 'callSync']) {
    it(`nests runs through ${form} with one worker`, async () => {
      const sandbox = createSandbox({ workers: 1 })
      const body = `return input === 0 ? 0 : 1 + ${form}('run', input - 1)`
      const descend = async (input: unknown): Promise<unknown> =>
        valueOf(await sandbox.run(request(body, { input, host: ({ args }) => descend(args) })))
      assert.equal(await descend(4), 4)
    })
  }

  it('finishes more nesting runs than an owner has threads', async () => {
    const sandbox = createSandbox({ workers: 1 })
    const full = latch()
    let started = 0
    async function host({ args }: HostCall) {
      if (++started === 16) full.open()
      await full.opened
      return valueOf(await sandbox.run(request('return input', { input: args })))
    }
    const inputs = Array.from({ length: 20 }, (_, index) => index)
    const runs = inputs.map((input) =>
      sandbox.run(request(`return callSync('x', input)`, { input, host })),
    )
    assert.deepEqual((await Promise.all(runs)).map(valueOf), inputs)
  })

  it("gives a sleeping run's place to the next", async () => {
    const sandbox = createSandbox({ workers: 1 })
    void sandbox.run(request('await sleep(1e6)', { limits: UNLIMITED }))
    assert.equal(valueOf(await sandbox.run(request('return 1'))), 1)
  })

  it("serves another owner while one's loops hold every place", async () => {
    const sandbox = createSandbox({ workers: 1 })
    for (let i = 0; i < 50; i++) void sandbox.run(request('for (;;);', { limits: UNLIMITED }))
    assert.equal(valueOf(await sandbox.run(request('return 1', { owner: 'other' }))), 1)
  })

  it("charges neither the queue nor a thread's start to a run", async () => {
    const sandbox = createSandbox({ workers: 1 })
    void sandbox.run(request('for (;;);', { limits: { cpuMs: 500 } }))
    const limits = { cpuMs: 200, wallMs: 450 }
    assert.equal(valueOf(await sandbox.run(request('return 1', { limits }))), 1)
  })

  it('aborts a run before it is queued, in the queue, computing and waiting', async () => {
    const sandbox = createSandbox({ workers: 1 })
    const controller = new AbortController()
    let started = 0
    const host = () => {
      started++
      return never()
    }
    const options = { host, signal: controller.signal, limits: UNLIMITED }
    const bodies = [`callSync('x')`, `call('x'); for (;;);`, `call('x')`]
    const runs = bodies.map((body) => sandbox.run(request(body, options)))
    await until(() => started === 2)
    controller.abort()
    runs.push(sandbox.run(request(`call('x')`, options)))
    for (const result of await Promise.all(runs)) assert.equal(errorOf(result).kind, 'aborted')
    assert.equal(valueOf(await sandbox.run(request('return 1'))), 1)
    assert.equal(started, 2)
  })

  it('refuses a run when the queue is full, and aborts the rest on dispose', async () => {
    const sandbox = createSandbox({ workers: 1 })
    const spin = () => sandbox.run(request('for (;;);', { limits: UNLIMITED }))
    const runs = Array.from({ length: 2001 }, spin)
    assert.match(errorOf(await spin()).message, /busy: 2000 runs of "test"/)
    await sandbox.dispose()
    for (const result of await Promise.all([...runs, spin()])) {
      assert.deepEqual(errorOf(result), { kind: 'aborted', message: 'the sandbox was shut down' })
    }
  })

  it('stops an idle thread, and starts another when needed', async () => {
    let exits = 0
    process.once('worker', (worker) => worker.once('exit', () => exits++))
    const sandbox = createSandbox({ idleMs: 10 })
    await sandbox.run(request(''))
    await until(() => exits === 1)
    assert.equal(valueOf(await sandbox.run(request('return 1'))), 1)
  })

  it('keeps only one thread after a burst of runs', async () => {
    const threads = { started: 0, ended: 0 }
    function count(worker) {
      threads.started++
      worker.once('exit', () => threads.ended++)
    }
    process.on('worker', count)
    afterTest(() => process.off('worker', count))
    const sandbox = createSandbox()
    const host = () => until(() => threads.started === 3)
    await Promise.all([1, 2, 3].map(() => sandbox.run(request(`await call('x')`, { host }))))

    await until(() => threads.ended === 2)
    assert.equal(valueOf(await sandbox.run(request('return 1'))), 1)
    assert.deepEqual(threads, { started: 3, ended: 2 })
  })

  it('gives back the memory of a run that took much, by ending its thread', async () => {
    let exits = 0
    process.once('worker', (worker) => worker.once('exit', () => exits++))
    const sandbox = createSandbox()
    const hungry = request('return new Uint8Array(32 * 2 ** 20).length')
    assert.equal(valueOf(await sandbox.run(hungry)), 32 * 2 ** 20)
    await until(() => exits === 1)
    assert.equal(valueOf(await sandbox.run(request('return 1'))), 1)
  })

  it('reports a thread that dies, and goes on', async () => {
    const called = latch()
    process.once('worker', (worker) => called.opened.then(() => worker.terminate()))
    const sandbox = createSandbox()
    const host = () => sleep(0).then(called.open).then(never)
    assert.equal(errorOf(await sandbox.run(request(`callSync('x')`, { host }))).kind, 'crash')
    assert.equal(valueOf(await sandbox.run(request('return 1'))), 1)
  })

  it('keeps a process alive for a run, but not for an idle thread', async () => {
    const script = `const { Sandbox } = require(process.argv[1])
      new Sandbox().run(JSON.parse(process.argv[2])).then(({ value }) => console.log(value))`
    const args = [
      require.resolve('@agentdir/sandbox'),
      JSON.stringify(request(`await sleep(50); return 'done'`)),
    ]
    const { stdout } = await promisify(execFile)(process.execPath, ['-e', script, ...args])
    assert.equal(stdout.trim(), 'done')
  })

  it('refuses a pool without workers', () => {
    assert.throws(() => new Sandbox({ workers: 0 }), /"workers"/)
  })
})
