import { isRecord, messageOf } from '@agentdir/kit'
import {
  DEFAULT_LIMITS,
  type HostCall,
  type RunError,
  type Sandbox,
  type Source,
} from '@agentdir/sandbox'
import { renderResult } from '../code/images'
import { authorFrames, moduleLoader } from '../code/programs'
import type { Turn } from '../turn/turn'
import { ToolError } from '../util/tool-errors'
import type { CodeRun, ToolOutput, ToolResult } from './tool'

/** The tool calls of one run. */
const MAX_CALLS = 200
/** Answers that busy code has not yet taken wait in the bot's memory, not in the sandbox's. */
const MAX_RECEIVED_CHARS = 32 * 1024 * 1024

const MAX_WAITING_MS = 60 * 60 * 1000

/** What a run needs of the gate. */
interface Runner {
  turn: Turn
  signal: AbortSignal
  call(call: { name: string; input: unknown; signal: AbortSignal }): Promise<ToolResult>
  loadModule(specifier: string): Promise<Source> | undefined
}

/** Code that threw, or that the sandbox stopped. */
export class CodeError extends ToolError {
  override name = 'CodeError'

  constructor(
    readonly failure: RunError,
    readonly logs: string[],
    /** Whether what the code failed over was the gate's refusal. */
    readonly wasRefused = false,
  ) {
    const frames = authorFrames(failure)
    const stack = frames.length > 0 ? `\nStack:\n${frames.join('\n')}` : ''
    super(withConsole(failure.message + stack, logs))
  }

  /** What an author wrote in `throw new Error(…)`. A TypeError and the like is a bug, not a message. */
  get wordsForMembers(): string | undefined {
    const { kind, message } = this.failure
    return kind === 'thrown' && !/^\w*Error\b/.test(message) ? message : undefined
  }
}

/** Runs a program in the sandbox, with every call that it makes going back through the gate. */
export async function runInSandbox(
  sandbox: Sandbox,
  run: CodeRun,
  runner: Runner,
): Promise<ToolOutput> {
  const { turn } = runner
  const { program, limits } = run
  const refusals = new Set<string>()
  // The sandbox cannot tell waiting for a person or an MCP server from any other, so we keep the time.
  const wallMs = limits?.wallMs ?? DEFAULT_LIMITS.wallMs
  const deadline = turn.waits.deadline(wallMs)

  const result = await sandbox
    .run({
      owner: turn.agent.name,
      scripts: program.scripts,
      main: program.main,
      input: { ...program.input, ...whoAndWhere(turn) },
      loadModule: moduleLoader(program, turn.agent.builtins, runner.loadModule),
      host: serveCalls(runner, refusals),
      timezone: turn.agent.timezone,
      limits: { ...limits, wallMs: wallMs + MAX_WAITING_MS },
      signal: AbortSignal.any([runner.signal, deadline.signal]),
    })
    .finally(deadline.cancel)
  if (!result.ok) {
    const late = { kind: 'wall', message: `the code ran for more than ${wallMs} ms` } as const
    const failure = deadline.signal.aborted ? late : result.error
    throw new CodeError(failure, result.logs, refusals.has(failure.message))
  }

  const { text, images } = renderResult(result.value)
  return {
    output: withConsole(text, result.logs),
    metadata: { script_result: result.value },
    images,
    logs: result.logs,
  }
}

function serveCalls(
  runner: Runner,
  refusals: Set<string>,
): (call: HostCall) => Promise<ToolResult> {
  let calls = 0
  let received = 0
  return async ({ args, signal }) => {
    if (!isRecord(args) || typeof args.name !== 'string') {
      throw new Error('tool(name, input) needs the name of a tool')
    }
    if (++calls > MAX_CALLS) throw new Error(`one run may make ${MAX_CALLS} tool calls at most`)
    const call = { name: args.name, input: args.input, signal }
    const result = await runner.call(call).catch((refusal: unknown) => {
      refusals.add(messageOf(refusal))
      throw refusal
    })
    received += result.output.length
    if (received <= MAX_RECEIVED_CHARS) return result
    throw new Error(`one run may be given ${MAX_RECEIVED_CHARS} characters at most`)
  }
}

/** `ctx.caller` and `ctx.channel`. */
function whoAndWhere({ leastCaller: caller, channel }: Turn): Record<string, unknown> {
  const { platform, channelId, guildId, direct } = channel
  return {
    caller: caller ? { id: caller.id, name: caller.name, isAdmin: caller.isAdmin } : null,
    channel: { id: channelId, platform, guildId, direct },
  }
}

function withConsole(text: string, logs: string[]): string {
  return logs.length > 0 ? `${text}\n\nConsole:\n${logs.join('\n')}` : text
}
