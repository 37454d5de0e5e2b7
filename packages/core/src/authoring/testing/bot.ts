import { randomUUID } from 'node:crypto'
import type { AgentEvent } from '@agentdir/directory'
import { Bot, type Context, h, MessageEncoder, type Session, type Universal } from 'koishi'
import { type Caller, type Channel, DIRECT } from '../../kernel/koishi/channel'
import { wordsOf } from '../../kernel/ledger/transcript'
import { TestGroup } from './group'

export const PLATFORM = 'test'
export const BOT_ID = 'bot'
const MENTION = /^@bot(?![\w-])\s*/

export const NOTICE_TYPES: Record<AgentEvent['name'], string> = {
  'member-joined': 'guild-member-added',
  'member-left': 'guild-member-removed',
  poke: 'notice',
  'join-request': 'guild-member-request',
}

class Encoder extends MessageEncoder {
  private words: string[] = []

  async visit(element: h): Promise<void> {
    const { type, attrs } = element
    this.words.push(type === 'file' && attrs.title ? `[file ${attrs.title}]` : wordsOf(element))
  }

  async flush(): Promise<void> {
    const text = this.words.splice(0).join('').trim()
    if (!text) return
    const id = randomUUID()
    if (this.bot instanceof TestBot) {
      this.bot.internal.keep(id, this.channelId, BOT_ID, text)
      this.bot.onSend(text)
    }
    this.results.push({ id })
  }
}

/** The chat platform that a test's conversation takes place on. */
export class TestBot extends Bot {
  static override MessageEncoder = Encoder
  override internal = new TestGroup()
  onSend: (text: string) => void = () => undefined
  onJoinAnswer: (outcome: 'approved' | 'declined') => void = () => undefined

  constructor(private readonly app: Context) {
    // Under `strict`, Koishi's typings do not let its context stand for the one it extends.
    super(app as unknown as Bot['ctx'], {}, PLATFORM)
    this.user = { id: BOT_ID, name: BOT_ID }
  }

  override async start(): Promise<void> {
    this.online()
  }

  override async muteGuildMember(): Promise<void> {
    // The test's next step may still speak as that member.
  }

  override async kickGuildMember(_guildId: string, id: string): Promise<void> {
    this.internal.remove(id)
  }

  override async deleteMessage(_channelId: string, id: string): Promise<void> {
    this.internal.recall(id)
  }

  /** A message that has not been sent yet. A leading `@bot` becomes a mention. */
  compose(channel: Channel, { id, name, isAdmin }: Caller, text: string, at: number): Session {
    const messageId = randomUUID()
    this.internal.keep(messageId, channel.guildId, id, text)
    const session = this.session({
      type: 'message',
      timestamp: at,
      user: { id, name },
      member: { roles: isAdmin ? [{ id: 'admin' }] : [] } as Session['event']['member'],
      message: { id: messageId },
    })
    session.channelId = channel.channelId
    session.isDirect = channel.direct
    if (channel.guildId) session.guildId = channel.guildId
    session.content = h.escape(text).replace(MENTION, `${h.at(BOT_ID)} `)
    return session as unknown as Session
  }

  /** Tells Koishi of an event, in the form that OneBot's adapter gives it. */
  announce(
    name: AgentEvent['name'],
    channel: Channel,
    { id, name: nick }: Caller,
    answer = '',
  ): void {
    const session = this.session({ type: NOTICE_TYPES[name], user: { id, name: nick } })
    session.channelId = channel.channelId
    if (channel.guildId) session.guildId = channel.guildId
    if (name === 'poke') Object.assign(session, { subtype: 'poke', targetId: BOT_ID })
    if (name === 'join-request') {
      session.messageId = randomUUID()
      session.setInternal('onebot', { comment: answer })
    }
    this.dispatch(session)
  }

  override async handleGuildMemberRequest(_flag: string, approve: boolean): Promise<void> {
    this.onJoinAnswer(approve ? 'approved' : 'declined')
  }

  override async createDirectChannel(userId: string): Promise<Universal.Channel> {
    return { id: `private:${userId}`, type: DIRECT }
  }

  /** Resolves when Koishi has dealt with the message. */
  receive(session: Session): Promise<void> {
    return new Promise((resolve) => {
      const stopListening = this.app.on('middleware', ({ id }) => {
        if (id !== session.id) return
        stopListening()
        resolve()
      })
      this.dispatch(session as never)
    })
  }
}
