import { requestsOf, type ShownRequest, showRequest, variablesOf } from '../grants/requests'
import type { VariableState } from '../grants/variables'
import type { Kernel } from '../kernel'
import { refusal } from '../locales'

export type { ShownRequest, VariableState }

const REQUEST_ID = /^[\da-f]{32}$/
const MAX_VALUE_CHARS = 8192

/** One thing that an agent asks for. */
export interface AccessRequest extends ShownRequest {
  /** Stands for exactly this request of this install. Any change to it gives another id. */
  id: string
  approved: boolean
}

/** What an agent asks for, and what it has been given. */
export interface Access {
  /** Whether the configuration approves all that it asks for, now and later. */
  trusted: boolean
  requests: AccessRequest[]
  /** Approvals of requests that it no longer makes. They would apply again if it did. */
  dormant: number
  /** Those that it reads, then those that are only still stored. */
  variables: (VariableState & { used: boolean })[]
}

/** `ctx.agentdir.grants`: approvals, and values for `env()`. */
export class GrantsApi {
  constructor(private readonly kernel: Kernel) {}

  /** Throws unless the agent has loaded. */
  of(name: string): Access {
    const { grants, variables } = this.kernel
    const agent = this.kernel.agents.serving(name)
    const requests = requestsOf(agent).map((request) => ({
      ...showRequest(request),
      id: grants.idOf(agent, request),
      approved: grants.covers(agent, request),
    }))
    const used = requests.flatMap((request) => request.variables)
    return {
      trusted: grants.isTrusted(name),
      requests,
      dormant: grants.dormant(agent).length,
      variables: [...new Set([...used, ...variables.namesStoredFor(agent)])].map((variable) => ({
        ...variables.stateOf(agent, variable),
        used: used.includes(variable),
      })),
    }
  }

  /**
   * Approves the request that had this id, and never what an edit has since made of it. Resolves
   * to whether the agent still makes that request.
   */
  async approve(name: string, id: string): Promise<boolean> {
    await this.kernel.grants.approveOne(this.kernel.agents.serving(name), checkedId(id))
    return this.of(name).requests.some((request) => request.id === id)
  }

  /** Withdraws one approval at once, also from running turns. It rejects for a trusted agent. */
  async withdraw(name: string, id: string): Promise<void> {
    await this.kernel.grants.revokeOne(this.untrusted(name), checkedId(id))
  }

  /** Withdraws every approval, the dormant ones too. */
  async withdrawAll(name: string): Promise<void> {
    await this.kernel.grants.revoke(this.untrusted(name))
  }

  /** Stores a value for this agent alone. The MCP servers that read it start anew. */
  async setVariable(name: string, variable: string, value: string): Promise<void> {
    const agent = this.kernel.agents.serving(name)
    if (!requestsOf(agent).flatMap(variablesOf).includes(variable)) {
      throw refusal('not-asked', { agent: name, name: variable })
    }
    // A key that is copied from a web page often brings a space or a line break along.
    const trimmed = typeof value === 'string' ? value.trim() : ''
    if (!trimmed || trimmed.length > MAX_VALUE_CHARS || /\p{Cc}/u.test(trimmed)) {
      throw refusal('bad-value', { max: MAX_VALUE_CHARS })
    }
    await this.kernel.variables.set(agent, variable, trimmed)
  }

  /** Lets the agent have the value that was stored for an earlier install under its name. */
  async inheritVariable(name: string, variable: string): Promise<void> {
    const found = await this.kernel.variables.inherit(this.kernel.agents.serving(name), variable)
    if (!found) throw refusal('no-earlier', { name: variable })
  }

  /** Removes a stored value, so that the process's environment applies again. */
  async clearVariable(name: string, variable: string): Promise<void> {
    await this.kernel.variables.clear(this.kernel.agents.serving(name), variable)
  }

  private untrusted(name: string): string {
    this.kernel.agents.serving(name)
    if (this.kernel.grants.isTrusted(name)) throw refusal('trusted', { agent: name })
    return name
  }
}

function checkedId(id: string): string {
  if (typeof id !== 'string' || !REQUEST_ID.test(id)) throw refusal('bad-id')
  return id
}
