// How long a 100,000-block build takes from the model's call to its picture, and how long the
// event loop stalls meanwhile; then how long its tour takes. It runs a real Koishi with SQLite on
// the built plugins, so build first.
import assert from 'node:assert/strict'
import { cpus, loadavg } from 'node:os'
import { monitorEventLoopDelay } from 'node:perf_hooks'
import { h } from 'koishi'
import sharp from 'sharp'
import { startStudio } from '../external/studio/tests/build-support'
import { takeCleanup } from '../tests/support/cleanup'

const BLOCKS = 100_000
const TARGET_MS = 2000
const RUNS = 5
const TOUR_TARGET_MS = 10_000

/** Down to the hills, through a valley, and up for a look back. */
const STOPS = [
  { at: [0, 24, 110], lookAt: [50, 8, 50] },
  { at: [50, 12, 90] },
  { at: [50, 12, 20], lookAt: [80, 10, 60] },
  { at: [100, 26, 0], lookAt: [50, 8, 50] },
]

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

/** Films a build, while another channel keeps asking the same worker for a small job. */
async function measureTour({ evaluate, ask, bot }: Studio, channelId: string) {
  await evaluate(`CS.studio.build.setTour({ revision: 1, stops: ${JSON.stringify(STOPS)} })`, {
    channelId,
  })
  const [start, before] = [Date.now(), process.cpuUsage()]
  let ms = 0
  let wait = 0
  const tour = ask('studio.tour', { channelId }).finally(() => (ms = Date.now() - start))
  for (let user = 0; !ms; user++) {
    const asked = Date.now()
    await ask('studio.parts', { channelId: 'other', userId: `user ${user}` })
    wait = Math.max(wait, Date.now() - asked)
  }
  await tour
  const { user, system } = process.cpuUsage(before)
  const { src } = h
    .select(
      bot.sent.flatMap(({ elements }) => elements),
      'img',
    )
    .at(-1)!.attrs
  const gif = Buffer.from(src.split(',')[1], 'base64')
  return {
    'tour, ms': ms,
    'CPU, ms': Math.round((user + system) / 1000),
    frames: (await sharp(gif).metadata()).pages,
    KiB: gif.length >> 10,
    'longest wait of another channel, ms': wait,
  }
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
  const tours = {
    towers: await measureTour(studio, '25 towers, by shell 0'),
    hills: await measureTour(studio, 'hills, by 100,000 sets 0'),
  }
  console.table(tours)
  if (Object.values(tours).some((row) => row['tour, ms'] > TOUR_TARGET_MS)) {
    console.log(`A tour is over the target of ${TOUR_TARGET_MS} ms.`)
    process.exitCode = 1
  }
  console.log(`first build after the start, with picture: ${cold.total} ms`)
  console.log(`${cpus().length} × ${cpus()[0]?.model}, load ${loadavg()[0]!.toFixed(1)}`)
  if (Object.values(results).some((row) => row['with picture, ms']! > TARGET_MS)) {
    console.log(`A median is over the target of ${TARGET_MS} ms.`)
    process.exitCode = 1
  }
}

void main().finally(() => takeCleanup()())
