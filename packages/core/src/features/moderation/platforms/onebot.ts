import { type Bot, Time } from 'koishi'
import type { Group, Person } from './group'

export interface OneBotMember {
  user_id: number | string
  nickname?: string
  card?: string
  role?: string
  is_robot?: boolean
}

export interface OneBotMessage {
  group_id?: number | string
  sender: OneBotMember
  raw_message?: string
}

/** Koishi's own methods drop `no_cache`, `is_robot` and the group of a message. */
export interface OneBotApi {
  getGroupMemberInfo(group: string, user: string, noCache: boolean): Promise<OneBotMember>
  getGroupMemberList(group: string): Promise<OneBotMember[]>
  getMsg(id: string): Promise<OneBotMessage>
}

/** A QQ group behind a OneBot program. */
export function oneBotGroup(bot: Bot, groupId: string): Group {
  const api: OneBotApi = bot.internal
  const members = async (): Promise<Person[]> =>
    (await api.getGroupMemberList(groupId)).map(personOf)
  return {
    longestMuteMs: 30 * Time.day,
    members,
    async member(id) {
      const found = await api.getGroupMemberInfo(groupId, id, true).catch(nothingIfRefused)
      if (found?.role) return personOf(found)
      // A refusal does not say why, so only the list can tell that they are not here.
      if (!found && !(await members()).some((person) => person.id === id)) return undefined
      throw new Error(`the OneBot program gave no role for ${id}`)
    },

    // An id alone finds a message in any of the bot's chats.
    async message(id) {
      const found = await api.getMsg(id).catch(nothingIfRefused)
      if (!found || String(found.group_id) !== groupId) return undefined
      return { author: personOf(found.sender), text: found.raw_message ?? '' }
    },

    // NapCat reports a kick as done even when QQ has refused it, so this cannot be left to trying.
    async allows() {
      const { role } = await api.getGroupMemberInfo(groupId, bot.selfId, true)
      return role === 'owner' || role === 'admin'
    },
    // The adapter keeps only the code, which is the same for every failure.
    isDenial: () => false,
    mute: (id, ms) => bot.muteGuildMember(groupId, id, ms),
  }
}

function personOf({ user_id, nickname, card, role, is_robot }: OneBotMember): Person {
  const other = is_robot ? 'bot' : 'member'
  return {
    id: String(user_id),
    names: [card, nickname].flatMap((name) => name || []),
    role: role === 'owner' || role === 'admin' ? role : other,
  }
}

/** The program's refusal has a code. A time-out or a lost connection has none. */
function nothingIfRefused(error: { code?: unknown }): undefined {
  if (typeof error.code !== 'number') throw error as Error
  return undefined
}
