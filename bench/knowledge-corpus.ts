// Seeded text with word frequencies like a language's: a few words everywhere, most of them rare.
const WORDS = 20_000
const CHINESE_CHARACTERS = 3000
const FIRST_CHINESE_CHARACTER = 0x4e00
const SECTIONS = 4
const WORDS_A_SECTION = 60
const SECTIONS_A_MIB = 2545

let seed = 1

function random(): number {
  seed = (seed * 48271) % 0x7fffffff
  return seed / 0x7fffffff
}

/** A rank below `size`, by Zipf's law. */
function zipf(size: number): number {
  return Math.floor(size ** random()) - 1
}

function repeat(count: number, make: () => string): string[] {
  return Array.from({ length: count }, make)
}

function letter(): string {
  return String.fromCharCode('a'.charCodeAt(0) + Math.floor(random() * 26))
}

function character(): string {
  return String.fromCharCode(FIRST_CHINESE_CHARACTER + zipf(CHINESE_CHARACTERS))
}

const english = repeat(WORDS, () => repeat(3 + Math.floor(random() * 7), letter).join(''))
const chinese = repeat(WORDS, () => repeat(2, character).join(''))

/** Even numbers give Chinese, and odd ones English. */
export function generateQuery(number: number, words: number): string {
  const [vocabulary, space, comma] = number % 2 ? [english, ' ', ', '] : [chinese, '', '，']
  return repeat(words, () => vocabulary[zipf(WORDS)] + (random() < 0.15 ? comma : space)).join('')
}

/** Chinese files of 1 MiB each. */
export function generateBooks(count: number): [string, string][] {
  const section = (): string => `## ${generateQuery(0, 3)}\n\n${generateQuery(0, WORDS_A_SECTION)}`
  return Array.from({ length: count }, (_, number) => [
    `${number}.md`,
    repeat(SECTIONS_A_MIB, section).join('\n\n'),
  ])
}

/** File names with their Markdown. */
export function generateDocuments(count: number): [string, string][] {
  return Array.from({ length: count }, (_, number) => {
    const text = (words: number): string => generateQuery(number, words)
    const sections = repeat(SECTIONS, () => `## ${text(3)}\n\n${text(WORDS_A_SECTION)}`)
    return [`${number}.md`, [`# ${text(3)}`, ...sections].join('\n\n')]
  })
}
