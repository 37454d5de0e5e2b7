// Measures agentdir beside a bare Koishi and ChatLuna, as docs/benchmarks.md describes. It runs
// the built plugins, so build first.   npm run bench -- [measure…] [--profile FOLDER]
import { spawnSync } from 'node:child_process'
import { mkdirSync } from 'node:fs'
import { cpus, loadavg } from 'node:os'
import { join, resolve } from 'node:path'
import { parseArgs } from 'node:util'
import { installChatLuna } from './reply/chatluna'
import { COLD, PEER, type Row, TIMED, warmUp } from './reply/measures'
import { withStages } from './reply/processes'
import type { SubjectName } from './reply/subjects'

/** These run in a process of their own, and fail if they miss a target. */
const SCRIPTS = { cache: 'cache.ts', idle: 'idle.ts', scale: 'scale/index.ts', stalls: 'stalls.ts' }
const NAMES = Object.keys({ ...TIMED, ...COLD, ...PEER, ...SCRIPTS })

const { positionals, values } = parseArgs({
  allowPositionals: true,
  options: { profile: { type: 'string' } },
})
const chosen = positionals.length > 0 ? positionals : NAMES

async function run(
  measures: typeof TIMED,
  beside: SubjectName,
  prepare?: typeof warmUp,
): Promise<Row[]> {
  const due = Object.entries(measures).filter(([name]) => chosen.includes(name))
  if (due.length === 0) return []
  const { profile } = values
  if (profile) mkdirSync(profile, { recursive: true })

  return withStages(beside, async (stages) => {
    await prepare?.(stages)
    const rows: Row[] = []
    for (const [name, measure] of due) {
      console.error(`measuring ${name}…`)
      if (profile) await stages.agentdir('startProfile')
      rows.push(...(await measure(stages)))
      if (profile) await stages.agentdir('saveProfile', resolve(profile, `${name}.cpuprofile`))
    }
    return rows
  })
}

function print(rows: Row[]): void {
  console.table(Object.fromEntries(rows.map(({ measure, ...cells }) => [measure, cells])))
  const machine = `${cpus().length} × ${cpus()[0]?.model}, load ${loadavg()[0]!.toFixed(1)}`
  console.log(`Node ${process.versions.node}, ${machine}`)
}

async function main(): Promise<void> {
  const unknown = chosen.find((name) => !NAMES.includes(name))
  if (unknown) throw new Error(`unknown measure "${unknown}": choose from ${NAMES.join(', ')}`)

  if (chosen.includes('chatluna')) installChatLuna()
  const rows = [
    ...(await run(TIMED, 'floor', warmUp)),
    ...(await run(COLD, 'floor')),
    ...(await run(PEER, 'chatluna', warmUp)),
  ]
  if (rows.length > 0) print(rows)
  if (rows.some(({ met }) => met === false)) process.exitCode = 1
  for (const [name, script] of Object.entries(SCRIPTS)) {
    if (!chosen.includes(name)) continue
    const args = ['--require', 'tsx/cjs', join(__dirname, script)]
    if (spawnSync(process.execPath, args, { stdio: 'inherit' }).status !== 0) process.exitCode = 1
  }
}

main().catch((error: Error) => {
  console.error(error.message)
  process.exitCode = 1
})
