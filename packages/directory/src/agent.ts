/** An agent directory as it was at one moment. Deeply frozen, and survives JSON. */
export interface Agent {
  /** The folder's name. */
  readonly name: string
  /** The folder's absolute path, with symlinks resolved. */
  readonly path: string
  readonly instructions: string
  /** The name of agent.acl as it is spelt on disk; absent when there is none, or it is empty. */
  readonly settingsFile?: string
  readonly description?: string
  /** As written: `provider:model`, `provider/model` or an alias. */
  readonly model?: string
  /** The model's tool calls in one turn; 0 means none. */
  readonly toolBudget: number
  /** An IANA zone. */
  readonly timezone: string
  /** Patterns of the tools that model-written code may call. Absent: the default set. */
  readonly evalTools?: readonly string[]
  readonly skills: readonly Skill[]
  readonly builtins: readonly Builtin[]
  readonly scripts: readonly Script[]
  readonly schedules: readonly Schedule[]
  readonly events: readonly AgentEvent[]
  /** Absent when the agent keeps no reminders. */
  readonly reminders?: Reminders
  /** Whether the agent keeps notes about members and channels. */
  readonly memory: boolean
  /** Absent when the agent keeps no requests. */
  readonly collaboration?: Collaboration
  readonly mcpServers: readonly McpServer[]
  readonly will: Will
  readonly uses: Uses
  readonly http: readonly HttpHost[]
  /** In the order written. */
  readonly permissions: readonly Permission[]
  readonly budget: Budget
  /** Every file that the model may read, sorted by path. */
  readonly files: readonly AgentFile[]
  /** The schedules that match a time. It only asks: the same time gives the same answer again. */
  due(now: Date | number): DueSchedule[]
}

export interface DueSchedule {
  readonly name: string
  /** Such as `schedule:daily-review`. */
  readonly sessionKey: string
  readonly prompt?: string
  readonly script?: string
}

/** Paths in an Agent are relative to its folder and use `/`. */
export interface AgentFile {
  readonly path: string
  readonly size: number
}

export interface Skill {
  readonly name: string
  readonly description: string
  readonly body: string
  readonly file: string
  /** The skill's own folder; absent for a skill that is a single file. */
  readonly folder?: string
  /** False with `disable-model-invocation`: the skill stays out of the catalogue. */
  readonly listed: boolean
}

export interface Builtin {
  /** Its path below builtins/, without the extension. */
  readonly name: string
  readonly file: string
  /** As written; TypeScript is not yet compiled. */
  readonly source: string
}

export interface Script {
  readonly name: string
  readonly description: string
  readonly file: string
  readonly source: string
  /** Whether it imports, exports or awaits at its top level. Other scripts run in sloppy mode. */
  readonly isModule: boolean
  /** Tool names, in which `*` stands for any text. */
  readonly allowedTools: readonly string[]
  /** In the order written. Absent when the script declares none, and then takes any. */
  readonly inputs?: readonly ScriptInput[]
  /** The chat command that runs it. */
  readonly command?: string
}

export interface ScriptInput {
  readonly name: string
  readonly type: 'string' | 'number' | 'integer' | 'boolean' | 'array' | 'object'
  readonly description?: string
  /** True unless the input has a default or says `required = false`. */
  readonly required: boolean
  readonly default?: unknown
  readonly enum?: readonly (string | number)[]
}

export interface Schedule {
  readonly name: string
  /** Five fields, or six with seconds first, spelt so that croner reads it as A3S would. */
  readonly cron: string
  readonly timezone: string
  readonly missed: 'skip' | 'once'
  /** What a run sees: its own earlier runs, or the channel's chat. */
  readonly context: 'schedule' | 'channel'
  /** Ids, each with or without `<platform>:`. Absent: wherever the agent serves. */
  readonly channels?: readonly string[]
  /** Whether it also runs in the direct chats that a wildcard binding covers. */
  readonly direct: boolean
  /** The prompt's text. A schedule has either this or `script`. */
  readonly prompt?: string
  readonly script?: string
}

export interface AgentEvent extends Pick<Schedule, 'channels' | 'prompt' | 'script'> {
  readonly name: 'member-joined' | 'member-left' | 'poke'
  /** How long to wait for more of the same, which then share the run. */
  readonly gatherMs: number
}

/** How many reminders may be waiting in one channel. */
export interface Reminders {
  readonly perMember: number
  readonly perChannel: number
}

export interface Collaboration {
  /** How many requests may be open in one channel. */
  readonly perMember: number
  readonly perChannel: number
  /** How long a turn waits for people before it ends. */
  readonly idleMs: number
  /** After how long one wait gives the model a time-out. Absent: it lasts the idle time. */
  readonly waitMs?: number
}

/** Text, or `env("NAME")`, which loading never resolves. */
export type Setting = string | { readonly env: string }

/** A `stdio` server runs in the agent's folder. */
export type McpServer = {
  readonly name: string
  readonly toolTimeoutSeconds: number
  /** Patterns of the server's own tool names, to offer to the model too. Absent when none. */
  readonly direct?: readonly string[]
} & (
  | {
      readonly transport: 'stdio'
      readonly command: Setting
      readonly args: readonly Setting[]
      readonly env: Readonly<Record<string, Setting>>
    }
  | {
      readonly transport: 'sse' | 'streamable-http'
      readonly url: Setting
      readonly headers: Readonly<Record<string, Setting>>
    }
)

/** What the agent asks to reach in the bot. None of it works until the operator approves. */
export interface Uses {
  /** Names of bridges, in which `*` stands for any text. */
  readonly bridges: readonly string[]
  /** Names of Koishi commands. */
  readonly commands: readonly string[]
}

export interface HttpHost {
  /** Lower case and punycode, as `URL` writes it, with a port only if one was given. */
  readonly host: string
  readonly headers: Readonly<Record<string, Setting>>
}

export interface Permission {
  /** A pattern of tool or script names. */
  readonly tool: string
  /**
   * Any one suffices: `everyone`, `admin`, `nobody`, `schedule`, `authority:<n>`, or a user as
   * `user:<id>` or `user:<platform>:<id>`.
   */
  readonly who: readonly string[]
  /** With `caller`, the one who asked confirms their own call. */
  readonly confirm: boolean | 'caller'
}

/** Tokens a day. An absent cap is the operator's. */
export interface Budget {
  readonly agent?: number
  readonly channel?: number
  readonly member?: number
}

export interface Will {
  /** What members call the agent. Defaults to none: a folder's name is often a common word. */
  readonly names: readonly string[]
  readonly keywords: readonly string[]
  /** For how long the person just answered need not address the agent again. Default 0. */
  readonly followUpMs: number
  /** Default 0. */
  readonly cooldownMs: number
  /** Of unaddressed turns. Default 20. */
  readonly maxPerHour: number
  /** Minutes after midnight in the agent's zone; `to` may be less than `from`. */
  readonly quietHours?: { readonly from: number; readonly to: number }
  /** From 0, the default, to 1: how readily it joins talk that is not about it. */
  readonly ambient: number
}
