import { lstat, mkdir, readFile, realpath, writeFile } from 'node:fs/promises'
import { dirname, join } from 'node:path'
import { type Diagnostic, namesakeOf } from '@agentdir/directory'
import { replaceFile } from '@agentdir/kit'
import { inLanguage } from '../../kernel/agents/registry'
import type { Kernel } from '../../kernel/kernel'
import { isInside, move } from '../../kernel/util/files'
import { KeyedLock } from '../../kernel/util/keyed-lock'
import {
  contentOf,
  encode,
  type FileContent,
  isEditable,
  overwrite,
  readContent,
  revisionOf,
} from './content'
import { explaining, refusal } from './messages'
import { locate, locateContent, locateFree, locateNew } from './paths'
import { checkTransferSize, type Download, MAX_TRANSFER_BYTES, numbered, pack } from './transfer'
import { Trash, type TrashItem } from './trash'
import { type FileEntry, listTree } from './tree'
import { type FileVersion, Versions } from './versions'

export type { Download, FileContent, FileEntry, FileVersion, TrashItem }

/** An agent's folder, and what its latest load found. */
export interface FileListing {
  entries: FileEntry[]
  diagnostics: Diagnostic[]
  /** Which version of the files serves. After a refused load, it is an `earlier` one or `none`. */
  serving: 'latest' | 'earlier' | 'none'
}

/** What a save is based on. */
export interface SaveOptions {
  /** That of the content which was edited. */
  revision: string
  /** Puts the version that is replaced in the trash. One that is not UTF-8 always goes there. */
  keepReplaced?: boolean
}

/** Without `saved`, the file had changed and nothing was written. Without `content`, it is gone. */
export interface SaveResult {
  saved: boolean
  content?: FileContent
}

/** What an upload does if its name is taken. */
export type IfTaken = 'refuse' | 'replace' | 'keep-both'

/**
 * Edits agents' folders. Paths are within the folder, with `/`, and hidden names are out of reach.
 * When a change resolves, the agent has been reloaded. Refusals are `LocalizedError`s.
 */
export class FilesApi {
  /** The most that is uploaded or downloaded at once. */
  readonly maxTransferBytes: number = MAX_TRANSFER_BYTES
  private readonly bin: Trash
  private readonly locks = new KeyedLock()

  constructor(private readonly kernel: Pick<Kernel, 'agents' | 'dataDir' | 'now'>) {
    this.bin = new Trash(kernel)
  }

  /** Also for an agent that has never loaded. Diagnostics are worded in `locale`. */
  list(agent: string, locale = 'en-US'): Promise<FileListing> {
    return this.within(agent, agent, async (folder) => {
      const entries = await listTree(folder)
      const { diagnostics, refused, snapshot } = await this.kernel.agents.find(agent)
      const serving = !refused ? 'latest' : snapshot ? 'earlier' : 'none'
      return { entries, diagnostics: inLanguage(diagnostics, locale), serving }
    })
  }

  /** Nothing if there is no such file. */
  read(agent: string, path: string): Promise<FileContent | undefined> {
    return this.within(agent, path, async (folder) =>
      readContent(await locateContent(folder, path), path),
    )
  }

  /** Replaces a file atomically, unless it has changed since it was read. */
  save(agent: string, path: string, text: string, options: SaveOptions): Promise<SaveResult> {
    return this.change(agent, path, async (folder) => {
      const location = await locateContent(folder, path)
      let content = await readContent(location, path)
      if (!content || content.revision !== options.revision) return { saved: false, content }
      if (content.kind !== 'text') throw refusal('not-editable', { path })

      const bytes = encode(path, text, content)
      // Another encoding is a guess, so the bytes that were guessed at must not be lost.
      if (options.keepReplaced || !content.utf8) {
        await this.bin.put(location, { agent, path, reason: 'replaced' })
      }
      const versions = this.versionsOf(agent)
      await versions.keep(path, await readFile(location), 'disk')
      const saved = await overwrite(location, bytes, async () => {
        content = await readContent(location, path)
        return content?.revision === options.revision
      })
      if (saved) await versions.keep(path, bytes, 'saved')
      await versions.prune()
      return { saved, content: saved ? contentOf(bytes) : content }
    })
  }

  /** Writes a new file, and the folders above it. It refuses a name that is taken. */
  create(agent: string, path: string, text = ''): Promise<FileContent> {
    return this.change(agent, path, async (folder) => {
      const location = await locateNew(folder, path)
      const bytes = encode(path, text)
      await mkdir(dirname(location), { recursive: true })
      await writeFile(location, bytes, { flag: 'wx' })
      if (text) await this.keep(agent, path, bytes, 'saved')
      return contentOf(bytes)
    })
  }

  /**
   * Writes bytes as they are, and gives the path that they got. So that many files cost no more
   * than a few reloads, it leaves the reload to the watch of the folder.
   */
  upload(agent: string, path: string, bytes: Buffer, ifTaken: IfTaken = 'refuse'): Promise<string> {
    return this.inOrder(path, () =>
      this.within(agent, path, async (folder) => {
        checkTransferSize(path, bytes.length)
        const target = ifTaken === 'keep-both' ? await numbered(folder, path) : path
        if (ifTaken === 'replace') await this.put(agent, folder, target, bytes)
        else await replaceFile(await locateNew(folder, target), bytes)
        return target
      }),
    )
  }

  download(agent: string, path: string): Promise<Download> {
    return this.within(agent, path, (folder) => pack(folder, path))
  }

  /** A text file's recent versions, newest first. They outlast the file. */
  versions(agent: string, path: string): Promise<FileVersion[]> {
    return this.within(agent, path, () => this.versionsOf(agent).list(path))
  }

  readVersion(agent: string, path: string, revision: string): Promise<FileContent> {
    return this.within(agent, path, async () =>
      contentOf(await this.versionsOf(agent).read(path, revision)),
    )
  }

  /** Makes a version the file's content, and keeps what that was. */
  restoreVersion(agent: string, path: string, revision: string): Promise<void> {
    return this.change(agent, path, async (folder) =>
      this.put(agent, folder, path, await this.versionsOf(agent).read(path, revision)),
    )
  }

  /** Keeps text that will not be saved as a version of the file, which itself stays as it is. */
  keepDiscarded(agent: string, path: string, text: string): Promise<void> {
    return this.inOrder(path, () =>
      this.within(agent, path, () => this.keep(agent, path, encode(path, text), 'discarded')),
    )
  }

  createFolder(agent: string, path: string): Promise<void> {
    return this.change(agent, path, async (folder) => {
      await mkdir(await locateNew(folder, path), { recursive: true })
    })
  }

  /** Moves a file or a folder. It refuses a name that is taken. */
  rename(agent: string, from: string, to: string): Promise<void> {
    return this.change(agent, to, async (folder) => {
      const source = await locate(folder, from)
      await explaining(from, () => lstat(source))
      const target = await locateNew(folder, to, source)
      if (isInside(source, dirname(target))) throw refusal('into-itself', { path: from })
      await move(source, target)
      const inner = (await lstat(target)).isDirectory() ? await listTree(target) : []
      const ends = ['', ...inner.map(({ path }) => `/${path}`)]
      await this.versionsOf(agent).follow(new Map(ends.map((end) => [from + end, to + end])))
    })
  }

  /** Moves a file or a folder to the trash. */
  remove(agent: string, path: string): Promise<TrashItem> {
    return this.change(agent, path, async (folder) =>
      this.bin.put(await locate(folder, path), { agent, path, reason: 'deleted' }),
    )
  }

  /** Moves an agent's folder to the trash. Its bindings, approvals and data wait for it alone. */
  removeAgent(agent: string): Promise<TrashItem> {
    const { agents } = this.kernel
    return this.inOrder(agent, async () => {
      await agents.find(agent)
      const item = await this.bin.put(join(agents.root, agent), { agent, reason: 'deleted' })
      await agents.ids.noteDeleted(agent)
      await agents.scan()
      return item
    })
  }

  /** What can be restored, newest first. */
  trash(): Promise<TrashItem[]> {
    return this.bin.list()
  }

  /**
   * Puts an item of the trash back where it was. A deleted file needs its name to be free, a
   * replaced one swaps with what is there, and an agent whose name is taken gets another.
   */
  async restore(id: string): Promise<void> {
    const { agents } = this.kernel
    const item = await this.bin.find(id)
    const { agent, path } = item
    if (path !== undefined) {
      return this.change(agent, path, async (folder) => {
        const location = item.reason === 'replaced' && (await locateContent(folder, path))
        if (location && (await readContent(location, path))) await this.bin.swap(item, location)
        else await this.bin.takeOut(item, await locateFree(folder, path))
      })
    }
    return this.inOrder(agent, async () => {
      const other = namesakeOf(join(agents.root, agent))
      if (other) throw refusal('other-case', { path: agent, other })
      const name = await agents.ids.revive(agent)
      await this.bin.takeOut(item, join(agents.root, name))
      await agents.scan()
      // The trash has changed even if the agent's arrival was noticed sooner.
      await agents.reload(name)
    })
  }

  private versionsOf(agent: string): Versions {
    const { agents, dataDir, now } = this.kernel
    return new Versions(join(dataDir, 'versions', agents.ids.idOf(agent)), now)
  }

  private async keep(agent: string, ...version: Parameters<Versions['keep']>): Promise<void> {
    const versions = this.versionsOf(agent)
    await versions.keep(...version)
    await versions.prune()
  }

  /** Writes a file whatever it holds. That is kept: text as a version, the rest in the trash. */
  private async put(agent: string, folder: string, path: string, bytes: Buffer): Promise<void> {
    const location = await locateContent(folder, path)
    const before = await readContent(location, path)
    if (!before) return replaceFile(await locateNew(folder, path), bytes)
    if (before.revision === revisionOf(bytes)) return

    if (before.kind !== 'text') await this.bin.put(location, { agent, path, reason: 'replaced' })
    else await this.versionsOf(agent).keep(path, await readFile(location), 'disk')
    await overwrite(location, bytes, async () => true)
    if (isEditable(bytes)) await this.versionsOf(agent).keep(path, bytes, 'saved')
    await this.versionsOf(agent).prune()
  }

  /** `subject` is what a failure of the file system is said to be about. */
  private within<T>(agent: string, subject: string, work: Work<T>): Promise<T> {
    const { agents } = this.kernel
    return explaining(subject, async () => {
      await agents.find(agent)
      return work(await realpath(join(agents.root, agent)))
    })
  }

  /** One queue for all agents, since they share the trash. */
  private inOrder<T>(subject: string, work: () => Promise<T>): Promise<T> {
    return this.locks.run('', () => explaining(subject, work))
  }

  private async change<T>(agent: string, subject: string, work: Work<T>): Promise<T> {
    const result = await this.inOrder(subject, () => this.within(agent, subject, work))
    await this.kernel.agents.reload(agent)
    return result
  }
}

type Work<T> = (folder: string) => Promise<T>
