import { type Context, Time } from 'koishi'
import type { Turn } from '../../kernel/turn/turn'
import { KeyedLock } from '../../kernel/util/keyed-lock'

/** A request that nobody completed or withdrew must not hold its member's quota for good. */
const KEEP_MS = 7 * Time.day

/** A message to the agent that is neither completed nor withdrawn. */
export interface MemberRequest {
  /** One agent in one channel. */
  place: string
  /** Counts up from 1 in its place, and is never used again. */
  id: number
  at: number
  /** The platform's id of its message. */
  messageId?: string
  memberId: string
  memberName: string
  text: string
  /** Addresses that the host's `read` tool opens. */
  images: string[]
}

interface Progress {
  place: string
  lastId: number
  finished: boolean
}

declare module 'koishi' {
  interface Tables {
    agentdir_request: MemberRequest
    agentdir_collaboration: Progress
  }
}

/** The open requests, and whether a person has finished the work, in Koishi's database. */
export class RequestStore {
  private readonly locks = new KeyedLock()

  constructor(private readonly ctx: Context) {
    ctx.model.extend(
      'agentdir_request',
      {
        place: 'char(32)',
        id: 'unsigned',
        at: 'double',
        messageId: 'string',
        memberId: 'string',
        memberName: 'string',
        text: 'text',
        images: 'list',
      },
      { primary: ['place', 'id'] },
    )
    ctx.model.extend(
      'agentdir_collaboration',
      { place: 'char(32)', lastId: 'unsigned', finished: 'boolean' },
      { primary: 'place' },
    )
  }

  /** Oldest first. */
  open(turn: Turn): Promise<MemberRequest[]> {
    const query = { place: turn.place, at: { $gt: turn.now() - KEEP_MS } }
    return this.ctx.database.get('agentdir_request', query, { sort: { id: 'asc' } })
  }

  /** Resumes a finished collaboration. Where there is no room, it says whose quota is full. */
  add(
    turn: Turn,
    fields: Omit<MemberRequest, 'place' | 'id' | 'at'>,
  ): Promise<MemberRequest | 'member' | 'channel'> {
    const { database } = this.ctx
    const { place, agent } = turn
    const { perMember = 0, perChannel = 0 } = agent.collaboration ?? {}
    return this.locks.run(place, async () => {
      const at = turn.now()
      await database.remove('agentdir_request', { at: { $lte: at - KEEP_MS } })
      const open = await this.open(turn)
      const own = open.filter(({ memberId }) => memberId === fields.memberId)
      if (own.length >= perMember) return 'member'
      if (open.length >= perChannel) return 'channel'
      const id = await this.claimId(place)
      return database.create('agentdir_request', { ...fields, place, id, at })
    })
  }

  async close({ place }: Turn, ids: number[]): Promise<void> {
    if (ids.length > 0) await this.ctx.database.remove('agentdir_request', { place, id: ids })
  }

  /** In any place. */
  madeBy(messageIds: string[]): Promise<MemberRequest[]> {
    return this.ctx.database.get('agentdir_request', { messageId: messageIds })
  }

  /** Gives a request a new text. Without one, it is removed. */
  async revise({ place, id }: MemberRequest, text?: string): Promise<void> {
    const { database } = this.ctx
    if (text === undefined) await database.remove('agentdir_request', { place, id })
    else await database.set('agentdir_request', { place, id }, { text })
  }

  /** Gives the number of open requests besides `ids`. Nobody breaks off what others asked for. */
  finishUnlessOthers(turn: Turn, ids: number[]): Promise<number> {
    const { place } = turn
    return this.locks.run(place, async () => {
      const others = (await this.open(turn)).filter(({ id }) => !ids.includes(id))
      if (others.length > 0) return others.length
      await this.ctx.database.upsert('agentdir_collaboration', [{ place, finished: true }])
      return 0
    })
  }

  async isFinished({ place }: Turn): Promise<boolean> {
    const [progress] = await this.ctx.database.get('agentdir_collaboration', { place })
    return progress?.finished ?? false
  }

  /** Another process may be counting too, so an id is ours only if the count has not moved. */
  private async claimId(place: string): Promise<number> {
    const { database } = this.ctx
    await database.upsert('agentdir_collaboration', [{ place, finished: false }])
    for (;;) {
      const [progress] = await database.get('agentdir_collaboration', { place })
      if (!progress) throw new Error('the count of requests is missing from the database')
      const { lastId } = progress
      const next = { lastId: lastId + 1 }
      const { matched } = await database.set('agentdir_collaboration', { place, lastId }, next)
      if (matched) return next.lastId
    }
  }
}
