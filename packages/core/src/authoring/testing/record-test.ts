import { join } from 'node:path'
import { head } from '@agentdir/kit'
import { dump } from 'js-yaml'
import type { Kernel } from '../../kernel/kernel'
import { channelKey } from '../../kernel/koishi/channel'
import type { Ledger } from '../../kernel/ledger/ledger'
import type { DecisionRecord, TurnRecord } from '../../kernel/ledger/records'
import { listRecords } from '../../kernel/ledger/search'
import { ledgerRefusal, ledgerText } from '../../kernel/locales'
import { formatTime } from '../../kernel/util/time'
import { Aliases } from './anonymize'
import { draftTest } from './from-ledger'
import { loadLocated } from './located'
import { flatten } from './recorder'
import { runOnce, type TestFailure } from './run'
import type { Assemble, StageOptions } from './stage'
import { textsIn } from './texts'

/** A die or a coin may well fall the same way once. */
const EXACT_RUNS = 5
/** How far back to look for members whom the model may have named. */
const RECENT_RECORDS = 500
const MAX_REASON_CHARS = 300
const MENTION = /(?:@|<at\s+id=["'])([\w-]+)/g

/** A test that has been tried, and passed. */
export interface RecordedTest {
  /** Within the agent's folder, such as `tests/turn-1a2b3c4d.yml`. */
  file: string
  text: string
  /** False when results differ from run to run, so that it checks only how each call ends. */
  exact: boolean
}

/** Makes a test of a turn or a quiet decision. It rejects, with the reason, if none would pass. */
export async function recordTest(
  assemble: Assemble,
  { agents, ledger }: Pick<Kernel, 'agents' | 'ledger'>,
  record: TurnRecord | DecisionRecord,
  locale: string,
): Promise<RecordedTest> {
  const agent = agents.get(record.agent)?.snapshot
  if (!agent) throw ledgerRefusal('no-agent', { agent: record.agent })
  const aliases = new Aliases(record.channel, await peopleAround(ledger, record))
  const stageOptions = {
    assemble,
    path: join(agents.root, agent.name),
    agent,
    locale,
    texts: textsIn(locale),
  }
  const name = ledgerText(locale, 'test-name', { time: formatTime(agent.timezone, record.at) })
  const file = `tests/turn-${record.id.slice(0, 8)}.yml`

  const [strict = '', loose = ''] = [true, false].map((exact) => {
    const test = { name, ...draftTest(record, { agent, aliases, exact }) }
    return dump(test, { lineWidth: -1, noRefs: true, skipInvalid: true })
  })
  const runs = strict === loose ? 1 : EXACT_RUNS
  if (!(await firstFailure(strict, stageOptions, runs))) return { file, text: strict, exact: true }
  const failure = await firstFailure(loose, stageOptions, 1)
  if (!failure) return { file, text: loose, exact: false }
  const reason = head(`${failure.message} ${failure.actual ?? ''}`.trim(), MAX_REASON_CHARS)
  throw ledgerRefusal('test-fails', { reason })
}

async function firstFailure(
  text: string,
  stageOptions: StageOptions,
  runs: number,
): Promise<TestFailure | undefined> {
  for (let run = 0; run < runs; run++) {
    const { failure } = await runOnce(loadLocated(text), stageOptions)
    if (failure) return failure
  }
  return undefined
}

/** Whoever asked comes first, and so becomes the test's default speaker. */
async function peopleAround(
  ledger: Ledger,
  record: TurnRecord | DecisionRecord,
): Promise<{ id: string; name?: string }[]> {
  const { agent, channel, caller } = record
  const query = { agent, channel: channel.channelId, limit: RECENT_RECORDS }
  const { records } = await listRecords(ledger, query)
  const neighbours = records.filter((it) => channelKey(it.channel) === channelKey(channel))
  const others = neighbours.map((it) => it.caller)
  if (record.kind === 'decision') return [caller, ...others].filter((it) => it !== undefined)

  const { joiners, calls, messages = [], replies = [] } = record
  const approvers = flatten(calls).map(({ approval }) => approval?.by)
  const mentioned = [...messages, ...replies]
    .flatMap(({ text }) => [...text.matchAll(MENTION)])
    .map(([, id = '']) => ({ id }))
  return [caller, ...joiners, ...approvers, ...mentioned, ...others].filter(
    (it) => it !== undefined,
  )
}
