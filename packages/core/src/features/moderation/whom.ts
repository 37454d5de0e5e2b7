import { head } from '@agentdir/kit'
import { MAX_NAME_CHARS } from '../../kernel/koishi/channel'
import { ToolError } from '../../kernel/util/tool-errors'
import { fold } from '../../kernel/util/words'
import type { Group, Person } from './platforms'

const MAX_CANDIDATES = 8
/** Koishi's element, Discord's own form and OneBot's code. */
const MENTION = /^(?:<at\s[^>]*?\bid=["']?([\w-]+)|<@!?(\d+)>|\[CQ:at,qq=(\d+))/
const ID = /^[\w-]+$/

/**
 * The one member who is meant. An id comes before a name, since anyone can take another's id as
 * their nickname. A part of a name is never enough.
 */
export async function memberNamed(group: Group, written: string): Promise<Person> {
  const text = written.trim()
  const mentioned = MENTION.exec(text)?.slice(1).find(Boolean)
  const name = mentioned ?? text.replace(/^[@＠]/, '').trim()
  if (!name) throw new ToolError('"member" must be an id or a name')
  const byId = ID.test(name) ? await group.member(name) : undefined
  if (byId) return byId

  const alike = mentioned ? [] : await membersLike(group, name)
  const exact = alike.filter(({ names }) => names.some((it) => fold(it).trim() === fold(name)))
  // A list may come from the platform's cache, with the roles of some time ago.
  const only = exact.length === 1 && exact[0] && (await group.member(exact[0].id))
  if (only) return only

  const candidates = exact.length > 1 ? exact : alike
  const fault = exact.length > 1 ? 'several members are called' : 'no member here is'
  const shown = candidates.slice(0, MAX_CANDIDATES).map(describe).join(', ')
  const next = shown ? `Ask who is meant, then give the id: ${shown}` : 'Ask for an @ of them.'
  throw new ToolError(`nothing was done: ${fault} ${JSON.stringify(name)}. ${next}`)
}

/** Those who have the text in one of their names. */
export async function membersLike(group: Group, text: string): Promise<Person[]> {
  const wanted = fold(text)
  const members = await group.members(text)
  return members.filter(({ names }) => names.some((name) => fold(name).includes(wanted)))
}

export function nameOf({ id, names }: Person): string {
  return head(names[0] ?? id, MAX_NAME_CHARS)
}

/** The name is quoted, since its owner chose it. */
export function describe(person: Person): string {
  return `${JSON.stringify(nameOf(person))} (id ${person.id})`
}
