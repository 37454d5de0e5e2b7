// What a message looked like in the chat, beyond the words that the reply policy and tests go by.

import { type Element, h, type Session, type Universal } from 'koishi'
import type { Channel } from '../koishi/channel'
import type { Looks, ReplyRecord, TurnRecord } from './records'

/** Where the bytes of a picture are: with the host for a member's, and in the ledger for a turn's. */
export type PictureRef = { channel: Channel; address: string } | { turnId: string; index: number }

/** By event, since each listener gets a proxy of its own of a session. */
const looks = new WeakMap<Universal.Event, Looks>()

/** `elements` are the host's, which may have looked up names. `pictures` are their addresses there. */
export function noteLooks(session: Session, elements: Element[], pictures: string[]): void {
  const mentions = h
    .select(elements, 'at')
    .flatMap(({ attrs: { id, name } }) => (id && name ? { id, name } : []))
  looks.set(session.event, {
    ...(mentions.length > 0 && { mentions }),
    ...(pictures.length > 0 && { pictures }),
  })
}

export function looksOf(session: Session | undefined): Looks | undefined {
  return session && looks.get(session.event)
}

export function picturesOfMessage(channel: Channel, { pictures = [] }: Looks = {}): PictureRef[] {
  return pictures.map((address) => ({ channel, address }))
}

export function picturesOfReply({ id }: TurnRecord, { images = [] }: ReplyRecord): PictureRef[] {
  return images.map((index) => ({ turnId: id, index }))
}
