import { ProblemError } from './diagnostics'
import { nearest } from './nearest'

const KEYWORDS = ['everyone', 'admin', 'nobody', 'schedule']
const RESERVED = [...KEYWORDS, 'authority', 'user']
/** What no id holds, but a list in one text or a wildcard does. */
const NOT_IN_AN_ID = /[\s,、*]/

/** Other words for a keyword, which can mean nothing else. */
const SYNONYMS = {
  admin: [
    'admins',
    'administrator',
    'administrators',
    '管理员',
    '管理員',
    '群管理员',
    '群管',
    '管理',
  ],
  everyone: ['all', 'anyone', 'anybody', '所有人', '任何人', '所有成员', '全体成员', '全员'],
  nobody: ['none', 'no-one', '无人', '没有人', '禁止'],
  schedule: ['定时任务'],
}

/** Platforms' ids have digits, and one that follows `user:` or a platform is meant as an id. */
const PLAINLY_AN_ID = /^(?:(?!(?:role|group|guild|level):)[\w-]+:.+|(?=.*\d)[\w-]+)$/i

/** Gives each value the spelling of `Permission.who`. Throws an error that names a bad one. */
export function parseWho(values: readonly string[]): string[] {
  if (values.length === 0) throw new ProblemError({ code: 'who.empty' })
  return [...new Set(values.map(normalize))]
}

/** Whether a value passes for a user's id, but looks like a role or a name, as `owner` does. */
export function isDoubtfulId(value: string): boolean {
  return normalize(value).startsWith('user:') && !PLAINLY_AN_ID.test(tidy(value))
}

function tidy(value: string): string {
  return value.normalize('NFKC').trim()
}

function normalize(value: string): string {
  const text = tidy(value)
  const word = text.toLowerCase()
  if (KEYWORDS.includes(word)) return word
  const [keyword] = Object.entries(SYNONYMS).find(([, words]) => words.includes(word)) ?? []
  if (keyword) return keyword

  const level = /^authority:\s*(\d{1,9})$/.exec(word)?.[1]
  if (level !== undefined) return `authority:${Number(level)}`

  const id = text.replace(/^user:/i, '')
  // A misspelt keyword would otherwise pass for the id of a user who never comes.
  const meant = id === text ? nearest(word.replace(/:.*/, ''), RESERVED) : undefined
  if (meant || NOT_IN_AN_ID.test(id) || id.split(':').includes('')) {
    const suggestion = meant === 'authority' ? 'authority:3' : meant
    throw new ProblemError({ code: 'who.unknown', params: { value }, suggestion })
  }
  return `user:${id}`
}
