import { head, isRecord, SILENCE } from '@agentdir/kit'
import { evalJsCode } from '../../features/code'
import type { Snapshot } from '../../kernel/agents/snapshot'
import { type Caller, OPERATOR_AUTHORITY } from '../../kernel/koishi/channel'
import {
  isBlockOrigin,
  type CallRecord,
  type DecisionRecord,
  type TurnRecord,
} from '../../kernel/ledger/records'
import { isAltered } from '../../kernel/ledger/serialize'
import { ledgerRefusal } from '../../kernel/locales'
import { formatTime } from '../../kernel/util/time'
import { listOf } from '../../kernel/util/values'
import type { Aliases } from './anonymize'
import type { Conversation, ExpectedCall, ModelStep, Step } from './format'
import { flatten } from './recorder'

const MAX_EXPECTED_CHARS = 200
const ANYTHING = '/./'
/** The reply policy finds these in the words themselves. Any other reason needs a mention. */
const REASONS_IN_TEXT = ['name', 'keyword']

export interface Drafting {
  agent: Snapshot
  aliases: Aliases
  /** Whether calls must return what they did then, and not merely succeed. */
  exact: boolean
}

/** The test that repeats a turn or a quiet decision. It throws a LocalizedError if none can. */
export function draftTest(record: TurnRecord | DecisionRecord, drafting: Drafting): Conversation {
  const { agent, aliases } = drafting
  const isTurn = record.kind === 'turn'
  const steps = isTurn ? stepsOfTurn(record, drafting) : [stepOfSilence(record, aliases)]
  const approvers = isTurn ? flatten(record.calls).map(({ approval }) => approval?.by) : []
  const admins = [record.caller, ...approvers].flatMap((person) => (person?.isAdmin ? person : []))
  const speakers = admins.map((admin) => [aliases.of(admin), { role: roleOf(admin) }])
  return {
    clock: formatTime(agent.timezone, record.at).replace(` ${agent.timezone}`, ''),
    direct: record.channel.direct || undefined,
    speakers: speakers.length > 0 ? Object.fromEntries(speakers) : undefined,
    steps,
  }
}

function roleOf({ authority }: Caller): string {
  return authority >= OPERATOR_AUTHORITY ? 'operator' : 'admin'
}

function stepOfSilence({ message, speak }: DecisionRecord, aliases: Aliases): Step {
  if (speak) throw ledgerRefusal('no-record')
  const say = messageOf(aliases.hide(message.text), message.mentionsBot)
  return { say, expect: { silent: true } }
}

function stepsOfTurn(turn: TurnRecord, drafting: Drafting): Step[] {
  const { origin, outcome, calls } = turn
  const { agent, aliases } = drafting
  if (isBlockOrigin(origin) || origin === 'reminder') throw ledgerRefusal('test-task')
  // A script that fails has run to its end. A model that fails has not.
  const isWhole = outcome === 'done' || (outcome === 'failed' && origin !== 'message')
  if (!isWhole || flatten(calls).some((call) => call.outcome === 'unfinished')) {
    throw ledgerRefusal('test-unfinished')
  }

  const reply = aliases.hide(turn.replies?.findLast(({ byModel }) => byModel)?.text)
  const first =
    origin === 'message' ? chatStep(turn, reply, drafting) : soloStep(turn, agent, aliases)
  const steps = [first]
  for (const call of calls) expectCall(steps, call, drafting)
  if (origin !== 'message') return steps

  const last = steps.at(-1) ?? first
  if (reply) last.expect = { ...last.expect, replies: patternOf(reply) }
  else last.expect = { ...last.expect, silent: true }
  return steps
}

function chatStep(turn: TurnRecord, reply: string | undefined, { agent, aliases }: Drafting): Step {
  const { messages: [message, ...rest] = [], channel, decision } = turn
  if (!message) throw ledgerRefusal('test-no-message')
  const isAddressed = channel.direct || REASONS_IN_TEXT.includes(decision?.reason ?? '')
  const calls = turn.calls.map((call): ModelStep => ({
    call: call.tool,
    input: inputOf(call, aliases),
  }))
  const first = messageOf(aliases.hide(message.text), !isAddressed)
  const burst = agent.will.settleMs || first === '@bot' ? rest : []
  const later = burst
    .filter(({ name, text }) => name === message.name && text)
    .map(({ text }) => messageOf(aliases.hide(text), false))
  return {
    say: later.length > 0 ? [first, ...later] : first,
    model: [...calls, { say: reply ?? SILENCE }],
  }
}

/** A command's prefix belongs to its bot, so the test runs the script itself. */
function soloStep({ calls: [call] }: TurnRecord, agent: Snapshot, aliases: Aliases): Step {
  if (!call) throw ledgerRefusal('test-unfinished')
  const inputs = inputOf(call, aliases)
  if (call.tool === evalJsCode.name) return { eval: String(inputs.code) }
  if (agent.scripts.some(({ name }) => name === call.tool)) return { run: call.tool, inputs }
  throw ledgerRefusal('test-no-script', { tool: call.tool })
}

function messageOf(text: string, mentionsBot: boolean): string {
  if (isAltered(text)) throw ledgerRefusal('test-cut-message')
  if (mentionsBot) return `@bot ${text.replace(/@bot(?![\w-])\s*/, '')}`.trim()
  if (!text.trim()) throw ledgerRefusal('test-no-message')
  return text
}

function inputOf({ tool, input }: CallRecord, aliases: Aliases): Record<string, unknown> {
  // Of a long input, the trace keeps only the start of its JSON.
  const given = input ?? {}
  if (!isRecord(given) || isAltered(given)) throw ledgerRefusal('test-cut-input', { tool })
  return aliases.hide(given)
}

/** Adds a call to the step in which it ends. A confirmation ends a step, and its answer is the next. */
function expectCall(steps: Step[], call: CallRecord, drafting: Drafting): void {
  const { tool, approval, outcome } = call
  const { aliases, exact } = drafting
  const expectations = (): NonNullable<Step['expect']> => ((steps.at(-1) as Step).expect ??= {})
  if (approval) {
    expectations().confirms = tool
    const say = approval.outcome === 'approved' ? 'yes' : 'no'
    steps.push({ from: approval.by && aliases.of(approval.by), say })
  }
  for (const inner of call.calls) expectCall(steps, inner, { ...drafting, exact: false })

  const expect = expectations()
  if (outcome === 'refused') {
    expect.refused = withOne(expect.refused, tool)
    return
  }
  const pattern = exact ? patternOf(aliases.hide(call.output)) : ANYTHING
  let expected: string | ExpectedCall = pattern === ANYTHING ? tool : { tool, returns: pattern }
  if (outcome === 'failed') expected = { tool, fails: pattern }
  expect.calls = withOne(expect.calls, expected)
}

function withOne<Item>(items: Item | Item[] | undefined, item: Item): Item[] {
  return [...new Set([...listOf(items), item])]
}

/** The start of a text, up to whatever the ledger left out. */
function patternOf(text: string): string {
  const [intact = ''] = text.split(/\[redacted]|… \[shortened/)
  const start = head(intact, MAX_EXPECTED_CHARS).trim()
  // Between slashes, it would be taken for a regular expression.
  return start.replace(/^\/+/, '') || ANYTHING
}
