// How long a 100,000-block build takes from the model's call to its picture, and how long the
// event loop stalls meanwhile. It runs a real Koishi with SQLite on the built plugins, so build first.
import assert from 'node:assert/strict'
import { cpus, loadavg } from 'node:os'
import { monitorEventLoopDelay } from 'node:perf_hooks'
import { startStudio } from '../external/studio/tests/build-support'
import { takeCleanup } from '../tests/support/cleanup'

const BLOCKS = 100_000
const TARGET_MS = 2000
const RUNS = 5

/** Hills of 100×100 columns. Columns 50 apart add up to a height of 20. */
const HILLS = `const stones = ['stone', 'andesite', 'cobblestone', 'mossy_cobblestone']
for (let x = 0; x < 100; x++) for (let z = 0; z < 100; z++) {
  const wave = Math.round(8 * Math.sin(((x % 50) * Math.PI) / 50) * Math.cos(z / 9))
  const top = 9 + (x < 50 ? wave : -wave)
  voxel.part('hills/' + (z >> 4))`

const PROGRAMS = {
  '25 towers, by shell': `for (let n = 0; n < 25; n++) {
    const [x, z] = [(n % 5) * 24, Math.floor(n / 5) * 24]
    voxel.part('tower ' + n)
    voxel.shell(x, 0, z, x + 15, 59, z + 15, 'stone_bricks')
    voxel.fill(x + 4, 60, z + 8, x + 11, 60, z + 8, 'dark_oak_planks')
  }`,
  'hills, by 10,000 fills': `${HILLS}
    voxel.fill(x, 0, z, x, top, z, stones[(x * 7 + z * 13) % 4])
  }`,
  'hills, by 100,000 sets': `${HILLS}
    for (let y = 0; y <= top; y++) voxel.set(x, y, z, stones[(x * 7 + y * 5 + z * 13) % 4])
  }`,
}

type Studio = Awaited<ReturnType<typeof startStudio>>

/** One turn in a channel of its own. The times are those that the model's code sees. */
async function measure({ evaluate }: Studio, code: string, channelId: string) {
  const delay = monitorEventLoopDelay({ resolution: 1 })
  delay.enable()
  const before = process.cpuUsage()
  const answer = await evaluate(
    `const start = Date.now()
    const { blocks } = CS.studio.build.runProgram({ revision: 0, code: ${JSON.stringify(code)} })
    const apply = Date.now() - start
    CS.studio.build.render({})
    return { blocks, apply, total: Date.now() - start }`,
    { channelId },
  )
  delay.disable()
  const { user, system } = process.cpuUsage(before)
  const cpu = Math.round((user + system) / 1000)
  assert.match(answer, new RegExp(`^{"blocks":${BLOCKS},`))
  const { apply, total } = JSON.parse(answer)
  return { apply, total, cpu, p99: delay.percentile(99) / 1e6, stall: delay.max / 1e6 }
}

const median = (values: number[]) => values.toSorted((a, b) => a - b)[values.length >> 1]!

async function main() {
  const studio = await startStudio()
  const cold = await measure(studio, PROGRAMS['25 towers, by shell'], 'cold')

  const results: Record<string, Record<string, number>> = {}
  for (const [name, code] of Object.entries(PROGRAMS)) {
    const runs = []
    while (runs.length < RUNS) runs.push(await measure(studio, code, `${name} ${runs.length}`))
    results[name] = {
      'apply, ms': median(runs.map((run) => run.apply)),
      'with picture, ms': median(runs.map((run) => run.total)),
      'slowest, ms': Math.max(...runs.map((run) => run.total)),
      'CPU, ms': median(runs.map((run) => run.cpu)),
      'loop delay p99, ms': Math.round(median(runs.map((run) => run.p99))),
      'longest stall, ms': Math.round(Math.max(...runs.map((run) => run.stall))),
    }
  }
  console.table(results)
  console.log(`first build after the start, with picture: ${cold.total} ms`)
  console.log(`${cpus().length} × ${cpus()[0]?.model}, load ${loadavg()[0]!.toFixed(1)}`)
  if (Object.values(results).some((row) => row['with picture, ms']! > TARGET_MS)) {
    console.log(`A median is over the target of ${TARGET_MS} ms.`)
    process.exitCode = 1
  }
}

void main().finally(() => takeCleanup()())
