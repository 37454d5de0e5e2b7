import { loadDirectory, runsBetween, type Schedule } from '@agentdir/directory'
import { Failure } from './failure'
import { text } from './messages'
import { localTime, printDiagnostics } from './terminal'

const WEEK_MS = 7 * 24 * 60 * 60 * 1000
const MAX_RUNS = 100_000

interface Options {
  from?: number
  to?: number
  json?: boolean
}

interface Run {
  schedule: Schedule
  at: number
}

/** `agentdir schedules`: lists when an agent's schedules run; by default, in the coming week. */
export async function schedules(dir: string, options: Options): Promise<number> {
  const { from = Date.now(), to = from + WEEK_MS, json } = options
  if (to < from) throw new Failure('schedules.backwards')
  const { agent, diagnostics } = await loadDirectory(dir)
  printDiagnostics(diagnostics)
  if (!agent) return 1

  const runs: Run[] = []
  for (const schedule of agent.schedules) {
    for (const at of runsBetween(schedule, from, to)) {
      if (runs.push({ schedule, at }) > MAX_RUNS)
        throw new Failure('schedules.too-many', { limit: MAX_RUNS })
    }
  }
  runs.sort((a, b) => a.at - b.at)

  if (json) {
    const listed = runs.map(({ schedule, at }) => ({ name: schedule.name, at: new Date(at) }))
    console.log(JSON.stringify(listed, null, 2))
  } else console.log(runs.map(describe).join('\n') || text('schedules.none'))
  return 0
}

function describe({ schedule: { name, timezone }, at }: Run): string {
  return `${localTime(at, timezone)} ${timezone}  ${name}`
}
