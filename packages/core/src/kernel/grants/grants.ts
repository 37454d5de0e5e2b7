import type { Agent } from '@agentdir/directory'
import type { Settings } from '../koishi/settings'
import { fingerprintsOf } from './fingerprint'
import { type Request, requestsOf } from './requests'

/** Which requests the operator has approved. An approval holds for that exact request alone. */
export class Grants {
  constructor(
    private readonly settings: Settings,
    readonly trusted: string[],
  ) {}

  granted(agent: Agent): Request[] {
    return requestsOf(agent).filter((request) => this.covers(agent, request))
  }

  pending(agent: Agent): Request[] {
    return requestsOf(agent).filter((request) => !this.covers(agent, request))
  }

  isTrusted(name: string): boolean {
    return this.trusted.includes(name)
  }

  /** Approves all that this version of the agent asks for, and returns what was new. */
  async approve(agent: Agent): Promise<Request[]> {
    const pending = this.pending(agent)
    for (const request of pending) await this.approveOne(agent.name, this.idOf(agent, request))
    return pending
  }

  /** The fingerprint under which a request is approved, or else would be. */
  idOf(agent: Agent, request: Request): string {
    const ids = fingerprintsOf(agent, request)
    return ids.find((id) => this.settings.get('grant', id) === agent.name) ?? ids[0]
  }

  /** `id` is a request's fingerprint. */
  approveOne(name: string, id: string): Promise<void> {
    return this.settings.set('grant', id, name)
  }

  /** The fingerprints of all that is approved under this name, for earlier versions too. */
  idsOf(name: string): string[] {
    return this.settings.entries('grant').flatMap(([id, agent]) => (agent === name ? id : []))
  }

  /** Withdraws every approval, those for earlier versions too. */
  async revoke(name: string): Promise<void> {
    for (const id of this.idsOf(name)) await this.revokeOne(name, id)
  }

  async revokeOne(name: string, id: string): Promise<void> {
    if (this.settings.get('grant', id) === name) await this.settings.delete('grant', id)
  }

  covers(agent: Agent, request: Request): boolean {
    if (this.isTrusted(agent.name)) return true
    return this.settings.get('grant', this.idOf(agent, request)) === agent.name
  }
}
