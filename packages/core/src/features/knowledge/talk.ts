import { head } from '@agentdir/kit'
import { LRUCache } from 'lru-cache'
import { type Recalls, typedText } from '../../kernel/chat/recalls'
import { type Channel, channelKey } from '../../kernel/koishi/channel'
import type { Turn } from '../../kernel/turn/turn'
import type { OverheardMessage } from '../../kernel/turn/turns'

/** Every key is looked for in all of it, so a flood must not make it long. */
const MAX_TALK_CHARS = 8000
const MAX_CHANNELS = 1000

interface Heard {
  channel: Channel
  messages: OverheardMessage[]
}

/** What members have lately said where an agent with lore serves. It is held in memory only. */
export class RecentTalk {
  private readonly places = new LRUCache<string, Heard>({ max: MAX_CHANNELS })

  constructor(private readonly recalls: Recalls) {}

  add(turn: Turn, { id, text }: OverheardMessage): void {
    const { lore, knowledge } = turn.agent
    if (lore.length === 0 || !text.trim()) return
    const earlier = (this.places.get(turn.place)?.messages ?? []).filter(
      (it) => !id || it.id !== id,
    )
    const messages = [...earlier, { id, text: head(text, MAX_TALK_CHARS) }]
    let chars = 0
    const tooOld = messages.findLastIndex((it) => (chars += it.text.length) > MAX_TALK_CHARS)
    const latest = messages.slice(tooOld + 1).slice(-knowledge.loreMessages)
    this.places.set(turn.place, { channel: turn.channel, messages: latest })
  }

  clear(channel: Channel): void {
    for (const heard of this.places.values())
      if (channelKey(heard.channel) === channelKey(channel)) heard.messages = []
  }

  /** One message a line, as it stands after recalls and edits. */
  before({ place, channel, options }: Turn): string {
    // A schedule with a session of its own does not see the chat.
    const messages = options.task?.session ? [] : (this.places.get(place)?.messages ?? [])
    return messages
      .map(({ id, text }) => {
        const revision = this.recalls.revisions.of(channel, id)
        const current = revision ? typedText(revision.elements ?? []) : text
        return head(current, MAX_TALK_CHARS).replace(/\s+/g, ' ')
      })
      .join('\n')
  }
}
