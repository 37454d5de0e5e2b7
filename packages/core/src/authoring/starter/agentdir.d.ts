// What a script's `ctx` and the module `agentdir` offer. Only editors read this file.
declare module 'agentdir' {
  import type * as helpers from 'agentdir'

  /** The first parameter of a script's `run`. */
  export type Context = typeof helpers & {
    /** Who asked, as the platform tells it; `null` in a schedule. */
    readonly caller: { id: string; name: string; isAdmin: boolean } | null
    readonly channel: { id: string; platform: string; guildId?: string | null; direct: boolean }
  }

  /** What a command or schedule posts. Nothing means silence. */
  export type Post =
    string | { text?: string; mentions?: string[]; image?: string | { base64: string } } | undefined

  export interface ToolResult {
    name: string
    output: string
    /** Not 0 when the tool failed. */
    exitCode: number
    metadata: Record<string, unknown>
  }

  export interface StateOptions {
    /** Who shares the value; by default, the channel. */
    scope?: 'channel' | 'member' | 'agent'
  }

  export interface Page {
    path?: string
    limit?: number
    cursor?: string
  }

  export interface GrepOptions extends Page {
    glob?: string
    context?: number
    '-i'?: boolean
    output_mode?: 'content' | 'files_with_matches' | 'count' | 'summary'
  }

  /** Calls a tool or script in `allowed_tools`. It rejects when the call is refused. */
  export function tool(name: string, input?: object): Promise<ToolResult>
  export const tools: Record<string, (input?: object) => Promise<ToolResult>>

  /** JSON values that last. Needs "state" in `allowed_tools`. */
  export const state: {
    get<T>(key: string, options?: StateOptions): Promise<T | undefined>
    set(key: string, value: unknown, options?: StateOptions): Promise<void>
    delete(key: string, options?: StateOptions): Promise<void>
    list<T>(prefix?: string, options?: StateOptions): Promise<Record<string, T>>
    increment(key: string, by?: number, options?: StateOptions): Promise<number>
    /** Stores `change(current)`, and runs it again whenever someone else wrote first. */
    update<T>(
      key: string,
      change: (current?: T) => T | Promise<T>,
      options?: StateOptions,
    ): Promise<T>
  }

  export interface DocumentInfo {
    name: string
    kind: string
    revision: number
  }

  /** Text or JSON that people edit too. Needs "document". A stale `revision` throws. */
  export const document: {
    list(): Promise<DocumentInfo[]>
    /** One that does not exist has the revision 0 and no value. */
    read<T>(name: string): Promise<{ revision: number; value?: T }>
    timeline(name: string): Promise<{ revision: number; summary: string; undone: boolean }[]>
    change(name: string, revision: number, value: unknown, summary?: string): Promise<DocumentInfo>
    undo(name: string, revision: number): Promise<DocumentInfo>
    redo(name: string, revision: number): Promise<DocumentInfo>
    discard(name: string, revision: number): Promise<DocumentInfo>
  }

  /** A file with line numbers. */
  export function read(
    path: string,
    options?: { offset?: number; limit?: number; raw?: boolean },
  ): Promise<ToolResult>
  /** A file's text as it is. Needs "read". */
  export function readFile(path: string): Promise<string>
  export function grep(pattern: string, options?: GrepOptions): Promise<string>
  export function glob(pattern: string, options?: Page): Promise<string>
  export function ls(path?: string): Promise<string>
  export function search(
    query: string,
    options?: Page & { mode?: 'grep' | 'glob' | 'bm25' },
  ): Promise<string>
  /** The best passages of `knowledge/`. Needs "search". */
  export function bm25(query: string, options?: { limit?: number }): Promise<string>
  /** Writes under `workspace/`. `null` removes the file. */
  export function write(path: string, content: string | null): Promise<ToolResult>
  export function edit(
    path: string,
    before: string,
    after: string,
    options?: { replace_all?: boolean },
  ): Promise<ToolResult>

  export interface GroupMember {
    id: string
    name: string
    role: 'owner' | 'admin' | 'bot' | 'member'
  }

  export type Applicant = Record<'id' | 'name' | 'question' | 'answer', string>

  /** Needs `moderation {}`, and "group" in `allowed_tools`. `member` is an id or a name. */
  export const group: {
    mute(input: { member: string; duration?: string | number }): Promise<{ member: GroupMember }>
    unmute(input: { member: string }): Promise<{ member: GroupMember }>
    kick(input: { member: string }): Promise<{ member: GroupMember }>
    /** Without `message`: the one that is quoted, or that set off the trigger. */
    recall(input?: { message?: string }): Promise<{ member: GroupMember }>
    members(input?: { query?: string }): Promise<GroupMember[]>
    /** Those who wait to join. */
    requests(): Promise<Applicant[]>
    approve(input: { member: string }): Promise<{ member: Applicant }>
    decline(input: { member: string; reason?: string }): Promise<{ member: Applicant }>
  }

  /** A request to a host that agent.acl declares and the operator has approved. */
  export function http(
    url: string,
    options?: { method?: string; headers?: Record<string, string>; body?: string; json?: unknown },
  ): Promise<{
    status: number
    headers: Record<string, string>
    url: string
    body: string
    mediaType?: string
  }>
  /** Draws a picture and posts it. Needs `draw {}`, and "drawPicture" in `allowed_tools`. */
  export function drawPicture(prompt: string): Promise<void>
  /** What an approved Koishi command said. An object after the arguments holds its options. */
  export function command(name: string, ...args: unknown[]): Promise<string>
}
