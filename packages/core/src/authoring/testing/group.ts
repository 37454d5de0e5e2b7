import type { OneBotApi, OneBotMember, OneBotMessage } from '../../features/moderation'

/** The members and messages of a test's group, in the form that a OneBot program gives them. */
export class TestGroup implements OneBotApi {
  private readonly members = new Map<string, OneBotMember>()
  private readonly messages = new Map<string, OneBotMessage>()

  admit(id: string, name: string, isAdmin: boolean): void {
    this.members.set(id, { user_id: id, nickname: name, role: isAdmin ? 'admin' : 'member' })
  }

  remove(id: string): void {
    this.members.delete(id)
  }

  keep(id: string, groupId: string | undefined, authorId: string, text: string): void {
    this.messages.set(id, { group_id: groupId, sender: { user_id: authorId }, raw_message: text })
  }

  recall(id: string): void {
    this.messages.delete(id)
  }

  /** The latest message that has these words. */
  find(words: string): { id: string; authorId: string; text: string } | undefined {
    return [...this.messages]
      .map(([id, it]) => ({ id, authorId: String(it.sender.user_id), text: it.raw_message ?? '' }))
      .findLast(({ text }) => text.includes(words))
  }

  async getGroupMemberInfo(_group: string, id: string): Promise<OneBotMember> {
    return this.members.get(id) ?? refuse(`there is no member "${id}"`)
  }

  async getGroupMemberList(): Promise<OneBotMember[]> {
    return [...this.members.values()]
  }

  async getMsg(id: string): Promise<OneBotMessage> {
    return this.messages.get(id) ?? refuse(`there is no message "${id}"`)
  }
}

function refuse(reason: string): never {
  throw Object.assign(new Error(reason), { code: 1200 })
}
