import type { Agent, McpServer } from '@agentdir/directory'
import { head, messageOf, Secrets, untilAborted } from '@agentdir/kit'
import type { CallToolResult } from '@modelcontextprotocol/client'
import { unknownName } from '../../kernel/gate/catalogue'
import type { Kernel } from '../../kernel/kernel'
import { ToolError } from '../../kernel/util/tool-errors'
import { endpointOf } from './endpoint'
import { withoutStrayNulls } from './nulls'
import type { McpSession } from './session'
import { ToolList } from './tool-list'

const IDLE_MS = 10 * 60_000
/** However short the calls are to be, `npx` may have to download the server first. */
const MIN_START_MS = 60_000
/** How long a server is left alone after each failure in a row. The last one repeats. */
const PAUSES_MS = [0, 0, 5000, 30_000, 120_000, 600_000]
const MAX_PING_MS = 5000
const MAX_REASON_CHARS = 200
const STDERR_LINES = 10

export interface ConnectionServices extends Pick<Kernel, 'log' | 'now'> {
  /** The value of `env(name)`. */
  secret(name: string): string | undefined
  loadClient(): Promise<{ McpSession: typeof McpSession }>
  /** The state, the tools or the problem may have changed. */
  onChange?(): void
}

/** An agent's link to one server. It opens when needed, and closes when idle. */
export class Connection {
  readonly secrets = new Secrets()
  /** The tools as last listed. It outlasts the session. */
  toolList?: ToolList
  /** Why the server is unavailable, for the operator. */
  problem?: string

  private session?: McpSession
  private preparing?: Promise<void>
  private isListed = false
  private failures = 0
  private pausedUntil = 0
  private users = 0
  private idleTimer?: NodeJS.Timeout
  private closing: Promise<unknown> = Promise.resolve()
  private readonly lifetime = new AbortController()

  constructor(
    readonly agent: Pick<Agent, 'name' | 'path'>,
    readonly server: McpServer,
    private readonly services: ConnectionServices,
    private readonly idleMs = IDLE_MS,
  ) {}

  get state(): 'idle' | 'starting' | 'connected' | 'unavailable' {
    if (this.problem) return 'unavailable'
    if (!this.session) return this.preparing ? 'starting' : 'idle'
    return this.preparing && !this.toolList ? 'starting' : 'connected'
  }

  /** In the background: retries a failed server, and fetches a list that is missed or outdated. */
  refresh(): void {
    const wantsList = this.session ? !this.isListed : this.server.direct && !this.toolList
    if (this.problem || wantsList) void this.prepare()
  }

  async tools(signal: AbortSignal): Promise<ToolList> {
    return (await this.ready(signal)).toolList
  }

  async call(
    name: string,
    input: Record<string, unknown>,
    signal: AbortSignal,
  ): Promise<CallToolResult> {
    const release = this.hold()
    try {
      // A second round is only for a server that has restarted and no longer knows us.
      for (const isRepeat of [false, true]) {
        const { session, toolList } = await this.ready(signal)
        const tool = toolList.find(name)
        if (!tool) throw unknownName('tool', name, toolList.names)
        const cleaned = withoutStrayNulls(input, tool.inputSchema)
        const outcome = await session.call(name, cleaned, { timeout: this.timeoutMs, signal })
        if (outcome.kind === 'result') {
          this.failures = 0
          return outcome.result
        }
        if (outcome.kind === 'late') {
          await untilAborted(signal, this.loseIfHung(session))
          throw this.late(name)
        }
        if (outcome.kind === 'refused') {
          this.warn('refused', { tool: name, reason: this.brief(session.explain(outcome.error)) })
          throw new ToolError(`the MCP server answered "${name}" with HTTP ${outcome.status}.`)
        }
        if (outcome.kind === 'forgotten' && !isRepeat) {
          this.drop(session)
          continue
        }
        this.lose(session, outcome.error)
        break
      }
      throw this.unavailable(`failed during "${name}", which may or may not have run`)
    } finally {
      release()
      if (this.session) this.refresh()
    }
  }

  /** Ends the program or session, and forgets its failures. The list serves until the next one. */
  async restart(): Promise<void> {
    this.drop(this.session)
    this.failures = 0
    this.pausedUntil = 0
    this.problem = undefined
    this.services.onChange?.()
    await this.closing
    if (this.server.direct) void Promise.resolve(this.preparing).then(() => this.prepare())
  }

  /** For good. Resolves once the processes have been ended. */
  async close(): Promise<void> {
    this.lifetime.abort()
    clearTimeout(this.idleTimer)
    this.drop(this.session)
    await this.closing
  }

  private get timeoutMs(): number {
    return this.server.toolTimeoutSeconds * 1000
  }

  /** A caller waits no longer than for a call. The start goes on, for whoever comes next. */
  private async ready(signal: AbortSignal): Promise<{ session: McpSession; toolList: ToolList }> {
    const patience = AbortSignal.timeout(this.timeoutMs)
    try {
      await untilAborted(signal, untilAborted(patience, this.prepare()))
    } catch (error) {
      if (error !== patience.reason) throw error
      this.problem ??= `it did not answer within ${this.server.toolTimeoutSeconds} s`
      this.services.onChange?.()
    }
    const { session, toolList, problem } = this
    if (!session || !toolList || problem) throw this.unavailable('is unavailable')
    return { session, toolList }
  }

  /** One attempt at a time, shared by all who wait. It never rejects: see `problem`. */
  private async prepare(): Promise<void> {
    const isDone = this.session && this.isListed && !this.problem
    const mayTry = !this.lifetime.signal.aborted && this.services.now() >= this.pausedUntil
    if (!isDone && mayTry && !this.preparing) {
      this.preparing = this.connectAndList().finally(() => {
        this.preparing = undefined
        this.services.onChange?.()
      })
      this.services.onChange?.()
    }
    await this.preparing
  }

  private async connectAndList(): Promise<void> {
    const release = this.hold()
    const timeout = Math.max(this.timeoutMs, MIN_START_MS)
    let { session } = this
    try {
      if (!session) {
        session = await this.createSession()
        await session.connect(timeout, this.lifetime.signal)
      }
      // Set first, so that a change which is announced meanwhile is not lost.
      this.isListed = true
      const listed = await session.listTools(timeout)
      const earlier = this.toolList
      this.toolList = new ToolList(this.server, listed, this.secrets)
      for (const { key, tool } of this.toolList.flawsSince(earlier)) this.warn(key, { tool })
      if (session === this.session) this.problem = undefined
    } catch (error) {
      if (session) this.lose(session, error)
      else this.noteFailure(messageOf(error))
    } finally {
      release()
    }
  }

  private async createSession(): Promise<McpSession> {
    const { McpSession } = await this.services.loadClient()
    await this.closing
    this.lifetime.signal.throwIfAborted()
    const endpoint = endpointOf(this.server, {
      cwd: this.agent.path,
      secret: this.services.secret,
      secrets: this.secrets,
      onUnset: (variable) => this.warn('unset', { variable }),
    })
    const session: McpSession = new McpSession(endpoint, {
      onToolsChanged: () => void (this.isListed = false),
      onEnd: (error) => this.lose(session, error),
    })
    return (this.session = session)
  }

  /** Keeps the session from counting as idle, until the returned function is called. */
  private hold(): () => void {
    this.users += 1
    clearTimeout(this.idleTimer)
    return () => {
      if (--this.users > 0 || !this.session) return
      this.idleTimer = setTimeout(() => this.drop(this.session), this.idleMs).unref()
    }
  }

  private drop(session: McpSession | undefined): void {
    if (!session || session !== this.session) return
    this.session = undefined
    this.closing = session.close().catch((error) => {
      this.services.log.unexpected(`cannot close the MCP server ${this.server.name}`, error)
    })
    this.services.onChange?.()
  }

  private lose(session: McpSession, error: unknown): void {
    if (session !== this.session) return
    this.noteFailure(session.explain(error), session.stderr)
    this.drop(session)
  }

  private async loseIfHung(session: McpSession): Promise<void> {
    if (await session.isResponsive(Math.min(this.timeoutMs, MAX_PING_MS))) return
    this.lose(session, new Error('it stopped answering'))
  }

  private noteFailure(reason: string, stderr = ''): void {
    if (this.lifetime.signal.aborted) return
    const pause = PAUSES_MS[Math.min(this.failures++, PAUSES_MS.length - 1)] ?? 0
    this.pausedUntil = this.services.now() + pause
    this.problem = this.brief(reason)
    const lastLines = this.secrets.redact(stderr).trim().split('\n').slice(-STDERR_LINES)
    this.warn('failed', { reason: [this.problem, ...lastLines].join('\n').trim() })
  }

  private brief(reason: string): string {
    return head(this.secrets.redact(reason).replace(/\s+/g, ' '), MAX_REASON_CHARS)
  }

  private warn(key: string, params: Record<string, string>): void {
    this.services.log.warn(`mcp.${key}`, {
      agent: this.agent.name,
      server: this.server.name,
      ...params,
    })
  }

  /** The reason may hold paths and addresses, so the model does not get it. */
  private unavailable(how: string): ToolError {
    return new ToolError(
      `the MCP server "${this.server.name}" ${how}. Say so; do not retry or make up a result.`,
    )
  }

  private late(tool: string): ToolError {
    const seconds = this.server.toolTimeoutSeconds
    return new ToolError(
      `"${tool}" timed out after ${seconds} s. It may still have had its effect.`,
    )
  }
}
