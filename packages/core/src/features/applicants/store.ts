import { type Context, Time } from 'koishi'
import { type Channel, channelKey, storageKey } from '../../kernel/koishi/channel'
import { createUnlessTaken } from '../../kernel/util/database'

const VERSION = 1
const KEEP_MS = 7 * Time.day
/** Each bot in a group may hear of one request under a flag of its own. */
const SAME_REQUEST_MS = Time.minute

export interface JoinRequest {
  /** The bot that heard it, and the name by which that bot can answer it. */
  selfId: string
  flag: string
  memberId: string
  name: string
  /** What the group asks of applicants. Empty if it asks nothing. */
  question: string
  answer: string
}

/** One request of one person to one group. */
export interface Applicant extends JoinRequest {
  id: string
  version: number
  channel: string
  at: number
  isOpen: boolean
  isScreened: boolean
  /** Counts this person's requests to this group. */
  serial: number
}

declare module 'koishi' {
  interface Tables {
    agentdir_applicant: Applicant
  }
}

/** Requests stay here once they are answered, so that a repeated delivery is known for one. */
export class ApplicantStore {
  constructor(
    private readonly ctx: Context,
    private readonly now: () => number,
  ) {
    ctx.model.extend(
      'agentdir_applicant',
      {
        id: 'char(32)',
        version: 'unsigned',
        channel: 'string',
        selfId: 'string',
        flag: 'string',
        memberId: 'string',
        name: 'string',
        question: 'text',
        answer: 'text',
        at: 'double',
        isOpen: 'boolean',
        isScreened: 'boolean',
        serial: 'unsigned',
      },
      { primary: 'id', indexes: ['channel'] },
    )
  }

  /** Nothing if it is known already, through whichever bot or process. */
  async add(where: Channel, request: JoinRequest): Promise<Applicant | undefined> {
    const { database } = this.ctx
    const at = this.now()
    const channel = channelKey(where)
    const { selfId, flag, memberId } = request
    await database.remove('agentdir_applicant', { at: { $lt: at - KEEP_MS } })

    const earlier = await database.get('agentdir_applicant', { channel, memberId })
    const isKnown = (it: Applicant): boolean =>
      it.flag === flag || (it.selfId !== selfId && at - it.at < SAME_REQUEST_MS)
    if (earlier.some(isKnown)) return undefined

    // Whoever hears of it at the same moment arrives at the same key, which only one can create.
    const serial = Math.max(0, ...earlier.map((it) => it.serial)) + 1
    const id = storageKey(channel, memberId, String(serial))
    const state = { isOpen: true, isScreened: false }
    const applicant = { ...request, ...state, id, version: VERSION, channel, serial, at }
    const isOurs = await createUnlessTaken(
      database.create('agentdir_applicant', applicant),
      async () => (await database.get('agentdir_applicant', { id }, ['id'])).length > 0,
    )
    if (!isOurs) return undefined
    const replaced = { channel, memberId, serial: { $lt: serial }, isOpen: true }
    await database.set('agentdir_applicant', replaced, { isOpen: false })
    return applicant
  }

  /** Oldest first. */
  async openIn(where: Channel): Promise<Applicant[]> {
    const query = { channel: channelKey(where), isOpen: true, at: { $gte: this.now() - KEEP_MS } }
    return this.ctx.database.get('agentdir_applicant', query, { sort: { at: 'asc' } })
  }

  async close(where: Channel, match: { memberId: string; flag?: string }): Promise<void> {
    const query = { ...match, channel: channelKey(where), isOpen: true }
    await this.ctx.database.set('agentdir_applicant', query, { isOpen: false })
  }

  async countScreened(
    match: { channel: string; memberId?: string },
    withinMs: number,
  ): Promise<number> {
    const query = { ...match, isScreened: true, at: { $gt: this.now() - withinMs } }
    return (await this.ctx.database.get('agentdir_applicant', query, ['id'])).length
  }

  async noteScreening({ id }: Applicant): Promise<void> {
    await this.ctx.database.set('agentdir_applicant', { id }, { isScreened: true })
  }
}
