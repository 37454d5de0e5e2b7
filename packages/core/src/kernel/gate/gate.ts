import { matchesTool } from '@agentdir/directory'
import type { Image } from '../code/images'
import type { CallRecord } from '../ledger/records'
import { beginCall, endCall, failCall } from './trace'
import { checkPermission, confirmIfNeeded } from './permissions'
import { findInnerTool } from './toolbox'
import type { Turn } from '../turn/turn'
import { CODE_OUTPUT_CHARS, MODEL_OUTPUT_CHARS } from '../files/overflow'
import {
  type InnerCall,
  Refusal,
  type Tool,
  ToolError,
  type ToolOutput,
  type ToolResult,
} from './tool'
import { validate } from './validate'

/** Each level of scripts calling scripts holds a sandbox thread. */
const MAX_DEPTH = 5

/** Where a call stands: in which turn, and under which other calls. */
interface Origin {
  turn: Turn
  signal: AbortSignal
  depth: number
  /** Where the call's record goes. */
  records: CallRecord[]
}

interface Call {
  name: string
  input: unknown
  /** Applies the checks that depend on who calls, and gives the tool. */
  admit(): Tool
  /** Another plugin has seen to permission and confirmation, for this call alone. */
  approved?: boolean
}

/** The gate. Every call of every tool of ours, whoever makes it, goes through here. */
async function pass(origin: Origin, call: Call): Promise<ToolOutput> {
  const { turn, signal, depth } = origin
  const record = beginCall(turn, origin.records, call.name, call.input)
  try {
    if (signal.aborted) throw new Refusal('the turn is over')
    if (depth > MAX_DEPTH) throw new Refusal(`calls are nested more than ${MAX_DEPTH} deep`)
    const tool = call.admit()
    if (!call.approved) checkPermission(turn, tool.name)
    const input = validate(tool, call.input)
    if (!call.approved) await confirmIfNeeded(turn, record, input, signal)

    const below = { ...origin, depth: depth + 1, records: record.calls }
    const result = await tool.run(input, {
      turn,
      signal,
      callFromCode: (inner) => callFromCode(below, inner),
      delegate: (other, otherInput) => pass(below, plainCall(other, otherInput)),
    })
    endCall(turn, record, 'ok', result.output)
    if (result.images?.length) record.images = turn.transcript.keep(result.images)
    return result
  } catch (error) {
    failCall(turn, record, error)
    throw error
  }
}

function topOf(turn: Turn): Origin {
  return { turn, signal: turn.signal, depth: 0, records: turn.calls }
}

function plainCall(tool: Tool, input: unknown): Call {
  return { name: tool.name, input, admit: () => tool }
}

/** A call by the model. Whatever goes wrong comes back as text that it can act on. */
export async function callFromModel(
  turn: Turn,
  tool: Tool,
  input: unknown,
): Promise<{ text: string; images: Image[] }> {
  const cut = (text: string): string => turn.services.overflow.cut(turn, text, MODEL_OUTPUT_CHARS)
  const news = (): Promise<string> => turn.services.collaboration.newsFor(turn)
  function admit(): Tool {
    if (!tool.waits) turn.toolBudget.spendCall()
    return tool
  }
  try {
    const {
      output,
      whole,
      images = [],
    } = await pass(topOf(turn), { name: tool.name, input, admit })
    return { text: (whole ? output : cut(output)) + (await news()), images }
  } catch (error) {
    const warning = turn.toolBudget.noteFailure(tool.name, input)
    const text = cut(`Error: ${explain(turn, tool.name, error)}${warning}`)
    return { text: text + (await news()), images: [] }
  }
}

/**
 * A call by the model to a tool that the host runs. Throws the Refusal that blocks it, or returns
 * the record for the caller to complete.
 */
export async function admitHostCall(turn: Turn, name: string, input: unknown): Promise<CallRecord> {
  const record = beginCall(turn, turn.calls, name, input)
  try {
    if (turn.signal.aborted) throw new Refusal('the turn is over')
    turn.toolBudget.spendCall()
    checkPermission(turn, name)
    await confirmIfNeeded(turn, record, input ?? {}, turn.signal)
    return record
  } catch (error) {
    failCall(turn, record, error)
    turn.toolBudget.noteFailure(name, input)
    throw error
  }
}

/** A call by a person, through a chat command. Failures and refusals are thrown. */
export function callFromPerson(turn: Turn, tool: Tool, input: unknown): Promise<ToolOutput> {
  return pass(topOf(turn), plainCall(tool, input))
}

/** A call by another plugin. As for code, a failure resolves and a refusal rejects. */
export function callFromPlugin(
  turn: Turn,
  call: Pick<Call, 'name' | 'input' | 'approved'>,
  tool: Tool | undefined,
): Promise<ToolResult> {
  return toResult(topOf(turn), { ...call, admit: () => tool ?? findInnerTool(turn, call.name) })
}

function callFromCode(
  origin: Origin,
  { name, input, allowed, signal }: InnerCall,
): Promise<ToolResult> {
  function admit(): Tool {
    if (allowed.some((pattern) => matchesTool(pattern, name)))
      return findInnerTool(origin.turn, name)
    throw new Refusal(`this code may not call "${name}"; it may call: ${allowed.join(', ')}`)
  }
  return toResult({ ...origin, signal }, { name, input, admit })
}

async function toResult(origin: Origin, call: Call): Promise<ToolResult> {
  const { turn } = origin
  const { name } = call
  const cut = (text: string): string => turn.services.overflow.cut(turn, text, CODE_OUTPUT_CHARS)
  try {
    const { output, whole, metadata = {} } = await pass(origin, call)
    return { name, output: whole ? output : cut(output), exitCode: 0, metadata }
  } catch (error) {
    if (error instanceof Refusal) throw error
    return { name, output: cut(explain(turn, name, error)), exitCode: 1, metadata: {} }
  }
}

/** An unforeseen error may hold paths or queries, so it goes to the operator alone. */
function explain(turn: Turn, name: string, error: unknown): string {
  if (error instanceof ToolError || error instanceof Refusal) return error.message
  turn.services.log.unexpected(`${turn.agent.name}: the tool "${name}" failed`, error)
  return `"${name}" failed for a reason that is in the operator's log. Do not retry it.`
}
