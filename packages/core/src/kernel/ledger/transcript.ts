import { imageTypeOf } from '@agentdir/kit'
import { type Element, h, type Session } from 'koishi'
import type { Image } from '../code/images'
import type { Caller } from '../koishi/channel'
import { looksOf } from './looks'
import type { Attachment, ImageRecord, ReplyRecord, TurnRecord } from './records'

const MAX_ENTRIES = 20
/** Each message has a row in the ledger's list. */
const MAX_MESSAGES = 100
/** Images push text out of a ledger of fixed size, so one turn may not take much of it. */
const MAX_IMAGE_BYTES = 1024 * 1024
const MAX_TURN_IMAGE_BYTES = 2 * MAX_IMAGE_BYTES
const MEDIA = new Set(['img', 'image', 'audio', 'video', 'file'])

type Closed = Pick<TurnRecord, 'messages' | 'replies' | 'images'> & { attachments: Attachment[] }

/** What is said and shown in a turn. Until it closes it only takes notes, so no reply waits for it. */
export class Transcript {
  private readonly heard: {
    id?: string
    at?: number
    name: string
    content: Element[]
    session: Session
  }[] = []
  private readonly said: { content: Element[]; byModel: boolean }[] = []
  private readonly images: (ImageRecord & { bytes?: Uint8Array })[] = []
  private room = MAX_TURN_IMAGE_BYTES

  get hasModelSpoken(): boolean {
    return this.said.some(({ byModel }) => byModel)
  }

  get messageCount(): number {
    return this.heard.length
  }

  hear({ caller, session }: { caller?: Caller; session?: Session }, at?: number): void {
    const content = session?.event.message?.elements
    if (!caller || !content || this.heard.length >= MAX_MESSAGES) return
    this.heard.push({ id: session.event.message?.id, at, name: caller.name, content, session })
  }

  /** The model's words, as it wrote them. */
  speak(text: string): void {
    if (this.said.length < MAX_ENTRIES) this.said.push({ content: [h.text(text)], byModel: true })
  }

  /** Of the model's latest words, which may be those of several steps, only some were said. */
  amend(written: string, said: string): void {
    let rest = written
    let place: number | undefined
    for (const [index, { content, byModel }] of [...this.said.entries()].reverse()) {
      if (!byModel) continue
      const words = textOf(content)
      if (!rest.endsWith(words)) break
      rest = rest.slice(0, -words.length).trimEnd()
      this.said.splice((place = index), 1)
    }
    if (said && place !== undefined) {
      this.said.splice(place, 0, { content: [h.text(said)], byModel: true })
    }
  }

  post(content: Element[]): void {
    if (this.said.length < MAX_ENTRIES) this.said.push({ content, byModel: false })
  }

  /** Gives their indexes. Of an image that there is no room for, only type and size are kept. */
  keep(images: Image[]): number[] {
    return images.flatMap(({ bytes, mediaType }) => {
      const size = bytes.length
      // One image comes by again in each call that hands it on, and in the reply.
      const known = this.images.findIndex(
        (it) => it.size === size && Buffer.compare(it.bytes ?? bytes, bytes) === 0,
      )
      if (known >= 0) return known
      if (this.images.length >= MAX_ENTRIES) return []
      const fits = size <= Math.min(MAX_IMAGE_BYTES, this.room)
      if (fits) this.room -= size
      return this.images.push({ mediaType, size, bytes: fits ? bytes : undefined }) - 1
    })
  }

  close(turnId: string): Closed {
    const replies = this.said.map(({ content, byModel }): ReplyRecord => ({
      text: textOf(content),
      byModel,
      images: this.keep(imagesIn(content)),
    }))
    return {
      messages: this.heard.map(({ content, session, ...rest }) => ({
        ...rest,
        text: textOf(content),
        ...looksOf(session),
      })),
      replies,
      images: this.images.map(({ mediaType, size }) => ({ mediaType, size })),
      attachments: this.images.flatMap(({ bytes }, index) =>
        bytes ? { turnId, index, bytes } : [],
      ),
    }
  }
}

/** An element as plain text, in which a mention reads `@id` and a picture `[img]`. */
export function wordsOf({ type, attrs, children }: Element): string {
  if (type === 'text') return attrs.content
  if (type === 'at') return `@${attrs.id ?? attrs.name ?? attrs.role ?? attrs.type}`
  if (MEDIA.has(type)) return `[${type}]`
  if (type === 'quote') return ''
  return children.map(wordsOf).join('') + (['br', 'p', 'message'].includes(type) ? '\n' : '')
}

export function textOf(content: Element[]): string {
  return content.map(wordsOf).join('').trim()
}

function imagesIn(content: Element[]): Image[] {
  return h.select(content, 'img').flatMap(({ attrs }) => {
    const [, base64 = ''] = String(attrs.src).split(';base64,')
    const bytes = Buffer.from(base64, 'base64')
    const mediaType = imageTypeOf(bytes)
    return mediaType ? { bytes, mediaType } : []
  })
}
