import type { Ids } from '../agents/ids'
import type { Snapshot } from '../agents/snapshot'
import type { Settings, SettingsOf } from '../koishi/settings'
import { Refusal } from '../util/tool-errors'
import { fingerprintsOf } from './fingerprint'
import { type GrantRequest, requestsOf } from './requests'

const FORMAT_VERSION = 1

/** Which requests the operator has approved. An approval holds for that exact request alone. */
export class Grants {
  /** By request: the id of the agent that it was approved for. */
  private readonly approvals: SettingsOf<string>
  /** By request: the stamp of the install that made it. 0.1 did not note that. */
  private readonly installs: SettingsOf<{ version: number; stamp?: string }>

  constructor(
    settings: Settings,
    readonly trusted: string[],
    private readonly ids: Ids,
  ) {
    this.installs = settings.open('grant-install', 'grants')
    this.approvals = settings.open('grant', 'grants')
  }

  granted(agent: Snapshot): GrantRequest[] {
    return requestsOf(agent).filter((request) => this.covers(agent, request))
  }

  pending(agent: Snapshot): GrantRequest[] {
    return requestsOf(agent).filter((request) => !this.covers(agent, request))
  }

  /**
   * The approved requests that cover `what`. With none, throws the Refusal that says why. It goes by
   * the present approvals, so that a withdrawal applies to running turns too.
   */
  require(
    agent: Snapshot,
    what: string,
    covers: (request: GrantRequest) => boolean,
  ): GrantRequest[] {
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
  async approve(agent: Snapshot): Promise<GrantRequest[]> {
    const pending = this.pending(agent)
    for (const request of pending) await this.approveOne(agent, this.idOf(agent, request))
    return pending
  }

  /** The fingerprint under which a request is approved, or else would be. */
  idOf(agent: Snapshot, request: GrantRequest): string {
    const ids = fingerprintsOf(agent, request)
    return ids.find((id) => this.approvals.get(id) === agent.id) ?? ids[0]
  }

  /** `id` is a request's fingerprint. */
  async approveOne(agent: Snapshot, id: string): Promise<void> {
    if (agent.stamp) await this.installs.set(id, { version: FORMAT_VERSION, stamp: agent.stamp })
    await this.approvals.set(id, agent.id)
  }

  /** The approvals that this install does not use now, but would if it asked again. */
  dormant(agent: Snapshot): string[] {
    const inUse = requestsOf(agent).map((request) => this.idOf(agent, request))
    return this.idsOf(agent.name).filter(
      (id) => !inUse.includes(id) && this.installs.get(id)?.stamp === agent.stamp,
    )
  }

  /** The fingerprints of all that is approved under this name, for earlier versions too. */
  idsOf(name: string): string[] {
    return this.approvals
      .entries()
      .flatMap(([id, agent]) => (agent === this.ids.idOf(name) ? id : []))
  }

  /** Withdraws every approval, those for earlier versions too. */
  async revoke(name: string): Promise<void> {
    for (const id of this.idsOf(name)) await this.revokeOne(name, id)
  }

  async revokeOne(name: string, id: string): Promise<void> {
    if (this.approvals.get(id) !== this.ids.idOf(name)) return
    await this.approvals.delete(id)
    if (this.installs.get(id)) await this.installs.delete(id)
  }

  covers(agent: Snapshot, request: GrantRequest): boolean {
    if (this.isTrusted(agent.name)) return true
    return this.approvals.get(this.idOf(agent, request)) === agent.id
  }
}
