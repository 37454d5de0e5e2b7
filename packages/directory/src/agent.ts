import type { AclValue } from './acl/syntax'
import type { Settings } from './blocks'
import type { Builtin } from './builtins'
import type { AgentFile } from './folder/scan'
import type { Lore } from './lore/entry'
import type { Skill } from './skills'
import type { Sticker } from './stickers'

/** An agent directory as it was at one moment. Deeply frozen, and survives JSON. */
export interface Agent extends Settings {
  /** The folder's name. */
  readonly name: string
  /** The folder's absolute path, with symlinks resolved. */
  readonly path: string
  readonly instructions: string
  /** The name of agent.acl as it is spelt on disk; absent when there is none, or it is empty. */
  readonly settingsFile?: string
  /** @internal The blocks that a channel can override, as agent.acl has them. */
  readonly written?: Readonly<
    Partial<Record<'will' | 'replies', Readonly<Record<string, AclValue>>>>
  >
  /** Set on the agent as one channel has it. The other fields then say what holds there. */
  readonly overrides?: Overrides
  readonly skills: readonly Skill[]
  readonly builtins: readonly Builtin[]
  /** Absent when it has none. */
  readonly stickers?: readonly Sticker[]
  readonly lore: readonly Lore[]
  /** Every file that the model may read, sorted by path. */
  readonly files: readonly AgentFile[]
  /** The schedules that match a time. It only asks: the same time gives the same answer again. */
  due(now: Date | number): DueSchedule[]
}

/** What holds for an agent in some channels, in place of what its folder says. */
export interface Overrides {
  model?: string
  /** Attributes by their names in agent.acl. `null` brings one back to its default. */
  will?: Record<string, unknown>
  replies?: Record<string, unknown>
  /** Added to the instructions. */
  note?: string
}

export interface DueSchedule {
  readonly name: string
  /** Such as `schedule:daily-review`. */
  readonly sessionKey: string
  readonly prompt?: string
  readonly script?: string
}
