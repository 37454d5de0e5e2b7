import { Bot, type Context, type h, MessageEncoder } from 'koishi'

export const PLATFORM = 'bench'
export const SELF_ID = 'bot'
const TEXT_CHANNEL = 0

export interface Message {
  channelId: string
  userId: string
  content: string
}

/** What came of a message. The times are in milliseconds from its dispatch. */
export interface Outcome {
  replies: { text: string; after: number }[]
  finishedAfter: number
}

class Encoder extends MessageEncoder<Context, TimingBot> {
  private text = ''

  async visit({ type, attrs, children }: h) {
    if (type === 'text') this.text += attrs.content
    else await this.render(children)
  }

  async flush() {
    if (this.text) this.results.push({ id: this.bot.record(this.channelId, this.text) })
    this.text = ''
  }
}

/** Times one message at a time in each channel, and keeps nothing once it is answered. */
export class TimingBot extends Bot<Context> {
  static MessageEncoder = Encoder
  /** Replies in a channel where no message was waiting for one. */
  strays = 0
  private lastId = 0
  private readonly open = new Map<string, { reply(text: string): void; finish(): void }>()

  constructor(ctx: Context) {
    super(ctx, {}, PLATFORM)
    this.user = { id: SELF_ID, name: 'Bot' }
    ctx.on('middleware', ({ channelId = '' }) => this.open.get(channelId)?.finish())
  }

  async start() {
    this.online()
  }

  record(channelId: string, text: string): string {
    const waiting = this.open.get(channelId)
    if (waiting) waiting.reply(text)
    else this.strays++
    return String(++this.lastId)
  }

  /** Resolves once every middleware is done with the message. */
  receive({ channelId, userId, content }: Message): Promise<Outcome> {
    const start = performance.now()
    const session = this.session({
      type: 'message',
      user: { id: userId, name: userId },
      channel: { id: channelId, type: TEXT_CHANNEL },
      guild: { id: channelId },
      message: { id: String(++this.lastId) },
    })
    session.content = content

    return new Promise((resolve) => {
      const replies: Outcome['replies'] = []
      this.open.set(channelId, {
        reply: (text) => replies.push({ text, after: performance.now() - start }),
        finish: () => {
          this.open.delete(channelId)
          resolve({ replies, finishedAfter: performance.now() - start })
        },
      })
      this.dispatch(session)
    })
  }
}
