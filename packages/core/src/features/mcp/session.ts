// Only ever imported on demand, so that a bot without MCP servers does not load the client.
import { messageOf, untilAborted, withDeadline } from '@agentdir/kit'
import {
  type CallToolResult,
  Client,
  ProtocolError,
  SdkError,
  SdkErrorCode,
  SdkHttpError,
  SSEClientTransport,
  SseError,
  StreamableHTTPClientTransport,
  type Tool as ListedTool,
  type Transport,
  type VersionNegotiationMode,
} from '@modelcontextprotocol/client'
import type { Endpoint } from './endpoint'
import { ProgramTransport } from './program'

const CLIENT = { name: 'agentdir', version: '1' }
const GOODBYE_MS = 1000
/** Servers that have forgotten a session should answer 404, and many answer 400. */
const UNKNOWN_SESSION = [400, 404]
/** For an unknown version, and for an unknown method. */
const UNKNOWN_HANDSHAKE = [400, 404]
/** No later call would fare better. */
const UNAUTHORIZED = [401, 403]
/** The transport for server-sent events tells the status only in words. */
const SSE_POST_FAILURE = /^Error POSTing to endpoint \(HTTP (\d+)\)/

/** How a call ended. Only after `forgotten` is it certain that the tool did not run. */
export type CallOutcome =
  | { kind: 'result'; result: CallToolResult }
  | { kind: 'late' }
  | { kind: 'refused'; status: number; error: unknown }
  | { kind: 'forgotten' | 'broken'; error: unknown }

export interface SessionEvents {
  onToolsChanged(): void
  onEnd(error: unknown): void
}

/** One run of a server's program, or one session with a remote server. */
export class McpSession {
  private client: Client
  private transport: Transport
  private isClosed = false

  constructor(
    private readonly endpoint: Endpoint,
    private readonly events: SessionEvents,
  ) {
    this.client = clientFor('legacy', events)
    this.transport = transportFor(endpoint)
  }

  /** What the program last wrote there. */
  get stderr(): string {
    return this.transport instanceof ProgramTransport ? this.transport.stderr : ''
  }

  /** The client's own time limit does not cover the opening of an event stream. */
  async connect(timeout: number, closed: AbortSignal): Promise<void> {
    const late = (): Error => new Error('it did not answer in time')
    await withDeadline({ signal: closed, ms: timeout, late }, () => this.greet(timeout))
    // Not sooner: the client closes after a failed handshake, and that would hide the cause.
    this.client.onclose = () => this.events.onEnd(new Error('the connection was closed'))
  }

  /** All pages. */
  async listTools(timeout: number): Promise<ListedTool[]> {
    return (await this.client.listTools(undefined, { timeout, cacheMode: 'refresh' })).tools
  }

  /** An abort is passed on to the server, and then thrown. */
  async call(
    name: string,
    input: Record<string, unknown>,
    options: { timeout: number; signal: AbortSignal },
  ): Promise<CallOutcome> {
    const hasId = Boolean(this.transport.sessionId)
    try {
      const result = await this.client.callTool({ name, arguments: input }, options)
      return { kind: 'result', result }
    } catch (error) {
      options.signal.throwIfAborted()
      return outcomeOf(error, hasId)
    }
  }

  /** Whether the server still answers at all. An error is an answer too. */
  async isResponsive(timeout: number): Promise<boolean> {
    try {
      // The 2026-07-28 spec has no ping.
      const isModern = this.client.getProtocolEra() === 'modern'
      await (isModern ? this.client.discover({ timeout }) : this.client.ping({ timeout }))
      return true
    } catch (error) {
      return !['late', 'broken'].includes(outcomeOf(error, false).kind)
    }
  }

  /** An error in its most telling words. */
  explain(error: unknown): string {
    const ending = this.transport instanceof ProgramTransport && this.transport.ending
    if (ending) return ending
    if (error instanceof SdkHttpError) return `HTTP ${error.status}: ${error.message}`
    const cause = error instanceof Error && error.cause
    return cause ? `${messageOf(error)}: ${messageOf(cause)}` : messageOf(error)
  }

  async close(): Promise<void> {
    this.isClosed = true
    const { transport } = this
    if (transport instanceof StreamableHTTPClientTransport) {
      // A courtesy, which a server that is gone cannot accept.
      const goodbye = untilAborted(AbortSignal.timeout(GOODBYE_MS), transport.terminateSession())
      await Promise.allSettled([goodbye])
    }
    await transport.close()
  }

  /**
   * The older handshake comes first, since some older servers exit or fall silent when asked for
   * their versions. A server that speaks only the 2026-07-28 spec refuses it with an error.
   */
  private async greet(timeout: number): Promise<void> {
    try {
      await this.client.connect(this.transport, { timeout })
    } catch (error) {
      if (!isRefusedHandshake(error)) throw error
      await this.transport.close()
      if (this.isClosed) throw error
      this.client = clientFor('auto', this.events)
      this.transport = transportFor(this.endpoint)
      await this.client.connect(this.transport, { timeout })
    }
  }
}

function clientFor(mode: VersionNegotiationMode, events: SessionEvents): Client {
  const client = new Client(CLIENT, {
    logger: {},
    versionNegotiation: { mode },
    // Newer servers announce changes only to a client that subscribes, as this makes it do.
    listChanged: { tools: { autoRefresh: false, debounceMs: 0, onChanged: events.onToolsChanged } },
  })
  // Older ones may announce them without having said that they would.
  client.setNotificationHandler('notifications/tools/list_changed', events.onToolsChanged)
  // Other errors fail the request that they belong to. A broken event stream would be reopened
  // for ever, into a session that was never initialised.
  client.onerror = (error) => {
    if (error instanceof SseError) events.onEnd(error)
  }
  return client
}

function isRefusedHandshake(error: unknown): boolean {
  if (error instanceof SdkHttpError) return UNKNOWN_HANDSHAKE.includes(error.status)
  return error instanceof ProtocolError
}

function transportFor(endpoint: Endpoint): Transport {
  if (endpoint.transport === 'stdio') return new ProgramTransport(endpoint)
  const options = { requestInit: { headers: endpoint.headers } }
  return endpoint.transport === 'sse'
    ? new SSEClientTransport(endpoint.url, options)
    : new StreamableHTTPClientTransport(endpoint.url, options)
}

function outcomeOf(error: unknown, hasSessionId: boolean): CallOutcome {
  const code = error instanceof SdkError ? error.code : undefined
  if (code === SdkErrorCode.RequestTimeout) return { kind: 'late' }
  if (error instanceof ProtocolError || code === SdkErrorCode.InvalidResult) {
    const content = [{ type: 'text' as const, text: messageOf(error) }]
    return { kind: 'result', result: { isError: true, content } }
  }
  const status = statusOf(error)
  if (!status || UNAUTHORIZED.includes(status)) return { kind: 'broken', error }
  if (hasSessionId && UNKNOWN_SESSION.includes(status)) return { kind: 'forgotten', error }
  // With server-sent events, the address that was not found is the session.
  if (status === 404 && !(error instanceof SdkHttpError)) return { kind: 'broken', error }
  return { kind: 'refused', status, error }
}

function statusOf(error: unknown): number | undefined {
  if (error instanceof SdkHttpError) return error.status
  const status = SSE_POST_FAILURE.exec(messageOf(error))?.[1]
  return status ? Number(status) : undefined
}
