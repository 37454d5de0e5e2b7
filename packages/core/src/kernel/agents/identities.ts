// All that is stored for an agent is keyed by its id, which is its first folder's name unless that
// was in use before. So a rename moves no data: it changes this one file, the folder's name and the
// configuration. The file comes first and says what is left to do, for the next scan after a crash.
import { readdir, readFile } from 'node:fs/promises'
import { join } from 'node:path'
import { namesakeOf, safeName } from '@agentdir/directory'
import { messageOf, replaceFileSync, unlessMissing } from '@agentdir/kit'
import { refusal } from '../locales'
import { renameFolder } from '../util/files'
import { KeyedLock } from '../util/keyed-lock'
import type { Ids } from './ids'
import type { Mentions } from './mentions'

/** A file and not a table, since the command line cannot reach the database. */
const FILE = 'identities.json'
const FORMAT_VERSION = 1

/** An agent that has none has its name for an id. */
interface Identity {
  id: string
  name: string
  /** These lead to it until another agent takes them, as they do for a webhook's sender. */
  former: string[]
  /** Its folder went to the trash, so a folder with its name is another agent. */
  deleted?: true
  /** The name that its folder and the configuration may still have. */
  renaming?: string
}

/** The ids of the agents under a root. */
export class Identities implements Ids {
  private all: Identity[] = []
  private isRead = false
  private readonly lock = new KeyedLock()

  constructor(
    private readonly root: string,
    private readonly dataDir: string,
    /** Without it nothing is written. */
    private readonly mentions?: Mentions,
  ) {}

  idOf(name: string): string {
    return (this.named(name) ?? this.all.find((it) => it.former.includes(name)))?.id ?? name
  }

  nameOf(id: string): string {
    const name = this.all.find((it) => it.id === id)?.name
    // What a folder left behind that was removed by hand must not pass for its namesake's.
    return name ?? (this.named(id) ? `${id}~` : id)
  }

  isDeleted(name: string): boolean {
    return this.named(name)?.deleted === true
  }

  /** Takes in what other processes have done, and finishes what a crash cut short. */
  refresh(): Promise<void> {
    return this.exclusively(async () => undefined)
  }

  /** Gives an id of its own to each of these folders that has another agent's name, or old name. */
  admit(names: string[]): Promise<void> {
    return this.exclusively(async () => {
      if (!this.mentions) return
      for (const name of names) {
        const isNew = this.named(name)
          ? this.isDeleted(name)
          : this.nameOf(this.idOf(name)) !== name
        if (!isNew || !(await this.hasFolder(name))) continue
        await this.vacate(name)
        this.save(this.freshIdentity(name))
      }
    })
  }

  rename(from: string, to: string): Promise<void> {
    return this.exclusively(async () => {
      if (typeof to !== 'string' || !to || safeName(to) !== to) {
        throw refusal('bad-agent-name', { agent: String(to) })
      }
      const other = namesakeOf(join(this.root, to))
      if (other ? other !== from : await this.hasFolder(to)) {
        throw refusal('name-taken', { agent: other ?? to })
      }
      await this.mentions?.check(from, this.named(to) ? undefined : to)
      await this.vacate(to)

      const before = this.identityOf(from)
      this.save(renamed(before, to))
      try {
        await this.moveFolder(from, to)
      } catch (error) {
        this.save(before)
        throw refusal('cannot-rename', { agent: from, reason: messageOf(error) })
      }
      await this.finish()
    })
  }

  /** For an agent whose folder has gone to the trash. */
  noteDeleted(name: string): Promise<void> {
    return this.exclusively(async () => {
      if (!this.mentions || this.isDeleted(name) || (await this.hasFolder(name))) return
      this.save({ ...this.identityOf(name), deleted: true })
    })
  }

  /** Gives the name under which a deleted agent's folder is to come back. */
  revive(name: string): Promise<string> {
    return this.exclusively(async () => {
      // In 0.1 a namesake took over all that the deleted one had, and it keeps that.
      const identity = (await this.hasFolder(name))
        ? this.freshIdentity(await this.freeName(name))
        : { ...this.identityOf(name), deleted: undefined }
      this.save(identity)
      return identity.name
    })
  }

  /** Gives another name to whichever agent without a folder has this one. */
  private async vacate(name: string): Promise<void> {
    const holder = this.named(name)
    if (!holder) return
    this.save({ ...renamed(holder, await this.freeName(name)), deleted: true })
    await this.finish()
  }

  /** Safe to repeat, also in two processes at once. */
  private async finish(): Promise<void> {
    if (!this.mentions) return
    for (const { renaming, ...identity } of this.all) {
      if (renaming === undefined) continue
      if (!identity.deleted && !(await this.hasFolder(identity.name))) {
        await this.moveFolder(renaming, identity.name)
      }
      await this.mentions.rewrite(renaming, identity.name)
      this.save(identity)
    }
  }

  private async moveFolder(from: string, to: string): Promise<void> {
    if (!(await this.hasFolder(from))) return
    await renameFolder(join(this.root, from), join(this.root, to)).catch(async (error: unknown) => {
      if (!(await this.hasFolder(to))) throw error
    })
  }

  private async freeName(name: string): Promise<string> {
    for (let count = 1; ; count++) {
      const free = count === 1 ? `${name}-old` : `${name}-old-${count}`
      const isTaken = (await this.hasFolder(free)) || namesakeOf(join(this.root, free))
      if (!isTaken && !this.named(free)) return free
    }
  }

  /** Not random, so that bots which share a database and do the same come to the same id. */
  private freshIdentity(name: string): Identity {
    return { id: `${name}~${this.all.length + 1}`, name, former: [] }
  }

  private named(name: string): Identity | undefined {
    return this.all.find((it) => it.name === name)
  }

  private identityOf(name: string): Identity {
    return this.named(name) ?? { id: name, name, former: [] }
  }

  /** In exactly this case, on any system. */
  private async hasFolder(name: string): Promise<boolean> {
    return (await unlessMissing(readdir(this.root)))?.includes(name) ?? false
  }

  private exclusively<T>(work: () => Promise<T>): Promise<T> {
    return this.lock.run(FILE, async () => {
      this.adopt(await readIdentities(join(this.dataDir, FILE)))
      await this.finish()
      return work()
    })
  }

  private save(identity: Identity): void {
    const others = this.all
      .filter(({ id }) => id !== identity.id)
      .map((it) => ({ ...it, former: it.former.filter((name) => name !== identity.name) }))
    const agents = [...others, identity]
    const text = JSON.stringify({ version: FORMAT_VERSION, agents }, null, 2)
    replaceFileSync(join(this.dataDir, FILE), `${text}\n`)
    this.adopt(agents)
  }

  /** The configuration that is in use changes in the same moment as the names. */
  private adopt(all: Identity[]): void {
    const renames = all.flatMap(({ id, name, renaming }): [string, string][] => {
      const before = this.isRead ? this.nameOf(id) : (renaming ?? name)
      return before === name ? [] : [[before, name]]
    })
    this.all = all
    this.isRead = true
    if (renames.length > 0) this.mentions?.follow(new Map(renames))
  }
}

function renamed(identity: Identity, name: string): Identity {
  const former = [...identity.former.filter((it) => it !== name), identity.name]
  return { ...identity, name, former, renaming: identity.name }
}

/** Without this file agents would get each other's data, so damage to it is never passed over. */
async function readIdentities(file: string): Promise<Identity[]> {
  const text = await unlessMissing(readFile(file, 'utf8'))
  if (text === undefined) return []
  try {
    const { version, agents } = JSON.parse(text.trim())
    if (version === FORMAT_VERSION && Array.isArray(agents)) return agents
    throw new Error(`format ${version}`)
  } catch (error) {
    throw refusal('bad-identities', { file, reason: messageOf(error) })
  }
}
