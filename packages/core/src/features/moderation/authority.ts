import type { Unattended } from '@agentdir/directory'
import type { Kernel } from '../../kernel/kernel'
import { isBlockOrigin } from '../../kernel/ledger/records'
import type { Turn } from '../../kernel/turn/turn'
import { Refusal } from '../../kernel/util/tool-errors'
import { HourlyRate } from './rate'

export type AuthorityParts = Pick<Kernel, 'grants' | 'settings' | 'log'>
type Action = Unattended['actions'][number]

/** Whether the folder's own trigger or event is acting, and no person's word. */
export function isUnattended({ options: { origin } }: Turn): boolean {
  return origin === 'trigger' || origin === 'event'
}

/** What the operator's grants allow a turn to do to members. Who may ask is the gate's business. */
export class Authority {
  private readonly rate: HourlyRate

  constructor(private readonly parts: AuthorityParts) {
    this.rate = new HourlyRate(parts.settings)
  }

  requireGrant({ agent }: Turn): void {
    this.parts.grants.require(agent, 'moderation', ({ kind }) => kind === 'moderation')
  }

  /** Throws the Refusal that stops the action. For a trigger or an event, gives its limits. */
  check(turn: Turn, action: Action, memberId?: string): Unattended | undefined {
    const { agent, options } = turn
    this.requireGrant(turn)
    if (!isBlockOrigin(options.origin)) return undefined
    if (!isUnattended(turn)) {
      throw new Refusal(`a ${options.origin} can never act on members. Do not retry.`, 'no-person')
    }

    const limits = agent.moderation?.unattended
    if (!limits?.actions.includes(action)) {
      throw new Refusal(
        `no admin asked, and "${action}" is not under moderation's "unattended" in agent.acl. Do not retry.`,
        'no-person',
      )
    }
    this.parts.grants.require(agent, 'acting unattended', (it) => it.kind === 'self-moderation')
    // Strangers write what such a turn reads. At worst they can turn it against themselves.
    const subjects = options.memberIds ?? (options.caller ? [options.caller.id] : [])
    if (memberId === undefined || subjects.includes(memberId)) return limits
    throw new Refusal(
      `no admin asked, so this can be done only to whoever set it off (id ${subjects.join(', ')}). Do not retry.`,
      'no-person',
    )
  }

  /** Checks again, just before the action, and counts it if nobody asked for it. */
  async spend(turn: Turn, action: Action, memberId: string): Promise<void> {
    const limits = this.check(turn, action, memberId)
    if (!limits || (await this.rate.take(turn, limits.perHour))) return
    const { perHour } = limits
    const where = { agent: turn.agent.name, channel: turn.channel.channelId }
    this.parts.log.warn('unattended-rate', { ...where, action, memberId, perHour })
    throw new Refusal(
      `the ${perHour} unattended actions of this hour are used up. Do not retry.`,
      'limit',
    )
  }
}
