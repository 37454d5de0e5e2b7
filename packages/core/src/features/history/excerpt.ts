import { estimateTokens, shorten } from '@agentdir/kit'
import type { Said } from './past-chat'

/** A span is divided into this many stretches, which take turns to give a message. */
const STRETCHES = 48
const SHORTENED_CHARS = 160
/** For a line's time and punctuation. */
const TOKENS_A_LINE = 5
const WEIGHED_CHARS = 40
const PAIR_SLOTS = 1 << 18

/**
 * All the messages if they fit. Otherwise some from every stretch of their time, so that a busy
 * hour cannot push out a quiet one, and of each stretch those that say most that is new.
 */
export function excerptOf(messages: Said[], tokens: number): Said[] {
  let room = tokens
  const fits = ({ member, text }: Said): boolean =>
    (room -= TOKENS_A_LINE + estimateTokens(JSON.stringify([member?.name, text]))) >= 0
  if (messages.every(fits)) return messages

  room = tokens
  const stretches = stretchesOf(messages)
  const chosen: Said[] = []
  for (let rank = 0; stretches.some((stretch) => rank < stretch.length) && room > 0; rank++) {
    const round = stretches.flatMap((stretch) => stretch[rank] ?? [])
    // In the first round, each has to make do with its share.
    const chars = Math.min(SHORTENED_CHARS, rank ? Infinity : Math.floor(tokens / round.length))
    chosen.push(...round.map((said) => ({ ...said, text: shorten(said.text, chars) })).filter(fits))
  }
  return chosen.sort((a, b) => a.at - b.at)
}

/** Those that have messages, each with its most telling first. */
function stretchesOf(messages: Said[]): Said[][] {
  const start = messages[0]?.at ?? 0
  const length = ((messages.at(-1)?.at ?? 0) - start + 1) / STRETCHES
  const stretches = Array.from({ length: STRETCHES }, (): Said[] => [])
  for (const said of byNovelty(messages))
    stretches[Math.floor((said.at - start) / length)]?.push(said)
  return stretches.filter((stretch) => stretch.length > 0)
}

/** A message weighs as much as its pairs of characters are rare, in any language. "+1" comes last. */
function byNovelty(messages: Said[]): Said[] {
  const counts = new Uint32Array(PAIR_SLOTS)
  function sumOverPairs({ text }: Said, valueOf: (slot: number) => number): number {
    let sum = 0
    for (let index = Math.min(text.length, WEIGHED_CHARS) - 1; index > 0; index--)
      sum += valueOf((text.charCodeAt(index - 1) * 8191 + text.charCodeAt(index)) % PAIR_SLOTS)
    return sum
  }
  for (const said of messages)
    sumOverPairs(said, (slot) => (counts[slot] = (counts[slot] ?? 0) + 1))
  return messages
    .map((said) => ({ said, weight: sumOverPairs(said, (slot) => 1 / (counts[slot] ?? 1)) }))
    .sort((a, b) => b.weight - a.weight)
    .map(({ said }) => said)
}
