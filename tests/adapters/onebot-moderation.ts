/*
 * A OneBot program's actions on a group's members, after NapNeko/NapCatQQ, packages/napcat-onebot/action:
 * group/SetGroupBan.ts, SetGroupKick.ts and GetGroupMemberInfo.ts, and msg/DeleteMsg.ts.
 */
const refusal = (message: string) => ({ status: 'failed', retcode: 1200, data: null, message })
const RANKS = { member: 0, admin: 1, owner: 2 }
const BOT_ID = 20002

export function moderationOf(people: { user_id: number }[]) {
  const state = {
    members: [
      ...people.map((person) => ({ role: 'member', ...person })),
      { user_id: BOT_ID, nickname: 'Bot', card: '', role: 'admin' },
    ] as { user_id: number; role: string; [more: string]: unknown }[],
    /** Who wrote a message, and in which group, by id. */
    posts: {} as Record<string, { user_id: number; group_id: number }>,
    /** What has really happened in the group, such as `['ban', 10003, 600]`. */
    moderated: [] as unknown[][],
  }
  const memberOf = (id: unknown) => state.members.find(({ user_id }) => user_id === Number(id))
  const outranks = (id: unknown) =>
    RANKS[memberOf(BOT_ID).role] > RANKS[memberOf(id)?.role ?? 'member']
  const done = (...what: unknown[]) => (state.moderated.push(what), { data: null })

  const actions = {
    get_group_member_info({ group_id, user_id }) {
      const data = memberOf(user_id)
      return data ? { data } : refusal(`群(${group_id})成员${user_id}不存在`)
    },
    get_group_member_list: () => ({ data: state.members }),
    set_group_ban({ group_id, user_id, duration }) {
      if (!group_id || !Number.isInteger(duration)) return refusal('bad parameters')
      if (!memberOf(user_id)) return refusal('user not in group')
      if (memberOf(user_id).role === 'owner') return refusal('cannot ban owner')
      return outranks(user_id) ? done('ban', user_id, duration) : refusal('ERR_NOT_GROUP_ADMIN')
    },
    // NapCat does not look at QQ's answer, so a kick that QQ refuses is reported as done.
    set_group_kick({ group_id, user_id, reject_add_request }) {
      if (!group_id || !Number(user_id)) return refusal('get Uid Error')
      if (!memberOf(user_id) || !outranks(user_id)) return { data: null }
      state.members.splice(state.members.indexOf(memberOf(user_id)), 1)
      return done('kick', user_id, reject_add_request)
    },
    delete_msg({ message_id }) {
      const author = state.posts[message_id]?.user_id
      if (author !== BOT_ID && !(author && outranks(author))) return refusal('Recall failed')
      delete state.posts[message_id]
      return done('recall', message_id)
    },
  }
  return { state, actions, memberOf }
}
