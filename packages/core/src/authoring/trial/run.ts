import type { Script } from '@agentdir/directory'
import { head, messageOf } from '@agentdir/kit'
import type { Context, Element } from 'koishi'
import type { Snapshot } from '../../kernel/agents/snapshot'
import { renderResult } from '../../kernel/code/images'
import { authorFrames } from '../../kernel/code/programs'
import type { FileTree } from '../../kernel/files/tree'
import type { OpenQuestion } from '../../kernel/gate/confirmations'
import { CodeError } from '../../kernel/gate/run-code'
import { toPost } from '../../kernel/gate/script'
import type { Tool, ToolOutput } from '../../kernel/gate/tool'
import type { Kernel } from '../../kernel/kernel'
import type { Caller, Channel } from '../../kernel/koishi/channel'
import { refusedCallOf } from '../../kernel/ledger/search'
import type { Delivery } from '../../kernel/turn/host'
import { Turn } from '../../kernel/turn/turn'
import { type CallProblem, Refusal } from '../../kernel/util/tool-errors'

/** No bot serves it, so no real channel shares its state or its workspace. */
const SCRATCH: Channel = { platform: 'console', channelId: 'try', selfId: 'console', direct: false }
const MAX_OUTPUT_CHARS = 100_000

/** A call that waits for a yes. */
export interface TrialQuestion {
  tool: string
  input: unknown
}

/** Who tries, and how they follow it. */
export interface TrialOptions {
  caller: Caller
  /** Asked in the place of a chat. Without it, a call that needs confirmation is declined. */
  confirm?(question: TrialQuestion): Promise<boolean>
  signal?: AbortSignal
}

/** What came of trying a script or some code. */
export interface TrialResult {
  /** The turn's id in the ledger. */
  turn: string
  outcome: 'ok' | 'failed' | 'refused' | 'stopped'
  /** The result as text, or the error with its stack. */
  output: string
  /** The call that was not let through, if it ended at one. */
  refusal?: { tool: string; problem?: CallProblem }
  /** Whether `output` is only the start. */
  cut: boolean
  /** For a script whose result goes to a chat, such as a command's, the text that it would post. */
  post?: string
  /** As `data:` URLs. */
  images: string[]
  logs: string[]
  /** Where in the agent's files the error arose. */
  place?: { file: string; line: number }
  ms: number
  /** Whether an earlier version ran, because the saved script, a module or the folder has an error. */
  outdated: boolean
}

export interface Trial {
  agent: Snapshot
  tool: Tool
  input: unknown
  /** Whether a chat would be shown the result. */
  isPosted?: boolean
  outdated: boolean
}

export type TrialParts = Pick<
  Kernel,
  'now' | 'log' | 'agents' | 'turns' | 'tools' | 'gate' | 'confirmations' | 'files'
>

type Findings = Omit<TrialResult, 'turn' | 'cut' | 'ms' | 'outdated'>

/** Makes one call through the gate, as a turn of its own in the scratch channel. */
export async function runTrial(
  ctx: Context,
  kernel: TrialParts,
  trial: Trial,
  options: TrialOptions,
): Promise<TrialResult> {
  const { caller, signal } = options
  const turn: Turn = new Turn(
    { ctx, now: kernel.now, say: () => putQuestion(kernel, turn, options) },
    { origin: 'service', agent: trial.agent, channel: SCRATCH, caller, scratch: true },
  )
  const stop = (): void => turn.stop('stopped')
  if (signal?.aborted) stop()
  signal?.addEventListener('abort', stop)

  kernel.turns.begin(turn)
  const findings = await kernel.gate
    .callFromPerson(turn, trial.tool, trial.input)
    .then((output) => describeSuccess(kernel.files, turn, trial, output))
    .catch((error: unknown) => describeFailure(turn, error))
  signal?.removeEventListener('abort', stop)

  const output = head(findings.output, MAX_OUTPUT_CHARS)
  const error = findings.outcome === 'ok' ? undefined : output
  const ending = { outcome: error ? 'failed' : 'done', error, delivery: 'silent' } as const
  kernel.turns.finish(turn, ending)
  const refused = findings.outcome === 'refused' && refusedCallOf({ ...ending, calls: turn.calls })
  const ms = kernel.now() - turn.startedAt
  const cut = output !== findings.output
  return {
    ...findings,
    output,
    cut,
    turn: turn.id,
    ms,
    outdated: trial.outdated,
    ...(refused && { refusal: { tool: refused.tool, problem: refused.problem } }),
  }
}

export function isPosted(agent: Snapshot, { name, command }: Script): boolean {
  const { schedules, triggers, feeds, webhooks } = agent
  // A join request's script returns a verdict.
  const events = agent.events.filter((event) => event.name !== 'join-request')
  const blocks = [...schedules, ...events, ...triggers, ...feeds, ...webhooks]
  return command !== undefined || blocks.some(({ script }) => script === name)
}

const asked = new WeakSet<OpenQuestion>()

/** A trial speaks only of confirmations. An open one goes to whoever is trying, once. */
async function putQuestion(
  { confirmations, log }: TrialParts,
  turn: Turn,
  { caller, confirm }: TrialOptions,
): Promise<Delivery> {
  const pending = confirmations.in(turn.channel).find((question) => question.turn === turn)
  if (!pending || asked.has(pending)) return { delivered: false, error: 'a trial has no chat' }
  asked.add(pending)

  const { tool, input, settle } = pending
  // Not awaited, so that the question still expires, and ends with the turn.
  void Promise.resolve()
    .then(() => confirm?.({ tool, input }))
    .catch((error: unknown) => log.unexpected('cannot ask for a confirmation', error))
    .then((yes) => settle({ outcome: yes === true ? 'approved' : 'declined', by: caller }))
  return { delivered: true, messageIds: [] }
}

async function describeSuccess(
  files: FileTree,
  turn: Turn,
  trial: Trial,
  result: ToolOutput,
): Promise<Findings> {
  const { metadata, images = [], logs = [] } = result
  const value = metadata?.script_result
  const findings = { outcome: 'ok', output: renderResult(value).text, logs } as const
  if (trial.isPosted) return { ...findings, ...describePost(await toPost(files, turn, value)) }

  const urls = images.map(
    ({ bytes, mediaType }) => `data:${mediaType};base64,${Buffer.from(bytes).toString('base64')}`,
  )
  return { ...findings, images: urls }
}

function describePost(elements: Element[]): Pick<Findings, 'post' | 'images'> {
  const words = elements.map(({ type, attrs }) => (type === 'at' ? `@${attrs.id}` : attrs.content))
  const images = elements.filter(({ type }) => type === 'img').map(({ attrs }) => attrs.src)
  return { post: words.join(''), images }
}

function describeFailure(turn: Turn, error: unknown): Findings {
  const isFromCode = error instanceof CodeError
  const refused = isFromCode ? error.wasRefused : error instanceof Refusal
  const outcome = turn.signal.aborted ? 'stopped' : refused ? 'refused' : 'failed'
  if (!isFromCode) return { outcome, output: messageOf(error), images: [], logs: [] }

  const frames = authorFrames(error.failure)
  const output = [error.failure.message, ...frames].join('\n')
  return { outcome, output, images: [], logs: error.logs, place: placeOf(turn.agent, frames) }
}

function placeOf({ scripts, builtins }: Snapshot, frames: string[]): Findings['place'] {
  for (const frame of frames) {
    for (const { file } of [...scripts, ...builtins]) {
      const line = Number.parseInt(frame.split(`${file}:`)[1] ?? '')
      if (line > 0) return { file, line }
    }
  }
  return undefined
}
