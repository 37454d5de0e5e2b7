import { head } from '@agentdir/kit'
import { type Element, h, type Session } from 'koishi'
import { LRUCache } from 'lru-cache'
import { type Recalls, typedText } from '../../kernel/chat/recalls'
import { type Channel, channelKey } from '../../kernel/koishi/channel'
import { speakersOf } from '../../kernel/turn/speakers'
import type { Turn } from '../../kernel/turn/turn'
import { fold, standsIn } from '../../kernel/util/words'
import type { Member, Notes } from './notes'

const MAX_CHANNELS = 1000
const MAX_MESSAGES = 4
const MAX_MESSAGE_CHARS = 500
const MAX_SPEAKERS = 100
/** A single character would be found in every other message. */
const MIN_NAME_CHARS = 2

interface Said {
  id?: string
  text: string
  /** The ids of those whom it mentions or quotes. */
  mentions: string[]
}

interface Heard {
  channel: Channel
  said: Said[]
  speakers: Member[]
}

/** What is being said, and of whom, where an agent keeps notes. It is held in memory only. */
export class Talk {
  private readonly places = new LRUCache<string, Heard>({ max: MAX_CHANNELS })

  constructor(
    private readonly notes: Notes,
    private readonly recalls: Recalls,
  ) {}

  hear({ agent, place, channel, caller, session }: Turn): void {
    if (!agent.memory || !caller || !session) return
    const { said = [], speakers = [] } = this.places.get(place) ?? {}
    const others = speakers.filter(({ id }) => id !== caller.id)
    this.places.set(place, {
      channel,
      said: [saidIn(session), ...said].slice(0, MAX_MESSAGES),
      speakers: [{ id: caller.id, name: caller.name }, ...others].slice(0, MAX_SPEAKERS),
    })
  }

  clear(channel: Channel): void {
    for (const heard of this.places.values())
      if (channelKey(heard.channel) === channelKey(channel)) heard.said = []
  }

  /** What the turn answers, then what was said around it. */
  topics(turn: Turn): string[] {
    return [askedIn(turn), this.around(turn)].map((all) => all.map(({ text }) => text).join('\n'))
  }

  /**
   * Those whose notes may be read here. Anyone can type a stranger's id, so a member must have
   * spoken in this channel lately, or have a note from it.
   */
  async present(turn: Turn): Promise<Member[]> {
    if (turn.channel.direct) return speakersOf(turn)
    const lately = this.places.get(turn.place)?.speakers ?? []
    return [...speakersOf(turn), ...lately, ...(await this.notes.members(turn))]
  }

  /** Those who are spoken of, by mention, quote or name, and are not speaking. The latest come first. */
  async mentioned(turn: Turn): Promise<Member[]> {
    const present = await this.present(turn)
    const names = present
      .filter(({ name }) => name.length >= MIN_NAME_CHARS)
      .map(({ id, name }) => ({ id, name: fold(name) }))
    const ids = [...askedIn(turn), ...this.around(turn)].flatMap(({ text, mentions }) => {
      const folded = fold(text)
      return [
        ...mentions,
        ...names.filter(({ name }) => standsIn(folded, name)).map(({ id }) => id),
      ]
    })
    return [...new Set(ids)]
      .filter((id) => !speakersOf(turn).some((speaker) => speaker.id === id))
      .flatMap((id) => present.find((member) => member.id === id) ?? [])
  }

  /** As it stands after recalls and edits. */
  private around({ place, channel, options }: Turn): Said[] {
    // A schedule with a session of its own does not see the chat.
    const said = options.task?.session ? [] : (this.places.get(place)?.said ?? [])
    return said.map((it) => {
      const revision = this.recalls.revisions.of(channel, it.id)
      return revision ? saidWith(revision.elements ?? []) : it
    })
  }
}

function askedIn({ session, options }: Turn): Said[] {
  return [session, ...(options.later ?? [])].flatMap((it) => (it ? saidIn(it) : []))
}

function saidIn({ event }: Session): Said {
  const { id, elements = [], quote } = event.message ?? {}
  return { id, ...saidWith(elements, quote) }
}

function saidWith(elements: Element[], quote?: Session['quote']): Said {
  const mentions = h.select(elements, 'at').map(({ attrs }) => attrs.id)
  return {
    text: head(typedText([...elements, ...(quote?.elements ?? [])]), MAX_MESSAGE_CHARS),
    mentions: [...mentions, quote?.user?.id].flatMap((id) => (id ? String(id) : [])),
  }
}
