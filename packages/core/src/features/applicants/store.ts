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

/** Someone's latest request to one group. */
export interface Applicant extends JoinRequest {
  id: string
  version: number
  channel: string
  at: number
  isOpen: boolean
  /** When their requests of the last day were screened. */
  screenedAt: number[]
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
        screenedAt: { type: 'json', initial: [] },
      },
      { primary: 'id', indexes: ['channel'] },
    )
  }

  /** Nothing if it is known already, through whichever bot or process. */
  async add(where: Channel, request: JoinRequest): Promise<Applicant | undefined> {
    const { database } = this.ctx
    const at = this.now()
    const channel = channelKey(where)
    const id = storageKey(channel, request.memberId)
    const read = async () => (await database.get('agentdir_applicant', { id }))[0]
    await database.remove('agentdir_applicant', { at: { $lt: at - KEEP_MS } })

    const earlier = await read()
    const screenedAt = earlier?.screenedAt.filter((time) => at - time < Time.day) ?? []
    const fields = { ...request, version: VERSION, channel, at, isOpen: true, screenedAt }
    if (!earlier) {
      const created = database.create('agentdir_applicant', { id, ...fields })
      const isOurs = await createUnlessTaken(created, async () => !!(await read()))
      return isOurs ? { id, ...fields } : undefined
    }
    const isEcho = earlier.selfId !== request.selfId && at - earlier.at < SAME_REQUEST_MS
    if (isEcho || earlier.flag === request.flag) return undefined
    const { matched } = await database.set('agentdir_applicant', { id, flag: earlier.flag }, fields)
    return matched ? { id, ...fields } : undefined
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

  async screenedInLastHour({ channel }: Applicant): Promise<number> {
    const since = this.now() - Time.hour
    const query = { channel, at: { $gt: since } }
    const rows = await this.ctx.database.get('agentdir_applicant', query, ['screenedAt'])
    return rows.flatMap(({ screenedAt }) => screenedAt).filter((time) => time > since).length
  }

  async noteScreening({ id, at, screenedAt }: Applicant): Promise<void> {
    await this.ctx.database.set('agentdir_applicant', { id }, { screenedAt: [...screenedAt, at] })
  }
}
