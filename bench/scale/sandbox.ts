import assert from 'node:assert/strict'
import { execFileSync } from 'node:child_process'
import { setTimeout } from 'node:timers/promises'
import { Sandbox } from '@agentdir/sandbox'
import { loopDelay, median, ms, type Row, timed, type Timing } from './row'

const WARM_UP_RUNS = 500
const ROUNDS = 15
const RUNS_A_ROUND = 60
const ABUSE_MS = 2000

const SUM = '[1, 2, 3].reduce((sum, value) => sum + value)'
const ABUSES = {
  spins: { code: 'for (;;);', kind: 'cpu' },
  allocates: { code: 'for (const kept = []; ; ) kept.push(Array(1000).fill(0))', kind: 'memory' },
}

function run(sandbox: Sandbox, body: string) {
  const main = { file: 'main.js', code: `export default () => { ${body} }` }
  return sandbox.run({ owner: 'bench', main, limits: { cpuMs: ABUSE_MS } })
}

/** The two sides take turns, so that other load on the machine falls on both. */
async function warmRun(sandbox: Sandbox): Promise<Row[]> {
  async function inSandbox() {
    assert.deepEqual(await run(sandbox, `return ${SUM}`), { ok: true, value: 6, logs: [] })
  }
  const inNode = () =>
    assert.equal(Number(execFileSync(process.execPath, ['-p', `'' + ${SUM}`])), 6)
  for (let count = 0; count < WARM_UP_RUNS; count++) await inSandbox()

  const starts: number[] = []
  const runs: Timing[] = []
  for (let round = 0; round < ROUNDS; round++) {
    starts.push((await timed(inNode)).wall)
    for (let count = 0; count < RUNS_A_ROUND; count++) runs.push(await timed(inSandbox))
  }
  const [start, wall] = [median(starts), median(runs.map((each) => each.wall))]
  const cpu = runs.reduce((sum, each) => sum + each.cpu, 0) / runs.length
  return [
    {
      measure: 'warm sandbox run, back to back, p50',
      result: `${(start / wall).toFixed(0)}× (${ms(wall)}; Node ${ms(start)})`,
      target: '30× faster than Node',
      met: start / wall >= 30,
    },
    { measure: '  CPU a run, with the reset', result: ms(cpu) },
  ]
}

async function delayUnderAbuse(sandbox: Sandbox): Promise<Row[]> {
  const rows: Row[] = []
  for (const [name, { code, kind }] of Object.entries(ABUSES)) {
    const { p99, max } = await loopDelay(async () => {
      for (const end = performance.now() + ABUSE_MS; performance.now() < end;) {
        const result = await run(sandbox, code)
        assert.equal(result.ok || result.error.kind, kind)
      }
    })
    rows.push({
      measure: `loop delay while a guest ${name}, p99`,
      result: `${ms(p99)} (longest ${ms(max)})`,
      target: 'under 25 ms',
      met: p99 < 25,
    })
  }
  const idle = await loopDelay(() => setTimeout(ABUSE_MS / 2))
  return [...rows, { measure: '  with no guest', result: ms(idle.p99) }]
}

export async function measureSandbox(): Promise<Row[]> {
  const sandbox = new Sandbox()
  try {
    return [...(await warmRun(sandbox)), ...(await delayUnderAbuse(sandbox))]
  } finally {
    await sandbox.dispose()
  }
}
