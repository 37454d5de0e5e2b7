import { Argv, type Fragment, h, type Next, type Session } from 'koishi'

const QUIET = Symbol('quiet session')

/** A command that asks until it gets an answer would never let go of the thread. */
const MAX_QUESTIONS = 3

/** Components that only choose words. Others, such as `<execute>`, act, and are never run. */
const WORDING = ['i18n', 'i18n:time', 'plural', 'random']
const MEDIA = ['img', 'image', 'audio', 'video', 'file']
const BLOCKS = ['p', 'br', 'message']

export function isQuiet(session: Session | undefined): boolean {
  return session !== undefined && Reflect.get(session, QUIET) === true
}

/** The same person in the same place, but what is said there goes to `hear`, and nobody answers. */
export function quietSession(origin: Session, hear: (elements: h[]) => void): Session {
  async function keep(content: Fragment): Promise<string[]> {
    // The scope that a relative path belongs to is gone once the command has returned.
    const i18n: h.Render<h, never> = (attrs, children) =>
      h('i18n', { ...attrs, path: quiet.resolveScope(attrs.path) }, children)
    hear(h.transform(h.normalize(content), { i18n }))
    return []
  }

  let questions = 0
  async function noAnswer(): Promise<undefined> {
    if (++questions > MAX_QUESTIONS) throw new Error('an agent cannot answer a prompt')
  }

  function execute(content: string | Argv, next?: true | Next): Promise<h[]> {
    const argv = typeof content === 'string' ? Argv.parse(content) : content
    // Koishi would put a wrapper here, in which its own `prompt` hides ours.
    Object.defineProperty(argv, 'session', { get: () => quiet, set: () => {}, enumerable: true })
    return Reflect.get(origin, 'execute', quiet).call(quiet, argv, next)
  }

  // Koishi's own methods bypass `send`, but all of them end at the bot.
  const toChannel =
    (method: 'sendMessage' | 'createMessage') =>
    (channelId: string, content: Fragment, ...rest: []): Promise<unknown> =>
      channelId === origin.channelId
        ? keep(content)
        : origin.bot[method](channelId, content, ...rest)
  const bot = overlay(origin.bot, {
    sendMessage: toChannel('sendMessage'),
    createMessage: toChannel('createMessage'),
  })

  const quiet: Session = overlay(origin, {
    [QUIET]: true,
    bot,
    execute,
    send: keep,
    sendQueued: keep,
    prompt: noAnswer,
    suggest: noAnswer,
    // Read afresh: the message may be minutes old, and commands may run side by side.
    user: undefined,
    channel: undefined,
    guild: undefined,
    scope: undefined,
  })
  return quiet
}

function overlay<T extends object>(base: T, own: object): T {
  return Object.create(base, Object.getOwnPropertyDescriptors(own))
}

/** A message as a reader would see it. */
export async function toText(session: Session, elements: h[]): Promise<string> {
  const parts = await Promise.all(elements.map((element) => elementText(session, element)))
  return parts.join('')
}

async function elementText(session: Session, { type, attrs, children }: h): Promise<string> {
  if (type === 'text') return attrs.content
  if (type === 'at') return `@${attrs.name ?? attrs.id ?? attrs.type}`
  if (MEDIA.includes(type)) {
    const source = String(attrs.src ?? attrs.url)
    return /^https?:/.test(source) ? `[${type}: ${source}]` : `[${type}]`
  }
  if (WORDING.includes(type)) {
    const render = session.app.get(`component:${type}`)
    return toText(session, h.toElementArray(await render(attrs, children, session)))
  }
  const text = await toText(session, children)
  return BLOCKS.includes(type) ? `${text}\n` : text
}
