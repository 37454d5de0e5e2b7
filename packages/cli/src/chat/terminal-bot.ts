import { randomUUID } from 'node:crypto'
import { stripVTControlCharacters } from 'node:util'
import { Bot, type Context, h, MessageEncoder } from 'koishi'

export const PLATFORM = 'terminal'
const USER = { id: 'user', name: 'User' }
const MEDIA = new Set(['img', 'image', 'audio', 'video', 'file'])
const BLOCKS = new Set(['p', 'message'])

function toPlainText({ type, attrs, children }: h): string {
  if (type === 'text') return attrs.content
  if (type === 'br') return '\n'
  if (type === 'at') return `@${attrs.name ?? attrs.id ?? attrs.type}`
  if (type === 'quote') return ''
  if (MEDIA.has(type)) return `[${type}]`
  const inner = children.map(toPlainText).join('')
  return BLOCKS.has(type) ? `${inner}\n` : inner
}

class TerminalEncoder extends MessageEncoder {
  private pending = ''

  async visit(element: h): Promise<void> {
    this.pending += toPlainText(element)
  }

  async flush(): Promise<void> {
    // A reply is text: it must not move the cursor or retitle the window.
    const reply = stripVTControlCharacters(this.pending).trimEnd()
    this.pending = ''
    if (reply === '') return
    console.log(reply)
    this.results.push({ id: randomUUID() })
  }
}

/** A chat platform with one direct conversation, whose replies go to standard output. */
export class TerminalBot extends Bot {
  static override MessageEncoder = TerminalEncoder
  private readonly unanswered = new Set<number>()

  constructor(private readonly app: Context) {
    // Under `strict`, Koishi's typings do not let its context stand for the one it extends.
    super(app as unknown as Bot['ctx'], {}, PLATFORM)
    this.user = { id: 'agentdir', name: 'agentdir' }
  }

  override async start(): Promise<void> {
    this.online()
  }

  override async stop(): Promise<void> {
    this.offline()
  }

  /** Hands Koishi a line from the user, and resolves once all is answered or the agent waits for them. */
  receive(line: string): Promise<void> {
    const session = this.session({
      type: 'message',
      user: USER,
      message: { id: randomUUID() },
    })
    session.channelId = `private:${USER.id}`
    session.isDirect = true
    session.content = h.escape(line)

    this.unanswered.add(session.id)
    return new Promise((resolve) => {
      const listeners = [
        this.app.on('agentdir/confirmation-opened', finish),
        this.app.on('agentdir/waiting', finish),
        this.app.on('middleware', ({ id }) => {
          this.unanswered.delete(id)
          if (this.unanswered.size === 0) finish()
        }),
      ]
      function finish(): void {
        for (const stopListening of listeners) stopListening()
        resolve()
      }
      this.dispatch(session)
    })
  }
}
