import type { Sticker } from '@agentdir/directory'
import { head } from '@agentdir/kit'
import { createRanking, type Ranking } from '../../kernel/util/ranking'
import { fold } from '../../kernel/util/words'

/** The model is shown so many names, and so much of each, however many there are. */
const SHOWN = { names: 12, characters: 16 }
const CANDIDATES = 8
const MAX_WISH_CHARACTERS = 100

const rankings = new WeakMap<readonly Sticker[], Ranking<Sticker>>()

const textOf = ({ name, description = '' }: Sticker): string => fold(`${name} ${description}`)
const wordsOf = (text: string): string[] => text.match(/\p{L}+/gu) ?? []

/** What the model is told of the stickers. */
export function describeStickers(stickers: readonly Sticker[]): string {
  // A name such as 0012 or IMG_0012 tells it nothing.
  const labels = stickers.map(({ name, description }) => (/\d\d/.test(name) && description) || name)
  const names = [...new Set(labels.map((label) => head(label, SHOWN.characters)))]
  const stride = Math.ceil(names.length / SHOWN.names)
  const shown = names.filter((_, index) => index % stride === 0).join(', ')
  const choice = stride > 1 ? `Name one, or a mood, for the nearest of many such as` : 'You have'
  return `Now and then, add one sticker to a message by writing [sticker: name]. ${choice}: ${shown}.`
}

/** The sticker of that name, or else the one whose name and description come nearest. */
export async function pickSticker(
  stickers: readonly Sticker[],
  asked: string,
): Promise<Sticker | undefined> {
  const wish = fold(head(asked, MAX_WISH_CHARACTERS)).replace(/\.(?:png|jpe?g|gif|webp)$/, '')
  const named = stickers.filter(({ name }) => fold(name) === wish)
  if (named.length > 0) return named[Math.floor(Math.random() * named.length)]

  let ranking = rankings.get(stickers)
  if (!ranking) {
    ranking = await createRanking(textOf)
    for (const sticker of stickers) ranking.add(sticker)
    rankings.set(stickers, ranking)
  }
  return ranking.best(wish, CANDIDATES).find((sticker) => sharesWord(wish, textOf(sticker)))
}

/** The ranking also counts one Chinese character in common, but 开车 is not 开心. */
function sharesWord(wish: string, text: string): boolean {
  if (!/\p{sc=Han}/u.test(wish)) return true
  const pairs = [...wish.matchAll(/(?=(\p{sc=Han}{2}))/gu)].map(([, pair = '']) => pair)
  return (
    [...wordsOf(wish), ...pairs].some((part) => text.includes(part)) ||
    wordsOf(text).some((word) => wish.includes(word))
  )
}
