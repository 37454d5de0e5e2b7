export type Action = 'mute' | 'unmute' | 'kick' | 'recall'

export interface Person {
  id: string
  /** What the group sees first, then their other names. */
  names: string[]
  role: 'owner' | 'admin' | 'bot' | 'member'
}

export interface Posted {
  /** As the message has them, without their role in the group. */
  author: Person
  text: string
}

/** One group as its platform has it now. Nothing here is cached, since roles change. */
export interface Group {
  longestMuteMs: number
  /** Nothing for someone who is not in the group. */
  member(id: string): Promise<Person | undefined>
  /** At least those who have exactly this name; without one, all that the platform gives at once. */
  members(name?: string): Promise<Person[]>
  /** Nothing unless the message is in this chat. */
  message(id: string): Promise<Posted | undefined>
  /** Whether the bot may moderate here, as far as can be known without trying. */
  allows(): Promise<boolean>
  /** Whether an error is the platform saying that the bot lacks a right. */
  isDenial(error: unknown): boolean
  /** 0 lifts a mute. */
  mute(id: string, ms: number): Promise<unknown>
}
