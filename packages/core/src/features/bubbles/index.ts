import { setTimeout as sleep } from 'node:timers/promises'
import { SILENCE } from '@agentdir/kit'
import { type Context, type Session, Time } from 'koishi'
import { LRUCache } from 'lru-cache'
import type { Snapshot } from '../../kernel/agents/snapshot'
import type { Kernel } from '../../kernel/kernel'
import { channelKey, channelOf } from '../../kernel/koishi/channel'
import { textOf } from '../../kernel/ledger/transcript'
import type { Outlet } from '../../kernel/reply/shapers'
import type { Turn } from '../../kernel/turn/turn'
import { bubbleOf, cutsOf, fewerCuts, lengthOf } from './cuts'

/** More than these in a row is a flood, however short they are. */
const MAX_BUBBLES = 6
const PAUSE_MS = { least: 300, perLetter: 50, most: 3500 }

const RULES = 'Write as people chat: a few short sentences, and no headings or lists unless asked.'
const BROKE_OFF =
  '[From the system: your last reply broke off, because the member wrote again. ' +
  'They have not seen the rest. Answer them, and add what they still need. ' +
  `Do not repeat yourself. If nothing is left to say, write only ${SILENCE}.]`

/** What a listener says without meaning to interrupt. */
const MURMUR = /^(?:[\P{L}嗯哦噢喔啊哈嘿呵草对好的是hw]|ok|lol|ha|yes|yeah|mm){0,20}$/iu

export function rulesFor({ replies }: Snapshot): string | undefined {
  return replies.bubbles ? RULES : undefined
}

/** Sends the model's text as short messages at a typing pace, for as long as the member listens. */
export function apply(ctx: Context, { steps, turns }: Pick<Kernel, 'steps' | 'turns'>): void {
  /** The turns that are between bubbles, with what makes each break off. */
  const typing = new Map<Turn, AbortController>()
  /** By place and member, since what they wrote may get a turn of its own. */
  const brokenOff = new LRUCache<string, true>({ max: 1000, ttl: Time.minute })
  const keyOf = ({ place, caller }: Turn): string => `${place}:${caller?.id}`
  /** By place and id, the messages that an answer broke off for. */
  const cutIn = new LRUCache<string, true>({ max: 1000 })

  async function deliver(turn: Turn, text: string, outlet: Outlet): Promise<string> {
    const goneOn = new AbortController()
    const signal = AbortSignal.any([turn.signal, goneOn.signal])
    if (outlet.isLive) typing.set(turn, goneOn)
    let sent = 0
    try {
      for (const cut of cutsWithin(text, outlet)) {
        const bubble = bubbleOf(text, sent, cut)
        if (sent > 0 && outlet.isLive) {
          await sleep(pauseBefore(bubble), undefined, { signal }).catch(() => undefined)
          const hasGoneOn = goneOn.signal.aborted || outlet.isOvertaken()
          if (hasGoneOn) brokenOff.set(keyOf(turn), true)
          if (hasGoneOn || turn.stopReason) break
        }
        if (cut === text.length) typing.delete(turn)
        if (!(await outlet.say(bubble))) break
        sent = cut
      }
    } finally {
      typing.delete(turn)
    }
    return sent === text.length ? text : bubbleOf(text, 0, sent)
  }

  steps.shapers.add(ctx, { appliesTo: ({ agent }) => agent.replies.bubbles, deliver })
  turns.hooks.add(ctx, {
    brief: (agent) => ({ rules: rulesFor(agent) }),
    wasCutBy: ({ place }, messageId) => cutIn.has(`${place}:${messageId}`),
    note: async (turn) => (brokenOff.delete(keyOf(turn)) ? BROKE_OFF : undefined),
  })
  // As the message comes in, since the reply policy may take its time.
  ctx.on('attach', (session) => {
    for (const [turn, goneOn] of typing) {
      if (!interrupts(session, turn)) continue
      goneOn.abort()
      // Left unanswered, it would cost the member the rest of what they asked for.
      if (!turn.isUnasked) cutIn.set(`${turn.place}:${session.messageId}`, true)
    }
  })
}

/** No more bubbles than the reply has messages left for, with one to spare for a sticker. */
function cutsWithin(text: string, outlet: Outlet): number[] {
  const all = cutsOf(text)
  const room = outlet.left() - 1
  for (let most = Math.min(MAX_BUBBLES, room, all.length); most > 1; most--) {
    const cuts = fewerCuts(all, most)
    const counts = cuts.map((cut, index) => outlet.count(bubbleOf(text, cuts[index - 1] ?? 0, cut)))
    if (!counts.includes(0) && counts.reduce((sum, count) => sum + count) <= room) return cuts
  }
  return [text.length]
}

function pauseBefore(bubble: string): number {
  return Math.min(PAUSE_MS.least + lengthOf(bubble) * PAUSE_MS.perLetter, PAUSE_MS.most)
}

/** Whether the member who is being answered has said something new, and not to another member. */
function interrupts(session: Session, { caller, channel }: Turn): boolean {
  if (session.userId !== caller?.id || session.response || session.argv?.command) return false
  const { elements = [], selfId } = session
  if (elements.some(({ type, attrs }) => type === 'at' && attrs.id !== selfId)) return false
  const words = textOf(elements.filter(({ type }) => type === 'text'))
  return channelKey(channelOf(session)) === channelKey(channel) && !MURMUR.test(words)
}
