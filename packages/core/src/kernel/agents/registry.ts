import { existsSync } from 'node:fs'
import { mkdir } from 'node:fs/promises'
import { join } from 'node:path'
import { isDeepStrictEqual } from 'node:util'
import { type Diagnostic, formatDiagnostic, LIMITS, localize } from '@agentdir/directory'
import type { Sandbox } from '@agentdir/sandbox'
import type { Log } from '../koishi/log'
import { refusal } from '../locales'
import { KeyedLock } from '../util/keyed-lock'
import { COMMAND_TAKEN, loadSnapshot, takenCommands } from './check'
import { type AgentFolder, findFolders, type Watch, watchFolder } from './folders'
import type { Identities } from './identities'
import type { Snapshot } from './snapshot'

/** One folder under the root. */
export interface AgentEntry {
  name: string
  /** The last version that loaded; absent while none has. */
  snapshot?: Snapshot
  /** What the latest load found. */
  diagnostics: Diagnostic[]
  /** Whether the latest load was refused, so that `snapshot`, if there is one, is older. */
  refused: boolean
}

export interface RegistryOptions {
  root: string
  ids: Identities
  /** When not empty, the only folders to load. */
  only: string[]
  poll: boolean
  sandbox: Sandbox
  /** Whether Koishi has a command of this name. */
  isTaken(command: string): boolean
  /** `entry` is absent when the folder has gone, and `before` when it is new. */
  onChange(name: string, entry?: AgentEntry, before?: AgentEntry): void
  onError(error: unknown): void
}

/** The key under which the root itself is locked and watched. No folder has this name. */
const ROOT = ''

/** The agents under the root, each at its last good version, kept up with the files. */
export class Registry {
  private readonly entries = new Map<string, AgentEntry>()
  private readonly folders = new Map<string, AgentFolder>()
  private readonly findings = new Map<string, Diagnostic[]>()
  private readonly watches = new Map<string, Watch>()
  private readonly locks = new KeyedLock()
  private closed = false

  constructor(private readonly options: RegistryOptions) {}

  /** The folder that holds the agents. */
  get root(): string {
    return this.options.root
  }

  get ids(): Identities {
    return this.options.ids
  }

  get(name: string): AgentEntry | undefined {
    return this.entries.get(name)
  }

  /** As `get`, but it throws if there is none. Only a name that passed here becomes part of a path. */
  require(name: string): AgentEntry {
    const entry = this.get(name)
    if (!entry) throw refusal('no-agent', { agent: name })
    return entry
  }

  /** As `require`, also for a folder that was made a moment ago and has not been noticed yet. */
  async find(name: string): Promise<AgentEntry> {
    if (!this.get(name)) await this.scan()
    return this.require(name)
  }

  /** The version that serves. It throws if none has loaded. */
  serving(name: string): Snapshot {
    const { snapshot } = this.require(name)
    if (!snapshot) throw refusal('not-loaded', { agent: name })
    return snapshot
  }

  list(): AgentEntry[] {
    return [...this.entries.values()].sort((a, b) => a.name.localeCompare(b.name))
  }

  /** The version that serves, of each agent that has one. */
  snapshots(): Snapshot[] {
    return this.list().flatMap(({ snapshot }) => snapshot ?? [])
  }

  async open(): Promise<void> {
    await mkdir(this.options.root, { recursive: true })
    await this.scan()
  }

  /** Loads the folders that are new, and drops those that are gone. */
  scan(): Promise<void> {
    const { root, only } = this.options
    return this.locks.run(ROOT, async () => {
      await this.watch(ROOT, root, 0, () => this.scan())
      await this.ids.refresh()
      const found = new Map((await findFolders(root, only)).map((folder) => [folder.name, folder]))
      await this.ids.admit([...found.keys()])
      // What has gone comes last, so that a renamed agent is not reported missing in between.
      for (const name of new Set([...found.keys(), ...this.folders.keys()])) {
        const folder = found.get(name)
        if (folder?.identity === this.folders.get(name)?.identity) continue
        if (folder) this.folders.set(name, folder)
        else this.folders.delete(name)
        await this.reload(name)
      }
    })
  }

  reload(name: string): Promise<void> {
    return this.locks.run(name, async () => {
      const before = this.entries.get(name)
      const folder = this.folders.get(name)
      const entry = folder && (await this.load(folder, before))
      if (this.closed || (!entry && !before)) return
      if (entry?.refused && !existsSync(join(this.root, name))) return this.lookAgainFor(name)

      if (entry) this.entries.set(name, this.completed(entry))
      else this.entries.delete(name)
      this.options.onChange(name, this.get(name), before)
      if (!entry) await this.unwatch(name)
    })
  }

  /** Brings the warnings about scripts' commands up to date, after Koishi's commands have changed. */
  checkCommands(): void {
    for (const entry of this.list()) this.refresh(entry)
  }

  /** Sets the warnings about an agent's documents, which take too long to find for a load to wait. */
  setFindings(name: string, findings: Diagnostic[]): void {
    const entry = this.get(name)
    this.findings.set(name, findings)
    if (entry) this.refresh(entry)
  }

  async close(): Promise<void> {
    this.closed = true
    await Promise.all([...this.watches.keys()].map((key) => this.unwatch(key)))
  }

  /** A folder that was renamed or deleted while it was read is not a broken agent. */
  private lookAgainFor(name: string): void {
    const folder = this.folders.get(name)
    if (folder) this.folders.set(name, { ...folder, identity: '' })
    this.scan().catch(this.options.onError)
  }

  private refresh(before: AgentEntry): void {
    const entry = this.completed(before)
    if (this.closed || isDeepStrictEqual(entry.diagnostics, before.diagnostics)) return
    this.entries.set(entry.name, entry)
    this.options.onChange(entry.name, entry, before)
  }

  /** With the warnings that do not come from loading. */
  private completed(entry: AgentEntry): AgentEntry {
    const others = entry.diagnostics.filter(
      ({ code }) => code !== COMMAND_TAKEN && !code.startsWith('document.'),
    )
    const taken = takenCommands(entry.snapshot, this.options.isTaken)
    return {
      ...entry,
      diagnostics: [...others, ...taken, ...(this.findings.get(entry.name) ?? [])],
    }
  }

  private async load({ name, path }: AgentFolder, before?: AgentEntry): Promise<AgentEntry> {
    const { root, sandbox } = this.options
    await this.watch(name, path, LIMITS.folderDepth, () => this.reload(name))
    const id = this.ids.idOf(name)
    const previous = before?.snapshot?.id === id ? before.snapshot : undefined
    const { agent, diagnostics } = await loadSnapshot(join(root, name), sandbox, previous, id)
    return { name, snapshot: agent ?? previous, diagnostics, refused: !agent }
  }

  /** Anew before each reading, since a watch stays with a folder that was moved away. */
  private async watch(
    key: string,
    path: string,
    depth: number,
    update: () => Promise<void>,
  ): Promise<void> {
    await this.unwatch(key)
    if (this.closed) return
    const { poll, onError } = this.options
    const onChange = (): void => void update().catch(onError)
    const watch = watchFolder(path, { depth, poll, onChange, onError })
    this.watches.set(key, watch)
    await watch.ready
  }

  private async unwatch(key: string): Promise<void> {
    const watch = this.watches.get(key)
    this.watches.delete(key)
    await watch?.close()
  }
}

/** `flawed` runs in spite of problems, `stale` runs its last good version, `broken` does not run. */
export type Health = 'good' | 'flawed' | 'stale' | 'broken'

export function healthOf({ snapshot, diagnostics, refused }: AgentEntry): Health {
  if (refused) return snapshot ? 'stale' : 'broken'
  return diagnostics.length > 0 ? 'flawed' : 'good'
}

export function errorsFirst(diagnostics: Diagnostic[]): Diagnostic[] {
  return diagnostics.toSorted(
    (a, b) => Number(b.severity === 'error') - Number(a.severity === 'error'),
  )
}

/** Tells the operator what a load changed. A problem is logged once, not with every save. */
export function reportLoad(log: Log, agent: string, entry?: AgentEntry, before?: AgentEntry): void {
  if (!entry) return log.info('removed', { agent })

  const linesOf = ({ diagnostics }: AgentEntry): string[] =>
    diagnostics.map((diagnostic) => formatDiagnostic(diagnostic, log.locale))
  const known = new Set(before && linesOf(before))
  for (const line of linesOf(entry)) {
    if (!known.has(line)) log.warn('diagnostic', { agent, line })
  }

  if (entry.refused) log.warn(entry.snapshot ? 'kept-previous' : 'not-loaded', { agent })
  else if (entry.snapshot !== before?.snapshot) log.info(before ? 'reloaded' : 'loaded', { agent })
}

export function inLanguage(diagnostics: Diagnostic[], locale: string): Diagnostic[] {
  return diagnostics.map((problem) => ({ ...problem, message: localize(problem, locale) }))
}
