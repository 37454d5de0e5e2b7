import type { SchemaObject } from 'ajv'
import type { Caller } from '../koishi/channel'
import { ToolError } from '../util/tool-errors'
import type { Turn } from './turn'

/** The input by which the model says whom it means. */
export const MEMBER_INPUT: SchemaObject = {
  type: 'string',
  description: 'An id; only needed when several members are speaking',
}

/** Whoever started a turn, then those who joined it. */
export function speakersOf({ caller, joiners }: Turn): Caller[] {
  return caller ? [caller, ...joiners] : joiners
}

/** The member whom the model means. It can choose only among those who are speaking. */
export function speakerNamed(turn: Turn, id: string | undefined): Caller {
  const speakers = speakersOf(turn)
  const [first] = speakers
  if (!first) throw new ToolError('no member is speaking now, so this cannot be done for one')
  if (id === undefined && speakers.length === 1) return first

  const named =
    speakers.find((speaker) => speaker.id === id) ?? speakers.find(({ name }) => name === id)
  if (named) return named
  const choices = speakers.map(({ id, name }) => `${id} (${JSON.stringify(name)})`).join(', ')
  throw new ToolError(`this works only for a member who is speaking. "member" may be: ${choices}`)
}
