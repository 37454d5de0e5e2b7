import { type Context, Time } from 'koishi'
import { LRUCache } from 'lru-cache'
import type { Ids } from '../agents/ids'
import { type Channel, channelKey, placeOf, storageKey } from '../koishi/channel'
import type { Log } from '../koishi/log'
import { KeyedLock } from '../util/keyed-lock'

const MAX_REMEMBERED = 2000

interface VisitRow {
  id: string
  /** The `storageKey` of its id. */
  agent: string
  /** JSON. */
  channel: string
  since: number
  spoken: boolean
}

declare module 'koishi' {
  interface Tables {
    agentdir_visit: VisitRow
  }
}

/** A channel in which an agent has been, and since when. */
export interface Visit {
  channel: Channel
  since: number
  /** False while only a binding or a schedule has named the channel. */
  spoken: boolean
}

/** The channels that each agent has been spoken to in or sent to: all that its jobs reach. */
export class Visits {
  /** By row id, the bot that the row names. */
  private readonly stored = new LRUCache<string, string>({ max: MAX_REMEMBERED, ttl: Time.day })
  private readonly locks = new KeyedLock()

  constructor(
    private readonly ctx: Context,
    private readonly now: () => number,
    private readonly log: Log,
    private readonly ids: Ids,
  ) {
    ctx.on('guild-removed', (session) => {
      this.forgetGuild(session).catch((error) => log.report('cannot forget a group', error))
    })
    ctx.model.extend(
      'agentdir_visit',
      { id: 'char(32)', agent: 'char(32)', channel: 'text', since: 'double', spoken: 'boolean' },
      { primary: 'id', indexes: ['agent'] },
    )
  }

  async of(agent: string): Promise<Visit[]> {
    const rows = await this.ctx.database.get('agentdir_visit', {
      agent: storageKey(this.ids.idOf(agent)),
    })
    return withoutWrongGuesses(rows.map(visitOf))
  }

  /** What `of` gives for each of many agents, in one query. */
  async ofEach(agents: string[]): Promise<Visit[][]> {
    const visits = new Map(agents.map((agent) => [storageKey(this.ids.idOf(agent)), [] as Visit[]]))
    const rows = await this.ctx.database.get('agentdir_visit', {})
    for (const row of rows) visits.get(row.agent)?.push(visitOf(row))
    return [...visits.values()].map(withoutWrongGuesses)
  }

  /** Those of every agent. */
  async all(): Promise<Visit[]> {
    const rows = await this.ctx.database.get('agentdir_visit', {})
    return withoutWrongGuesses(rows.map(visitOf))
  }

  /** The agent was spoken to. */
  async note(agent: string, channel: Channel): Promise<void> {
    const id = placeOf(this.ids.idOf(agent), channel)
    if (this.stored.get(id) === channel.selfId) return
    await this.store(agent, { channel, since: this.now(), spoken: true })
    this.stored.set(id, channel.selfId)
  }

  /** The same in the background. */
  noteSoon({ agent, channel }: { agent: { name: string }; channel: Channel }): void {
    this.note(agent.name, channel).catch((error) => this.log.report('cannot note a channel', error))
  }

  /** A bot has left a group or a server, so schedules must not go on paying to speak there. */
  private async forgetGuild(left: Pick<Channel, 'platform' | 'selfId' | 'guildId'>): Promise<void> {
    const { database } = this.ctx
    const rows = (await database.get('agentdir_visit', {})).filter((row) => {
      const { platform, selfId, guildId, direct }: Channel = JSON.parse(row.channel)
      return (
        !direct && platform === left.platform && selfId === left.selfId && guildId === left.guildId
      )
    })
    for (const { id } of rows) this.stored.delete(id)
    await database.remove('agentdir_visit', { id: rows.map(({ id }) => id) })
  }

  store(agent: string, { channel, since, spoken }: Visit): Promise<void> {
    const id = placeOf(this.ids.idOf(agent), channel)
    return this.locks.run(id, async () => {
      const { database } = this.ctx
      const [known] = await database.get('agentdir_visit', { id })
      const row = {
        id,
        agent: storageKey(this.ids.idOf(agent)),
        channel: JSON.stringify(channel),
        spoken,
      }
      if (known && (!spoken || (known.spoken && known.channel === row.channel))) return
      await database.upsert('agentdir_visit', [{ ...row, since: known?.since ?? since }])
      this.ctx.emit('agentdir/changed', 'schedules')
    })
  }
}

function visitOf({ channel, since, spoken }: VisitRow): Visit {
  return { channel: JSON.parse(channel), since, spoken }
}

/** A channel that is only named is taken for a group, until a message shows it to be a direct chat. */
function withoutWrongGuesses(visits: Visit[]): Visit[] {
  const asGroups = visits
    .filter(({ channel }) => channel.direct)
    .map(({ channel }) => channelKey({ ...channel, direct: false }))
  const wrong = new Set(asGroups)
  return visits.filter(({ channel, spoken }) => spoken || !wrong.has(channelKey(channel)))
}
