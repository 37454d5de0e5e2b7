import { join } from 'node:path'
import { head } from '@agentdir/kit'
import { dump } from 'js-yaml'
import type { Kernel } from '../../kernel/kernel'
import { channelKey } from '../../kernel/koishi/channel'
import type { Ledger } from '../../kernel/ledger/ledger'
import type { CallRecord, DecisionRecord, TurnRecord } from '../../kernel/ledger/records'
import { listRecords } from '../../kernel/ledger/search'
import { ledgerRefusal, ledgerText } from '../../kernel/locales'
import { formatTime } from '../../kernel/util/time'
import { Aliases } from './anonymize'
import { draftTest } from './from-ledger'
import { loadLocated } from './located'
import { flatten } from './recorder'
import { runOnce, type TestRun } from './run'
import type { Assemble, StageOptions } from './stage'
import { textsIn } from './texts'

/** A die or a coin may well fall the same way once. */
const EXACT_RUNS = 5
const VARYING_RUNS = 8
/** How far back to look for members whom the model may have named. */
const RECENT_RECORDS = 500
const MAX_REASON_CHARS = 300
const TEST_NAME = /^[\p{L}\p{N}][\p{L}\p{N}_ .-]{0,79}$/u
const MENTION = /(?:@|<at\s+id=["'])([\w-]+)/g

/** A test that has been tried, and passed. */
export interface RecordedTest {
  /** Within the agent's folder, such as `tests/turn-1a2b3c4d.yml`. */
  file: string
  text: string
  /** False when results differ from run to run, so that it checks only how each call ends. */
  exact: boolean
  /** Why it is not exact: its runs differ from each other, or only from the turn, which had a past. */
  differs?: 'chance' | 'state'
}

type Sources = Pick<Kernel, 'agents' | 'ledger'>

/** A test in two forms: one expects what the calls returned, and one only how they ended. */
interface Drafts {
  strict: string
  loose: string
  stage: StageOptions
}

/** Makes a test of a turn or a quiet decision. It rejects, with the reason, if none would pass. */
export async function recordTest(
  assemble: Assemble,
  sources: Sources,
  record: TurnRecord | DecisionRecord,
  locale: string,
  name = `turn-${record.id.slice(0, 8)}`,
): Promise<RecordedTest> {
  const file = fileOf(name)
  const { strict, loose, stage } = await draftPassing(assemble, sources, record, locale)
  if (strict === loose || (await alwaysPasses(strict, stage))) {
    return { file, text: strict, exact: true }
  }
  const differs = (await variesByItself(loose, stage)) ? 'chance' : 'state'
  return { file, text: loose, exact: false, differs }
}

/** Plays the loose test once. It rejects, with the reason, if there is none or it fails. */
export async function draftPassing(
  assemble: Assemble,
  { agents, ledger }: Sources,
  record: TurnRecord | DecisionRecord,
  locale: string,
): Promise<Drafts> {
  const agent = agents.get(record.agent)?.snapshot
  if (!agent) throw ledgerRefusal('no-agent', { agent: record.agent })
  const aliases = new Aliases(record.channel, await peopleAround(ledger, record))
  const path = join(agents.root, agent.name)
  const stage = { assemble, path, agent, locale, texts: textsIn(locale) }
  const name = ledgerText(locale, 'test-name', { time: formatTime(agent.timezone, record.at) })

  const [strict = '', loose = ''] = [true, false].map((exact) => {
    const test = { name, ...draftTest(record, { agent, aliases, exact }) }
    return dump(test, { lineWidth: -1, noRefs: true, skipInvalid: true })
  })
  const run = await runOnce(loadLocated(loose), stage)
  if (run.failure) throw refusalOf(record, run)
  return { strict, loose, stage }
}

function fileOf(name: string): string {
  const stem = String(name)
    .trim()
    .replace(/\.ya?ml$/, '')
  if (!TEST_NAME.test(stem)) throw ledgerRefusal('test-bad-name')
  return `tests/${stem}.yml`
}

async function alwaysPasses(text: string, stage: StageOptions): Promise<boolean> {
  for (let run = 0; run < EXACT_RUNS; run++) {
    if ((await runOnce(loadLocated(text), stage)).failure) return false
  }
  return true
}

async function variesByItself(text: string, stage: StageOptions): Promise<boolean> {
  const results = new Set<string>()
  for (let run = 0; run < VARYING_RUNS && results.size < 2; run++) {
    const calls = callsOf(await runOnce(loadLocated(text), stage))
    results.add(JSON.stringify(calls.map(({ output }) => output)))
  }
  return results.size > 1
}

/** Names the call at which the test left the turn's path. Those around it only passed that on. */
function refusalOf(record: TurnRecord | DecisionRecord, run: TestRun): Error {
  if (record.kind === 'decision') return ledgerRefusal('test-not-quiet')
  const played = callsOf(run)
  for (const { tool, outcome } of inOrderOfEnding(record.calls)) {
    const index = played.findIndex((call) => call.tool === tool)
    const [again] = index < 0 ? [] : played.splice(index, 1)
    if (!again || again.outcome === outcome) continue
    // Only the start of a failure is for people. The rest, and a refusal, advise the model.
    const [reason = ''] = again.outcome === 'failed' ? again.output.split(/\n|; /) : []
    const key = `test-call-${again.outcome}`
    return ledgerRefusal(key, { tool, reason: head(reason, MAX_REASON_CHARS) })
  }
  const { message, expected = '' } = run.failure ?? {}
  return ledgerRefusal('test-fails', { reason: head(`${message} ${expected}`, MAX_REASON_CHARS) })
}

function callsOf({ transcript }: TestRun): CallRecord[] {
  const calls = transcript.flatMap((it) => (it.kind === 'call' ? it.call : []))
  // One that waited for a confirmation is there again once it has ended.
  return inOrderOfEnding(calls).filter(({ outcome }) => outcome !== 'unfinished')
}

function inOrderOfEnding(calls: CallRecord[]): CallRecord[] {
  return calls.flatMap((call) => [...inOrderOfEnding(call.calls), call])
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
