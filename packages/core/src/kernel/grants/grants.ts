import type { Agent } from '@agentdir/directory'
import type { Settings, SettingsOf } from '../koishi/settings'
import { Refusal } from '../util/tool-errors'
import { fingerprintsOf } from './fingerprint'
import { type GrantRequest, requestsOf } from './requests'

/** Which requests the operator has approved. An approval holds for that exact request alone. */
export class Grants {
  /** By request: the name of the agent that it was approved for. */
  private readonly approvals: SettingsOf<string>

  constructor(
    settings: Settings,
    readonly trusted: string[],
  ) {
    this.approvals = settings.open('grant', 'grants')
  }

  granted(agent: Agent): GrantRequest[] {
    return requestsOf(agent).filter((request) => this.covers(agent, request))
  }

  pending(agent: Agent): GrantRequest[] {
    return requestsOf(agent).filter((request) => !this.covers(agent, request))
  }

  /**
   * The approved requests that cover `what`. With none, throws the Refusal that says why. It goes by
   * the present approvals, so that a withdrawal applies to running turns too.
   */
  require(agent: Agent, what: string, covers: (request: GrantRequest) => boolean): GrantRequest[] {
    const granted = this.granted(agent).filter(covers)
    if (granted.length > 0) return granted
    throw new Refusal(
      requestsOf(agent).some(covers)
        ? `${what} is awaiting the operator's approval. Do not retry.`
        : `this agent has not asked for ${what} in agent.acl. Do not retry.`,
      'not-granted',
    )
  }

  isTrusted(name: string): boolean {
    return this.trusted.includes(name)
  }

  /** Approves all that this version of the agent asks for, and returns what was new. */
  async approve(agent: Agent): Promise<GrantRequest[]> {
    const pending = this.pending(agent)
    for (const request of pending) await this.approveOne(agent.name, this.idOf(agent, request))
    return pending
  }

  /** The fingerprint under which a request is approved, or else would be. */
  idOf(agent: Agent, request: GrantRequest): string {
    const ids = fingerprintsOf(agent, request)
    return ids.find((id) => this.approvals.get(id) === agent.name) ?? ids[0]
  }

  /** `id` is a request's fingerprint. */
  approveOne(name: string, id: string): Promise<void> {
    return this.approvals.set(id, name)
  }

  /** The fingerprints of all that is approved under this name, for earlier versions too. */
  idsOf(name: string): string[] {
    return this.approvals.entries().flatMap(([id, agent]) => (agent === name ? id : []))
  }

  /** Withdraws every approval, those for earlier versions too. */
  async revoke(name: string): Promise<void> {
    for (const id of this.idsOf(name)) await this.revokeOne(name, id)
  }

  async revokeOne(name: string, id: string): Promise<void> {
    if (this.approvals.get(id) === name) await this.approvals.delete(id)
  }

  covers(agent: Agent, request: GrantRequest): boolean {
    if (this.isTrusted(agent.name)) return true
    return this.approvals.get(this.idOf(agent, request)) === agent.name
  }
}
