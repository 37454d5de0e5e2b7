import type { AgentEvent } from '@agentdir/directory'
import { type Context, type Session, Time } from 'koishi'
import type { Snapshot } from '../../kernel/agents/snapshot'
import type { Kernel } from '../../kernel/kernel'
import { isSwitchedOff } from '../../kernel/koishi/bots'
import { appliesIn, type Channel, channelKey } from '../../kernel/koishi/channel'
import { defineTexts } from '../../kernel/locales'
import { KeyedLock } from '../../kernel/util/keyed-lock'
import { lookUpName } from '../events'
import enUS from './locales/en-US.yml'
import zhCN from './locales/zh-CN.yml'
import { JoinRequests, wordsOf } from './requests'
import { screen, type ScreenParts } from './screen'
import { type Applicant, ApplicantStore } from './store'

export { type JoinRequests, MAX_REASON_CHARS } from './requests'
export type { Applicant } from './store'

/** Past this, one person is guessing at the answer, or spending the operator's money. */
const TRIES_PER_DAY = 3

type Parts = ScreenParts & Pick<Kernel, 'now' | 'log' | 'bindings' | 'holds' | 'clock'>

/** Keeps requests to join a group, and has `events "join-request"` screen each of them once. */
export function apply(ctx: Context, kernel: Parts): JoinRequests {
  const { log, bindings, holds, runs, clock } = kernel
  const store = new ApplicantStore(ctx, kernel.now)
  const requests = new JoinRequests(ctx, store, log)
  const lock = new KeyedLock()
  defineTexts(ctx, { enUS, zhCN })

  /** Only a bot that is an admin hears of a request, so it need not be the channel's assignee. */
  async function hear(session: Session): Promise<void> {
    const { selfId, userId: memberId, messageId: flag } = session
    const channel = groupOf(session)
    const agent = bindings.agentFor(channel)
    if (!agent || !keepsRequests(agent) || !memberId || !flag) return
    const row = await ctx.database.getChannel(channel.platform, channel.channelId, ['flag'])
    if (isSwitchedOff(row)) return

    const { name } = await lookUpName(ctx, log, channel, {
      id: memberId,
      name: session.event.user?.name,
    })
    const event = eventFor(agent, channel)
    const applicant = await lock.run(channelKey(channel), async () => {
      const added = await store.add(channel, { selfId, flag, memberId, name, ...wordsOf(session) })
      return added && event && (await takeUp(channel, event, added)) ? added : undefined
    })
    if (event && applicant) await runs.queue(() => run(agent, channel, event, applicant))
  }

  /** Whether a request is to be screened. If so, it is counted. */
  async function takeUp(
    channel: Channel,
    event: AgentEvent,
    applicant: Applicant,
  ): Promise<boolean> {
    if (holds.on(channel)) return false
    const facts = { channel: channel.channelId, id: applicant.memberId }
    const { perHour = 0 } = event
    const { channel: key, memberId } = applicant
    if ((await store.countScreened({ channel: key, memberId }, Time.day)) >= TRIES_PER_DAY) {
      log.warn('applicants.tries', { ...facts, limit: TRIES_PER_DAY })
      return false
    }
    if ((await store.countScreened({ channel: key }, Time.hour)) >= perHour) {
      log.warn('applicants.rate', { ...facts, limit: perHour })
      return false
    }
    await store.noteScreening(applicant)
    return true
  }

  async function run(
    agent: Snapshot,
    channel: Channel,
    event: AgentEvent,
    applicant: Applicant,
  ): Promise<void> {
    if (holds.on(channel) || bindings.agentFor(channel)?.name !== agent.name) return
    const { name } = event
    await runs.once(
      { agent: agent.name, name: `(${name})`, channel },
      { slot: applicant.at, item: applicant.flag },
      () =>
        runs.post(channel, { origin: 'event', name }, (turn) =>
          screen({ ...kernel, requests }, turn, event, applicant),
        ),
    )
  }

  // An invitation to the bot itself is another event, `guild-request`.
  ctx.on('guild-member-request', (session) => clock.follow('join requests', hear(session)))
  ctx.on('guild-member-added', (session) => {
    const channel = groupOf(session)
    const agent = bindings.agentFor(channel)
    if (!agent || !keepsRequests(agent) || !session.userId) return
    clock.follow('join requests', store.close(channel, { memberId: session.userId }))
  })
  return requests
}

function groupOf({ platform, selfId, guildId = '', channelId = guildId }: Session): Channel {
  return { platform, selfId, guildId, channelId, direct: false }
}

function keepsRequests({ moderation, events }: Snapshot): boolean {
  return moderation !== undefined || events.some(({ name }) => name === 'join-request')
}

function eventFor({ events }: Snapshot, channel: Channel): AgentEvent | undefined {
  return events.find((event) => event.name === 'join-request' && appliesIn(event, channel))
}
