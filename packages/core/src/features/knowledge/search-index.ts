import { readFile } from 'node:fs/promises'
import { type Agent, decodeText } from '@agentdir/directory'
import { messageOf, MIB } from '@agentdir/kit'
import { visiblePaths } from '../../kernel/agents/snapshot'
import { createRanking, type Match, type Ranking } from '../../kernel/util/ranking'
import {
  type FileOnDisk,
  findOnDisk,
  isDocument,
  isKnowledgeFile,
  isTooLargeAsText,
  MAX_TEXT_FILE_MIB,
  MAX_TOTAL_MIB,
} from './files'
import { type Passage, passagesOf } from './passages'
import type { Readings } from './readings'
import { Slices } from './slices'

interface Fetched extends FileOnDisk {
  /** Its content, if it is small and has changed. */
  early?: Buffer
}

interface IndexedFile {
  stamp: string
  passages: Passage[]
  isBinary?: true
}

/** So many files are fetched before their turn, since thousands in a row would be mostly waiting. */
const AHEAD = { files: 32, bytes: 64 * 1024 }

/** One agent's documents, indexed in the background. */
export class SearchIndex {
  /** Resolves once every version given so far is indexed. */
  indexed = Promise.resolve()
  /** Whether the documents have all been indexed once. */
  complete = false
  private readonly documents = new Map<string, IndexedFile>()
  private ranking?: Ranking<Passage>
  /** The newest version that indexing has not begun on. Those that it replaced are skipped. */
  private waiting?: Agent
  private readonly closing = new AbortController()
  private readonly slices = new Slices(this.closing.signal)

  constructor(
    private readonly onError: (error: unknown) => void,
    private readonly readings: Readings,
  ) {}

  update(agent: Agent): void {
    this.waiting = agent
    this.indexed = this.indexed.then(() => this.catchUp()).catch(this.onError)
  }

  close(): void {
    this.closing.abort()
  }

  best(query: string, limit: number): Match<Passage>[] {
    if (!this.ranking) throw new Error('the documents could not be indexed')
    return this.ranking.matches(query, limit)
  }

  /** All that is indexed. A passage stays the same object while its file is unchanged. */
  passages(): Passage[] {
    return [...this.documents.values()].flatMap(({ passages }) => passages)
  }

  /** The files that are named as text, and are none. */
  binaries(): string[] {
    return [...this.documents].flatMap(([file, { isBinary }]) => (isBinary ? file : []))
  }

  private async catchUp(): Promise<void> {
    const agent = this.waiting
    this.waiting = undefined
    if (!agent) return
    this.ranking ??= await createRanking(searchableText)
    const visible = visiblePaths(agent)
    for (const file of this.documents.keys()) if (!visible.has(file)) await this.forget(file)

    let room = MAX_TOTAL_MIB * MIB
    const leftOut: string[] = []
    for (const { file, finding } of this.fetchAll(agent)) {
      if (this.closing.signal.aborted) return
      try {
        const found = await finding
        const size = found ? await this.roomFor(agent, file, found) : 0
        if (found && size <= room) {
          room -= size
          await this.refresh(agent, file, found)
        } else {
          if (found) leftOut.push(file)
          await this.forget(file)
        }
      } catch (error) {
        this.report(agent, file, messageOf(error))
      }
    }
    if (leftOut.length > 0) {
      const files = leftOut.length > 1 ? `${leftOut[0]} and ${leftOut.length - 1} more` : leftOut[0]
      this.report(agent, `${files}`, `the documents together exceed ${MAX_TOTAL_MIB} MiB`)
    }
    this.complete = true
  }

  /** A file that is too large is never read, so it takes no room from the others. */
  private async roomFor(agent: Agent, file: string, found: FileOnDisk): Promise<number> {
    if (isDocument(file)) return (await this.readings.outcomeOf(agent, file, found)).bytes
    return isTooLargeAsText(found.size) ? 0 : found.size
  }

  private async refresh(
    agent: Agent,
    file: string,
    { location, size, stamp, early }: Fetched,
  ): Promise<void> {
    if (this.documents.get(file)?.stamp === stamp) return
    if (isDocument(file)) {
      const reading = await this.readings.of(agent, file)
      await this.forget(file)
      // Why a document has no text is among the agent's diagnostics.
      if (reading && 'text' in reading) await this.add(file, stamp, reading.text)
      return
    }
    const bytes = isTooLargeAsText(size) ? undefined : (early ?? (await readFile(location)))
    await this.forget(file)

    // Noted even when it is unusable, so that each version of it is reported once.
    this.documents.set(file, { stamp, passages: [] })
    if (!bytes) throw new Error(`it is larger than ${MAX_TEXT_FILE_MIB} MiB; split it`)
    const content = decodeText(bytes)
    if (content !== undefined) return this.add(file, stamp, content)
    this.documents.set(file, { stamp, passages: [], isBinary: true })
    throw new Error('it is not text; save it as UTF-8')
  }

  private async add(file: string, stamp: string, content: string): Promise<void> {
    const passages: Passage[] = []
    this.documents.set(file, { stamp, passages })
    await this.slices.each(passagesOf(file, content), (passage) => {
      this.ranking?.add(passage)
      passages.push(passage)
    })
  }

  private *fetchAll(
    agent: Agent,
  ): Generator<{ file: string; finding: Promise<Fetched | undefined> }> {
    const begun = []
    for (const { path: file } of agent.files.filter(isKnowledgeFile)) {
      const finding = this.fetch(agent, file)
      // A failure is reported when the file's turn comes.
      finding.catch(() => {})
      begun.push({ file, finding })
      if (begun.length > AHEAD.files) yield* begun.splice(0, 1)
    }
    yield* begun
  }

  private async fetch(agent: Agent, file: string): Promise<Fetched | undefined> {
    const found = await findOnDisk(agent, file)
    if (!found || isDocument(file) || found.size > AHEAD.bytes) return found
    if (this.documents.get(file)?.stamp === found.stamp) return found
    return { ...found, early: await readFile(found.location) }
  }

  private async forget(file: string): Promise<void> {
    const passages = this.documents.get(file)?.passages ?? []
    this.documents.delete(file)
    await this.slices.each(passages, (passage) => this.ranking?.remove(passage))
  }

  private report(agent: Agent, files: string, reason: string): void {
    this.onError(new Error(`cannot index ${agent.name}/${files}: ${reason}`))
  }
}

/** The nearest heading comes twice, since it says most about the text. */
function searchableText({ file, headings, text }: Passage): string {
  const name = file.slice(file.indexOf('/') + 1, file.lastIndexOf('.'))
  return [name, ...headings, ...headings.slice(-1), text].join('\n')
}
