import { randomUUID } from 'node:crypto'
import { mkdir, readdir, readFile, rm, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { hasCode, renameWhenFree, unlessMissing, withDraftOf } from '@agentdir/kit'
import { Time } from 'koishi'
import { type Ids, withId, withName } from '../../kernel/agents/ids'
import type { Kernel } from '../../kernel/kernel'
import { copy, exists, move } from '../../kernel/util/files'
import { refusal } from './messages'
import { sizeOf } from './tree'

const FORMAT_VERSION = 1
const KEEP_MS = 30 * Time.day
/** However full it is, so that a second deletion does not make the first one final. */
const KEEP_AT_LEAST_MS = Time.day
const MAX_ITEMS = 200
const MAX_BYTES = 256 * 1024 * 1024

/** Something that was deleted or replaced, and can be restored. */
export interface TrashItem {
  id: string
  agent: string
  /** Absent for a whole agent. */
  path?: string
  /** `replaced`: a version of the file that a save wrote over. */
  reason: 'deleted' | 'replaced'
  at: number
  size: number
}

type Parts = Pick<Kernel, 'agents' | 'dataDir' | 'now'>

/** Keeps namesakes from the data of the agents that 0.1 deleted, or that a crash left unnoted. */
export async function noteDeleted(parts: Parts): Promise<void> {
  for (const { agent, path } of await new Trash(parts).list()) {
    if (path === undefined) await parts.agents.ids.noteDeleted(agent)
  }
}

/** Holds each item in a folder of its own: `content` as it was, and `item.json`. */
export class Trash {
  private readonly folder: string
  private readonly now: () => number
  private readonly ids: Ids

  constructor({ dataDir, now, agents }: Parts) {
    this.folder = join(dataDir, 'trash')
    this.now = now
    this.ids = agents.ids
  }

  /** Newest first. */
  async list(): Promise<TrashItem[]> {
    const ids = (await unlessMissing(readdir(this.folder))) ?? []
    const items = await Promise.all(ids.map((id) => this.read(id)))
    return items.filter((item) => item !== undefined).sort((a, b) => b.at - a.at)
  }

  async find(id: string): Promise<TrashItem> {
    const item = (await this.list()).find((candidate) => candidate.id === id)
    if (!item) throw refusal('not-in-trash')
    return item
  }

  /** Takes in what is deleted, or a copy of what is about to be replaced. */
  async put(
    location: string,
    origin: Pick<TrashItem, 'agent' | 'path' | 'reason'>,
  ): Promise<TrashItem> {
    const id = randomUUID()
    const item = { ...origin, id, at: this.now(), size: await sizeOf(location) }
    const content = join(this.folder, id, 'content')
    await mkdir(join(this.folder, id), { recursive: true })
    try {
      const note = JSON.stringify({ version: FORMAT_VERSION, item: withId(this.ids, item) })
      await writeFile(join(this.folder, id, 'item.json'), note)
      await (origin.reason === 'deleted' ? move : copy)(location, content)
    } catch (error) {
      // A move between devices can fail with half of the original gone. The copy is then all there is.
      if (!(await exists(content))) await this.drop(id)
      throw error
    }
    await this.prune(item)
    return item
  }

  async takeOut({ id }: TrashItem, location: string): Promise<void> {
    await move(join(this.folder, id, 'content'), location)
    await this.drop(id)
  }

  /** Puts an item in the place of a file, and that file here. */
  async swap(item: TrashItem, location: string): Promise<void> {
    const { id, agent, path } = item
    await withDraftOf(location, async (draft) => {
      // First, since making room for the other may clear this one out.
      await copy(join(this.folder, id, 'content'), draft)
      await this.put(location, { agent, path, reason: 'replaced' })
      await renameWhenFree(draft, location)
    })
    await this.drop(id)
  }

  private async prune(latest: TrashItem): Promise<void> {
    const others = (await this.list()).filter(({ id }) => id !== latest.id)
    let bytes = latest.size
    for (const [index, { id, at, size }] of others.entries()) {
      const fits = index + 1 < MAX_ITEMS && bytes + size <= MAX_BYTES
      if (latest.at - at < (fits ? KEEP_MS : KEEP_AT_LEAST_MS)) bytes += size
      else await this.drop(id)
    }
  }

  /** Nothing for what a crash, another version or another program has left here. */
  private async read(id: string): Promise<TrashItem | undefined> {
    try {
      const note = JSON.parse(await readFile(join(this.folder, id, 'item.json'), 'utf8'))
      const isWhole = await exists(join(this.folder, id, 'content'))
      return isWhole && note?.version === FORMAT_VERSION
        ? withName(this.ids, { ...note.item, id })
        : undefined
    } catch (error) {
      if (error instanceof SyntaxError || hasCode(error, 'ENOENT', 'ENOTDIR')) return undefined
      throw error
    }
  }

  private drop(id: string): Promise<void> {
    return rm(join(this.folder, id), { recursive: true, force: true })
  }
}
