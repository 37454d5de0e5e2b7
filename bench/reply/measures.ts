import type { Pair, Stage } from './processes'
import type { Line, Timing } from './stage'

export interface Row {
  measure: string
  other?: string
  agentdir: string
  comparison?: string
  target?: string
  met?: boolean
}

type Measure = (stages: Pair<Stage>) => Promise<Row[]>

const IN_FLIGHT = 25
const LEAD_OVER_CHATLUNA = 4
const HEAP_ALLOWANCE_MIB = 40
/** The heap is read once so many channels have each had a reply. */
const HEAP_CHANNELS = [1000, 10_000]

const range = (length: number) => Array.from({ length }, (_, index) => index)
const sum = (values: number[]) => values.reduce((total, value) => total + value, 0)
const median = (values: number[]) => values.toSorted((a, b) => a - b)[values.length >> 1]!
const p50 = (timings: Timing[]) => median(timings.flatMap(({ each }) => each))
const ms = (value: number) => `${value.toFixed(2)} ms`
const grouped = (value: number) => value.toLocaleString('en-US')
const times = (ratio: number) => `${ratio.toFixed(2)}×`

/** One subject after the other, so that they never compete for the processor. */
async function onBoth<T>(stages: Pair<Stage>, work: (stage: Stage) => Promise<T>) {
  return { other: await work(stages.other), agentdir: await work(stages.agentdir) }
}

/** A line for each of some new groups, which have one member each. */
async function newGroups(stages: Pair<Stage>, kind: Line['kind'], count: number): Promise<Line[]> {
  const ids = range(count).map(() => crypto.randomUUID().slice(-12))
  await onBoth(stages, (stage) => stage('enrol', ids, ids))
  return ids.map((id) => ({ kind, channelId: id, userId: id }))
}

/** The subjects take turns, so that whatever else the machine does slows both alike. */
async function rounds(stages: Pair<Stage>, count: number, lines: Line[], inFlight = 1) {
  const timings: Pair<Timing[]> = { other: [], agentdir: [] }
  while (timings.other.length < count) {
    const { other, agentdir } = await onBoth(stages, (stage) => stage('talk', lines, inFlight))
    timings.other.push(other)
    timings.agentdir.push(agentdir)
  }
  return timings
}

/** Gives both subjects the same 600 messages of every kind, for their code to be compiled. */
export async function warmUp(stages: Pair<Stage>): Promise<void> {
  await rounds(stages, 6, await newGroups(stages, 'repeat', 50))
  await rounds(stages, 2, await newGroups(stages, 'double', 50))
  await rounds(stages, 4, await newGroups(stages, 'chatter', 50))
}

/** Ten rounds, one message at a time, in groups that have each had a reply before. */
async function latency(stages: Pair<Stage>, kind: Line['kind'], groups: number) {
  const first = await newGroups(stages, 'repeat', groups)
  await rounds(stages, 1, first)
  const lines = first.map((line) => ({ ...line, kind }))
  const timings = await rounds(stages, 10, lines)

  function describe(of: Timing[]): string {
    const cpu = sum(of.map(({ cpu }) => cpu)) / (of.length * groups)
    return `${ms(p50(of))} (CPU ${cpu.toFixed(1)})`
  }
  const ratio = p50(timings.agentdir) / p50(timings.other)
  const [other, agentdir] = [describe(timings.other), describe(timings.agentdir)]
  return { ratio, cells: { other, agentdir, comparison: times(ratio) } }
}

const plain: Measure = async (stages) => {
  const { ratio, cells } = await latency(stages, 'repeat', 30)
  return [{ measure: 'plain reply, p50', ...cells, target: '≤ 1.5×', met: ratio <= 1.5 }]
}

const script: Measure = async (stages) => {
  const { cells } = await latency(stages, 'double', 30)
  return [{ measure: 'reply with a script, p50', ...cells }]
}

const ignored: Measure = async (stages) => {
  const { ratio, cells } = await latency(stages, 'chatter', 100)
  return [{ measure: 'ignored message, p50', ...cells, target: '≤ 1.15×', met: ratio <= 1.15 }]
}

/** Turns a second, in 100 groups that have each had a reply before. */
async function rate(stages: Pair<Stage>) {
  const lines = await newGroups(stages, 'repeat', 100)
  await rounds(stages, 1, lines, IN_FLIGHT)
  const timings = await rounds(stages, 10, lines, IN_FLIGHT)
  const rateOf = (of: Timing[]) => (1000 * of.length * lines.length) / sum(of.map((it) => it.total))
  const [other, agentdir] = [rateOf(timings.other), rateOf(timings.agentdir)]
  const ratio = agentdir / other
  const cells = { other: other.toFixed(1), agentdir: agentdir.toFixed(1), comparison: times(ratio) }
  return { ratio, cells }
}

const throughput: Measure = async (stages) => [
  { measure: 'turns/s, 100 channels', ...(await rate(stages)).cells },
]

const chatluna: Measure = async (stages) => {
  const row = (measure: string, cells: Omit<Row, 'measure'>, lead: number): Row => ({
    measure,
    ...cells,
    comparison: `${times(lead)} as fast`,
    target: `≥ ${LEAD_OVER_CHATLUNA}×`,
    met: lead >= LEAD_OVER_CHATLUNA,
  })
  const reply = await latency(stages, 'repeat', 30)
  const toolReply = await latency(stages, 'double', 30)
  const turns = await rate(stages)
  return [
    row('ChatLuna: plain reply, p50', reply.cells, 1 / reply.ratio),
    row('ChatLuna: tool reply, p50', toolReply.cells, 1 / toolReply.ratio),
    row('ChatLuna: turns/s', turns.cells, turns.ratio),
  ]
}

const burst: Measure = async (stages) => {
  const lines = await newGroups(stages, 'repeat', 1000)
  const outcome = await onBoth(stages, async (stage) => {
    const { each, total } = await stage('talk', lines, lines.length)
    return `${each.length} in ${(total / 1000).toFixed(1)} s`
  })
  // A missing reply would have ended the run.
  return [{ measure: '1,000 simultaneous messages', ...outcome, target: 'all answered', met: true }]
}

const history: Measure = async ({ agentdir: stage }) => {
  // So many members that none of them reaches the rate limit.
  const members = range(50).map((index) => `member-${index}`)
  const padding = 'and so on '.repeat(30)
  const linesIn = (channelId: string) =>
    members.map((userId): Line => ({ kind: 'repeat', channelId, userId, padding }))
  const [full, long] = [linesIn('just-full'), linesIn('very-long')]
  await stage('enrol', ['just-full', 'very-long'], members)

  /** 150 turns in each channel, which fill the default context. */
  async function fillBoth(): Promise<{ full: number; long: number; opening: number[] }> {
    const lines = range(3).flatMap(() => full.flatMap((line, index) => [line, long[index]!]))
    const { each } = await stage('talk', lines)
    const everyOther = (first: number) => each.filter((_, index) => index % 2 === first)
    return { full: median(everyOther(0)), long: median(everyOther(1)), opening: each.slice(0, 2) }
  }
  await fillBoth()
  await stage('lengthenHistory', 'very-long', 100_000)
  const after = await fillBoth()
  const ratio = after.long / after.full
  // Only these two turns read the disk, which no median shows.
  const [firstFull = 0, firstLong = 0] = after.opening
  return [
    {
      measure: 'turn after 100,000 messages',
      agentdir: ms(after.long),
      comparison: `${times(ratio)} ${ms(after.full)}`,
      target: '≤ 1.2× a full context',
      met: ratio <= 1.2,
    },
    {
      measure: '  the turn that opens the channel',
      agentdir: ms(firstLong),
      comparison: `${times(firstLong / firstFull)} ${ms(firstFull)}`,
    },
  ]
}

const heap: Measure = async (stages) => {
  const rows: Row[] = []
  let answered = 0
  for (const total of HEAP_CHANNELS) {
    const lines = await newGroups(stages, 'repeat', total - answered)
    answered = total
    // Nothing is timed here, so both may work at once.
    const [other = 0, agentdir = 0] = await Promise.all(
      [stages.other, stages.agentdir].map(async (stage) => {
        await stage('talk', lines, IN_FLIGHT)
        return stage('heap')
      }),
    )
    rows.push({
      measure: `heap, ${grouped(total)} channels`,
      other: `${other.toFixed(1)} MiB`,
      agentdir: `${agentdir.toFixed(1)} MiB`,
      comparison: `+${(agentdir - other).toFixed(1)} MiB`,
      target: `≤ +${HEAP_ALLOWANCE_MIB} MiB`,
      met: agentdir - other <= HEAP_ALLOWANCE_MIB,
    })
  }
  return rows
}

/** These share their processes, which are warmed up first. */
export const TIMED: Record<string, Measure> = { plain, script, throughput, ignored, burst, history }
/** These need processes that have seen no channel yet. */
export const COLD: Record<string, Measure> = { heap }
/** These run beside ChatLuna, and all others beside the floor. */
export const PEER: Record<string, Measure> = { chatluna }
