import { matchesTool } from '@agentdir/directory'
import type { Sandbox } from '@agentdir/sandbox'
import type { Image } from '../code/images'
import { CODE_OUTPUT_CHARS, MODEL_OUTPUT_CHARS, type Overflow } from '../files/overflow'
import type { Log } from '../koishi/log'
import type { CallRecord } from '../ledger/records'
import type { Turn } from '../turn/turn'
import { Seam } from '../util/seam'
import { Refusal, ToolError } from '../util/tool-errors'
import type { Confirmations } from './confirmations'
import { approversFor, type OperatorRule, rulesFor, starterIsAmong } from './permissions'
import { runInSandbox } from './run-code'
import type { CodeRun, Guard, Tool, ToolOutput, ToolResult } from './tool'
import type { OfferedTool, Toolbox } from './toolbox'
import { beginCall, endCall, failCall } from './trace'
import { validate } from './validate'

/** Each level of scripts calling scripts holds a sandbox thread. */
const MAX_DEPTH = 5

const WHY_NOT = {
  declined: 'was declined',
  expired: 'was not confirmed in time',
  stopped: 'was not confirmed before the turn ended',
  undelivered: 'needs a confirmation that could not be asked for here',
}

/** Where a call stands: in which turn, and under which other calls. */
interface CallSite {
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

/** Sees calls whole, where the ledger has only their start. Those of the host's tools too. */
export interface CallWatcher {
  called(turn: Turn, tool: string, input: unknown): void
  /** Not for a call that failed. */
  returned(turn: Turn, tool: string, input: unknown, result: ToolOutput): void
}

interface Parts {
  tools: Toolbox
  /** The operator's permission rules. */
  rules: OperatorRule[]
  confirmations: Confirmations
  overflow: Overflow
  sandbox: Sandbox
  log: Log
}

/** Every call of every tool of ours, whoever makes it, goes through `pass`. */
export class Gate {
  readonly watchers = new Seam<CallWatcher>()

  constructor(private readonly parts: Parts) {}

  /** A call by the model. Whatever goes wrong comes back as text that it can act on. */
  async callFromModel(
    turn: Turn,
    offered: Pick<OfferedTool, 'name' | 'gateName'>,
    input: unknown,
  ): Promise<{ text: string; images: Image[] }> {
    const name = offered.gateName ?? offered.name
    const cut = (text: string): string => this.parts.overflow.cut(turn, text, MODEL_OUTPUT_CHARS)
    const withNews = async (text: string): Promise<string> =>
      text + ((await turn.listener?.newsText()) ?? '')
    const admit = (): Tool => {
      const tool = this.parts.tools.findOffered(offered)
      if (!tool.waits) turn.toolBudget.spendCall()
      return tool
    }
    try {
      const { output, whole, images = [] } = await this.pass(topOf(turn), { name, input, admit })
      return { text: await withNews(whole ? output : cut(output)), images }
    } catch (error) {
      const warning = turn.toolBudget.noteFailure(name, input)
      const text = cut(`Error: ${this.explain(turn, name, error)}${warning}`)
      return { text: await withNews(text), images: [] }
    }
  }

  /**
   * A call by the model to a tool that the host runs. Throws the Refusal that blocks it, or returns
   * the record for the caller to complete.
   */
  async admitHostCall(turn: Turn, name: string, input: unknown): Promise<CallRecord> {
    const record = beginCall(turn, turn.calls, name, input)
    try {
      if (turn.signal.aborted) throw turnIsOver()
      turn.toolBudget.spendCall()
      this.checkPermission(turn, name)
      await this.confirmIfNeeded(topOf(turn), record, input ?? {})
      for (const watcher of this.watchers.all) watcher.called(turn, name, input)
      return record
    } catch (error) {
      failCall(turn, record, error)
      turn.toolBudget.noteFailure(name, input)
      throw error
    }
  }

  noteResult(turn: Turn, tool: string, input: unknown, result: ToolOutput): void {
    for (const watcher of this.watchers.all) watcher.returned(turn, tool, input, result)
  }

  /** A call that no model makes: a command's, a block's or a trial's. Failures and refusals are thrown. */
  callFromPerson(turn: Turn, tool: Tool, input: unknown): Promise<ToolOutput> {
    return this.pass(topOf(turn), plainCall(tool, input))
  }

  /** A call by another plugin. As for code, a failure resolves and a refusal rejects. */
  callFromPlugin(turn: Turn, call: Omit<Call, 'admit'>): Promise<ToolResult> {
    const { tools } = this.parts
    const admit = (): Tool =>
      tools.findForModel(call.name) ?? tools.findInner(turn.agent, call.name)
    return this.toResult(topOf(turn), { ...call, admit })
  }

  /** Refuses a tool that whoever started the turn may not use. */
  checkPermission(turn: Turn, tool: string, guard?: Guard): void {
    const rules = rulesFor(this.parts.rules, turn, { name: tool, guard })
    if (rules.every(({ who }) => starterIsAmong(turn, who))) return
    throw new Refusal(
      `whoever asked has no permission for "${tool}". Tell them; do not try another way.`,
      'permission',
    )
  }

  private async pass(site: CallSite, call: Call): Promise<ToolOutput> {
    const { turn, signal, depth } = site
    const record = beginCall(turn, site.records, call.name, call.input)
    try {
      if (signal.aborted) throw turnIsOver()
      if (depth > MAX_DEPTH)
        throw new Refusal(`calls are nested more than ${MAX_DEPTH} deep`, 'limit')
      const tool = call.admit()
      if (!call.approved) this.checkPermission(turn, tool.name, tool.guard)
      const valid = validate(tool, call.input)
      const input = tool.prepare ? ((await tool.prepare(valid, turn)) as typeof valid) : valid
      if (!call.approved) await this.confirmIfNeeded(site, record, input, tool)

      for (const watcher of this.watchers.all) watcher.called(turn, tool.name, input)
      const below = { ...site, depth: depth + 1, records: record.calls }
      const result = await tool.run(input, {
        turn,
        signal,
        runCode: (run) => this.runCode(below, run),
        delegate: (other, otherInput) => this.pass(below, plainCall(other, otherInput)),
      })
      endCall(turn, record, 'ok', result.output)
      this.noteResult(turn, tool.name, input, result)
      if (result.images?.length) record.images = turn.transcript.keep(result.images)
      return result
    } catch (thrown) {
      // A tool that stops because it was told to has not failed.
      const error = signal.aborted && thrown === signal.reason ? turnIsOver() : thrown
      failCall(turn, record, error)
      throw error
    }
  }

  /** Waits for a person's yes where the call needs one, and refuses without it. */
  private async confirmIfNeeded(
    { turn, signal }: CallSite,
    record: CallRecord,
    input: unknown,
    { actsAsCaller, purpose, schema, guard }: Partial<Tool> = {},
  ): Promise<void> {
    const { rules, confirmations } = this.parts
    const { tool } = record
    const approvers = rulesFor(rules, turn, { name: tool, guard })
      .map((rule) => approversFor(turn, rule, actsAsCaller))
      .find(Boolean)
    if (!approvers) return
    const asking = confirmations.ask({ turn, tool, purpose, schema, input, approvers, signal })
    const { outcome } = (record.approval = await turn.waits.during(asking))
    if (outcome !== 'approved')
      throw new Refusal(`"${tool}" ${WHY_NOT[outcome]}. Do not try again.`, 'not-confirmed')
  }

  private runCode(site: CallSite, run: CodeRun): Promise<ToolOutput> {
    const { tools, sandbox } = this.parts
    const { turn, signal } = site
    const { allowed } = run
    function admit(name: string): Tool {
      const isAllowed = allowed.some((pattern) => matchesTool(pattern, name))
      if (isAllowed) return tools.findInner(turn.agent, name)
      throw new Refusal(
        `this code may not call "${name}"; it may call: ${allowed.join(', ')}`,
        'not-allowed',
      )
    }
    return runInSandbox(sandbox, run, {
      turn,
      signal,
      call: ({ name, input, signal }) =>
        this.toResult({ ...site, signal }, { name, input, admit: () => admit(name) }),
      loadModule: (specifier) => tools.loadModule(specifier, { turn, signal, allowed }),
    })
  }

  private async toResult(site: CallSite, call: Call): Promise<ToolResult> {
    const { turn } = site
    const { name } = call
    const cut = (text: string): string => this.parts.overflow.cut(turn, text, CODE_OUTPUT_CHARS)
    try {
      const { output, whole, metadata = {} } = await this.pass(site, call)
      return { name, output: whole ? output : cut(output), exitCode: 0, metadata }
    } catch (error) {
      if (error instanceof Refusal) throw error
      return { name, output: cut(this.explain(turn, name, error)), exitCode: 1, metadata: {} }
    }
  }

  /** An unforeseen error may hold paths or queries, so it goes to the operator alone. */
  private explain(turn: Turn, name: string, error: unknown): string {
    if (error instanceof ToolError || error instanceof Refusal) return error.message
    this.parts.log.unexpected(`${turn.agent.name}: the tool "${name}" failed`, error)
    return `"${name}" failed for a reason that is in the operator's log. Do not retry it.`
  }
}

function turnIsOver(): Refusal {
  return new Refusal('the turn is over', 'ended')
}

function topOf(turn: Turn): CallSite {
  return { turn, signal: turn.signal, depth: 0, records: turn.calls }
}

function plainCall(tool: Tool, input: unknown): Call {
  return { name: tool.name, input, admit: () => tool }
}
