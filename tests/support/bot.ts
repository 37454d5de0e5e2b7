import { Bot, type Context, h, MessageEncoder, Universal } from 'koishi'

export interface Sent {
  id: string
  channelId: string
  /** The message as Koishi markup, in which text is escaped. */
  content: string
  /** Its text elements alone. */
  text: string
  elements: h[]
}

export interface Incoming {
  /** Koishi markup. */
  content: string
  userId?: string
  name?: string
  /** A group. Without one, the message is direct, in the channel `private:<userId>`. */
  channelId?: string
  guildId?: string
  messageId?: string
  /** Further fields of the session's event, such as `member`. */
  event?: Partial<Universal.Event>
  quote?: Universal.Message
}

let lastId = 0

class RecordingEncoder extends MessageEncoder<Context, TestBot> {
  private elements: h[] = []

  async visit(element: h) {
    if (element.type === 'template') return this.render(element.children)
    if (element.type !== 'message') return void this.elements.push(element)
    await this.flush()
    await this.render(element.children, true)
  }

  async flush() {
    const elements = this.elements.splice(0)
    if (elements.length === 0) return
    if (this.bot.failure) throw this.bot.failure
    const id = `sent-${++lastId}`
    const text = h.select(elements, 'text').map((element) => element.attrs.content)
    const content = elements.join('')
    this.bot.sent.push({ id, channelId: this.channelId, content, text: text.join(''), elements })
    this.results.push({ id })
    // As real adapters do.
    const session = this.bot.session({ channel: this.session.event.channel, message: { id } })
    session.app.emit(session, 'send', session)
  }
}

/** A bot that records all it sends, which Koishi's mock client does only for direct replies. */
export class TestBot extends Bot<Context> {
  static MessageEncoder = RecordingEncoder
  sent: Sent[] = []
  /** While set, sending throws this. */
  failure?: Error

  constructor(ctx: Context, config: { platform?: string; selfId?: string } = {}) {
    super(ctx, config, config.platform ?? 'test')
    this.user = { id: config.selfId ?? 'bot', name: 'Bot' }
  }

  async start() {
    this.online()
  }

  async stop() {}

  async createDirectChannel(userId: string) {
    return { id: `private:${userId}`, type: Universal.Channel.Type.DIRECT }
  }

  /** Hands Koishi a message, and resolves once every middleware is done with it. */
  receive(message: Incoming) {
    const { content, userId = 'alice', name = userId, channelId, guildId = channelId } = message
    const { TEXT, DIRECT } = Universal.Channel.Type
    const session = this.session({
      type: 'message',
      user: { id: userId, name },
      channel: channelId
        ? { id: channelId, type: TEXT }
        : { id: `private:${userId}`, type: DIRECT },
      guild: guildId ? { id: guildId } : undefined,
      message: { id: message.messageId ?? `received-${++lastId}` },
      ...message.event,
    })
    session.content = content
    session.quote ??= message.quote

    return new Promise<void>((resolve) => {
      const stopListening = this.ctx.root.on('middleware', (finished) => {
        if (finished.id !== session.id) return
        stopListening()
        resolve()
      })
      this.dispatch(session)
    })
  }
}
