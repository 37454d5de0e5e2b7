import type { Context } from 'koishi'
import type { KnownChannels } from '../../kernel/bindings/known'
import { type Channel, placeOf } from '../../kernel/koishi/channel'
import type { MembersReminders, Reminder } from '../reminders'
import type { StateKey, StateStore } from '../state'
import { directChatsWith, type OldNotes } from './first-release'
import { type NoteRow, type NoteStore, subjectOf } from './store'

export interface KeptParts {
  ctx: Context
  known: KnownChannels
  store: NoteStore
  old: OldNotes
  state: StateStore
  reminders: MembersReminders
}

/** What the database holds under one member's id, for every agent and channel. */
export interface Kept {
  notes: NoteRow[]
  reminders: Reminder[]
  state: StateKey[]
}

/** `here` gives the member's platform. */
export async function keptAbout(parts: KeptParts, here: Channel, memberId: string): Promise<Kept> {
  await parts.old.adoptAll(memberId)
  return {
    notes: await parts.store.find({ subject: subjectOf(here, memberId) }),
    reminders: await parts.reminders.of(here.platform, memberId),
    state: await stateOf(parts, here, memberId),
  }
}

export async function eraseKept({ store, reminders, state }: KeptParts, kept: Kept): Promise<void> {
  await store.remove(kept.notes)
  for (const reminder of kept.reminders) await reminders.remove(reminder)
  for (const { key, ...space } of kept.state) await state.delete(space, key)
}

/** State does not name its platform, and on another one the same id is another person's. */
async function stateOf(
  { ctx, known, state }: KeptParts,
  { platform }: Channel,
  memberId: string,
): Promise<StateKey[]> {
  const keys = (await state.keysWhere({ member: memberId })).filter((it) => it.member === memberId)
  if (keys.length === 0) return []
  const channels = [
    ...(await known.all()).map((it) => it.channel),
    ...directChatsWith(ctx, memberId),
  ]
  const foreign = channels.filter((channel) => channel.platform !== platform)
  const agents = [...new Set(keys.map(({ agent }) => agent))]
  const places = new Set(agents.flatMap((agent) => foreign.map((it) => placeOf(agent, it))))
  return keys.filter(({ place }) => !places.has(place))
}
