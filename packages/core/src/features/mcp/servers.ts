import { isDeepStrictEqual } from 'node:util'
import type { McpServer } from '@agentdir/directory'
import type { Snapshot } from '../../kernel/agents/snapshot'
import type { Grants } from '../../kernel/grants/grants'
import { type GrantRequest, variablesOf } from '../../kernel/grants/requests'
import type { Variables } from '../../kernel/grants/variables'
import { Refusal } from '../../kernel/util/tool-errors'
import { Connection, type ConnectionServices } from './connection'

/** How one of an agent's MCP servers is doing. */
export interface McpStatus {
  name: string
  state: Connection['state'] | 'unapproved'
  /** The names of its tools as last listed. */
  tools?: string[]
  /** Why it is unavailable. */
  problem?: string
}

/** One connection for each approved server of each agent, shared by channels and schedules. */
export class McpServers {
  private connections: Connection[] = []
  private readonly closing = new Set<Promise<void>>()
  /** The values of `env()` that each was made with. */
  private readonly values = new WeakMap<Connection, Map<string, string | undefined>>()
  private isClosed = false

  constructor(
    private readonly services: Omit<ConnectionServices, 'loadClient' | 'secret'>,
    private readonly grants: Grants,
    private readonly variables: Variables,
  ) {}

  /** Brings the connections in line with all the agents that there are, their approvals and their variables. */
  follow(agents: readonly Snapshot[]): void {
    if (this.isClosed) return
    const before = this.connections
    this.connections = agents.flatMap((agent) =>
      this.grants
        .granted(agent)
        .flatMap((request) => (request.kind === 'mcp' ? request.detail : []))
        .map((server) => this.keepOrAdd(agent, server)),
    )
    for (const gone of before.filter((connection) => !this.connections.includes(connection))) {
      const closed = gone.close().finally(() => this.closing.delete(closed))
      this.closing.add(closed)
    }
  }

  /** Nothing unless exactly this block is both current and approved. */
  find({ name, path }: Snapshot, server: McpServer): Connection | undefined {
    return this.connections.find(
      ({ agent, server: own }) =>
        agent.name === name && agent.path === path && isDeepStrictEqual(own, server),
    )
  }

  /** Throws the Refusal that says why an agent cannot use a server. */
  require(agent: Snapshot, server: string): Connection {
    const what = `the MCP server "${server}"`
    const isIt = ({ kind, name }: GrantRequest): boolean => kind === 'mcp' && name === server
    const [request] = this.grants.require(agent, what, isIt)
    const connection = request?.kind === 'mcp' && this.find(agent, request.detail)
    if (connection) return connection
    throw new Refusal(
      `${what} was changed or removed during this turn. Do not retry.`,
      'unavailable',
    )
  }

  of(agent: Snapshot): Connection[] {
    return agent.mcpServers.flatMap((server) => this.find(agent, server) ?? [])
  }

  statusOf(agent: Snapshot): McpStatus[] {
    return agent.mcpServers.map((server) => {
      const { state = 'unapproved', toolList, problem } = this.find(agent, server) ?? {}
      return { name: server.name, state, tools: toolList?.names, problem }
    })
  }

  /** A program's own files are no part of its block, so only this picks up a change to them. */
  async restart(agentName: string): Promise<void> {
    const own = this.connections.filter(({ agent }) => agent.name === agentName)
    await Promise.all(own.map((connection) => connection.restart()))
  }

  async close(): Promise<void> {
    this.follow([])
    this.isClosed = true
    await Promise.all(this.closing)
  }

  private keepOrAdd(agent: Snapshot, server: McpServer): Connection {
    const names = variablesOf({ kind: 'mcp', name: server.name, detail: server })
    const values = new Map(names.map((name) => [name, this.variables.read(agent, name)]))
    const known = this.find(agent, server)
    if (known && isDeepStrictEqual(this.values.get(known), values)) return known

    const secret = (name: string): string | undefined => values.get(name)
    const services = { ...this.services, secret, loadClient: () => import('./session') }
    const connection = new Connection({ name: agent.name, path: agent.path }, server, services)
    this.values.set(connection, values)
    connection.refresh()
    return connection
  }
}
