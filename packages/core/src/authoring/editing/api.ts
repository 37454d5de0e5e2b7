import { lstat, mkdir, realpath, writeFile } from 'node:fs/promises'
import { dirname, join } from 'node:path'
import { type Diagnostic, namesakeOf } from '@agentdir/directory'
import { inLanguage } from '../../kernel/agents/registry'
import type { Kernel } from '../../kernel/kernel'
import { exists, isInside } from '../../kernel/util/files'
import { KeyedLock } from '../../kernel/util/keyed-lock'
import { contentOf, encode, type FileContent, overwrite, readContent } from './content'
import { explaining, refusal } from './messages'
import { locate, locateContent, locateFree, locateNew } from './paths'
import { Trash, type TrashItem } from './trash'
import { type FileEntry, listTree, move } from './tree'

export type { FileContent, FileEntry, TrashItem }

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

/**
 * Edits agents' folders. Paths are within the folder, with `/`, and hidden names are out of reach.
 * When a change resolves, the agent has been reloaded. Refusals are `LocalizedError`s.
 */
export class FilesApi {
  private readonly bin: Trash
  private readonly locks = new KeyedLock()

  constructor(private readonly kernel: Pick<Kernel, 'agents' | 'dataDir' | 'now'>) {
    this.bin = new Trash(join(kernel.dataDir, 'trash'), kernel.now)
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
      const saved = await overwrite(location, bytes, async () => {
        content = await readContent(location, path)
        return content?.revision === options.revision
      })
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
      return contentOf(bytes)
    })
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
    })
  }

  /** Moves a file or a folder to the trash. */
  remove(agent: string, path: string): Promise<TrashItem> {
    return this.change(agent, path, async (folder) =>
      this.bin.put(await locate(folder, path), { agent, path, reason: 'deleted' }),
    )
  }

  /** Moves an agent's folder to the trash. Its bindings, approvals and data stay. */
  removeAgent(agent: string): Promise<TrashItem> {
    const { agents } = this.kernel
    return this.inOrder(agent, async () => {
      await agents.find(agent)
      const item = await this.bin.put(join(agents.root, agent), { agent, reason: 'deleted' })
      await agents.scan()
      return item
    })
  }

  /** What can be restored, newest first. */
  trash(): Promise<TrashItem[]> {
    return this.bin.list()
  }

  /** Puts an item of the trash back where it was. It refuses if that name is taken. */
  async restore(id: string): Promise<void> {
    const { agents } = this.kernel
    const item = await this.bin.find(id)
    const { agent, path } = item
    if (path !== undefined) {
      return this.change(agent, path, async (folder) =>
        this.bin.takeOut(item, await locateFree(folder, path)),
      )
    }
    return this.inOrder(agent, async () => {
      if (await exists(join(agents.root, agent))) throw refusal('exists', { path: agent })
      const other = namesakeOf(join(agents.root, agent))
      if (other) throw refusal('other-case', { path: agent, other })
      await this.bin.takeOut(item, join(agents.root, agent))
      await agents.scan()
      // The trash has changed even if the agent's arrival was noticed sooner.
      await agents.reload(agent)
    })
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
