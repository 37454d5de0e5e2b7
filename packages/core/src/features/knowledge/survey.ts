import { readFile } from 'node:fs/promises'
import { posix } from 'node:path'
import {
  type Agent,
  type AgentFile,
  decodeText,
  diagnose,
  type Diagnostic,
  KNOWLEDGE_FILE,
} from '@agentdir/directory'
import { head, MIB } from '@agentdir/kit'
import { warningOf } from '../reader'
import {
  findOnDisk,
  isDocument,
  isOffered,
  isTooLargeAsText,
  MAX_TEXT_FILE_MIB,
  MAX_TOTAL_MIB,
} from './files'
import type { Readings } from './readings'

/** A file under `knowledge/`, and what was read from it. */
export interface KnowledgeFile {
  /** From the top of the agent's folder. */
  file: string
  /** In bytes. */
  size: number
  /** The size of the text that is searched; 0 if none is. */
  textBytes: number
  /** Why the file, or a part of it, is not searched. */
  problem?: Diagnostic
}

const MAX_PAGE_LIST_CHARS = 80
const MAX_WARNINGS_OF_A_KIND = 3

/** Every file under an agent's `knowledge/`. Documents that are new are read for it. */
export async function survey(
  agent: Agent,
  readings: Readings,
  binaries: string[],
): Promise<KnowledgeFile[]> {
  const files: KnowledgeFile[] = []
  let room = MAX_TOTAL_MIB * MIB
  for (const file of agent.files.filter(({ path }) => isOffered(path))) {
    const outcome = binaries.includes(file.path)
      ? { textBytes: 0, problem: warn(file, { code: 'document.not-text' }) }
      : await examine(agent, file, readings)
    const entry = { file: file.path, size: file.size, ...outcome }
    if (entry.textBytes <= room) {
      room -= entry.textBytes
      files.push(entry)
    } else {
      const problem = warn(file, { code: 'document.no-room', params: { limit: MAX_TOTAL_MIB } })
      files.push({ ...entry, textBytes: 0, problem })
    }
  }
  return files
}

/** The files that are named as text, and are none. A running bot knows them from its index. */
export async function findBinaries(agent: Agent): Promise<string[]> {
  const binaries: string[] = []
  for (const { path, size } of agent.files) {
    if (!KNOWLEDGE_FILE.test(path) || isTooLargeAsText(size)) continue
    const found = await findOnDisk(agent, path)
    // A file that cannot be opened is no reason to give up the whole check.
    const bytes = found && (await readFile(found.location).catch(() => undefined))
    if (bytes && decodeText(bytes) === undefined) binaries.push(path)
  }
  return binaries
}

/** A wiki's 300 pictures would bury every other warning, so the rest of them are counted. */
export function warningsOf(files: KnowledgeFile[]): Diagnostic[] {
  const groups = new Map<string, Diagnostic[]>()
  for (const { file, problem } of files) {
    if (!problem) continue
    const isCommon = ['document.unknown-kind', 'document.no-room'].includes(problem.code)
    const key = isCommon ? `${problem.code} ${posix.extname(file).toLowerCase()}` : file
    const group = groups.get(key) ?? []
    group.push(problem)
    groups.set(key, group)
  }
  return [...groups.values()].flatMap((group) => {
    const [first] = group
    if (!first || group.length <= MAX_WARNINGS_OF_A_KIND) return group
    const params = { count: group.length - 1, extension: posix.extname(first.file) }
    return [first, diagnose('warning', first, { code: 'document.more', params })]
  })
}

async function examine(
  agent: Agent,
  file: AgentFile,
  readings: Readings,
): Promise<Pick<KnowledgeFile, 'textBytes' | 'problem'>> {
  const { path, size } = file
  if (KNOWLEDGE_FILE.test(path)) {
    if (!isTooLargeAsText(size)) return { textBytes: size }
    const params = { limit: MAX_TEXT_FILE_MIB }
    return { textBytes: 0, problem: warn(file, { code: 'document.too-long', params }) }
  }
  if (!isDocument(path))
    return { textBytes: 0, problem: warningOf(path, { cause: 'unknown-kind' }) }

  const found = await findOnDisk(agent, path)
  if (!found) return { textBytes: 0 }
  const { bytes: textBytes, unread, blankPages } = await readings.outcomeOf(agent, path, found)
  if (unread) return { textBytes, problem: warningOf(path, unread) }
  if (!blankPages) return { textBytes }
  const all = blankPages.join(', ')
  const pages =
    all.length > MAX_PAGE_LIST_CHARS
      ? `${head(all, all.indexOf(' ', MAX_PAGE_LIST_CHARS - 10))} …`
      : all
  return { textBytes, problem: warn(file, { code: 'document.blank-pages', params: { pages } }) }
}

function warn({ path }: AgentFile, problem: Parameters<typeof diagnose>[2]): Diagnostic {
  return diagnose('warning', { file: path }, problem)
}
