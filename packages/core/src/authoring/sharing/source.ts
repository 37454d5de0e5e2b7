import { readFile, stat } from 'node:fs/promises'
import { basename, dirname, parse, posix, resolve } from 'node:path'
import {
  importAgent,
  ImportError,
  type ImportNote,
  INSTRUCTIONS_NAMES,
  isCharx,
  localizeImportNote,
  SETTINGS_NAMES,
  SKILL_MANIFEST,
} from '@agentdir/directory'
import { messageOf } from '@agentdir/kit'
import { type Bundle, MAX_BYTES, readFolder, tooLarge } from './bundle'
import { fetchRepository, isGitUrl } from './git'
import { SharingError, text } from './messages'
import { isZip, readZip } from './zip'

const MARKDOWN = /\.(md|md\.txt|markdown)$/i

/** A file that is not on this machine's disk. */
export interface Upload {
  /** Its ending tells what kind of file it is. */
  name: string
  bytes: Buffer
}

/** A folder, file or repository, read into memory. */
export interface SourceFiles extends Bundle {
  name: string
  /** What an import left out or changed. */
  dropped?: readonly ImportNote[]
}

/** One agent or skill, with paths relative to its own folder. */
export interface Item extends SourceFiles {
  kind: 'agent' | 'skill'
}

/** Where in a source an agent or a skill is. */
export interface SourceItem extends Pick<Item, 'kind' | 'name'> {
  folder: string
}

/** Reads a folder, a file or a repository. It rejects with a SharingError. */
export function readSource(from: string | Upload): Promise<SourceFiles> {
  const location = typeof from === 'string' ? from : from.name
  const reading = typeof from === 'string' ? readLocation(from) : Promise.resolve(from).then(unpack)
  return reading.catch((error: unknown) => {
    if (error instanceof SharingError) throw error
    if (!(error instanceof ImportError)) {
      throw new SharingError('cannot-read', { source: location, reason: messageOf(error) })
    }
    throw new SharingError('nothing', {}, (locale) => [localizeImportNote(error.note, locale)])
  })
}

/** The agent or skill in a source. `pick` chooses among several. */
export function pickItem(source: SourceFiles, pick?: string): Item {
  const items = findItems(source)
  // No two items have the same folder, but one's name can be the folder of another.
  const field = items.some(({ folder }) => folder === pick) ? 'folder' : 'name'
  const picked = items.filter((item) => pick === undefined || pick === item[field])
  const [item] = picked
  if (!item || picked.length > 1) {
    throw new SharingError(item ? 'several' : 'no-such-item', { pick: pick ?? '' }, (locale) =>
      items.map(({ kind, folder }) => text(locale, `item-${kind}`, { folder })),
    )
  }

  const prefix = item.folder === '.' ? '' : `${item.folder}/`
  const isInside = (path: string): boolean => path.startsWith(prefix)
  return {
    ...source,
    name: item.name,
    kind: item.kind,
    files: source.files
      .filter(({ path }) => isInside(path))
      .map((file) => ({ ...file, path: file.path.slice(prefix.length) })),
    leftOut: source.leftOut.filter(isInside).map((path) => path.slice(prefix.length)),
  }
}

async function readLocation(location: string): Promise<SourceFiles> {
  if (isGitUrl(location)) {
    const name = posix.basename(location.replaceAll(':', '/').replace(/\/?\.git\/?$/, ''))
    return { name, ...readZip(await fetchRepository(location)) }
  }

  const path = resolve(location)
  const info = await stat(path)
  if (info.isDirectory()) return { name: basename(path), ...(await readFolder(path)) }
  if (!info.isFile()) throw new SharingError('link', { path })
  if (info.size > MAX_BYTES) throw tooLarge()
  return unpack({ name: path, bytes: await readFile(path) })
}

function unpack({ name: path, bytes }: Upload): SourceFiles {
  if (bytes.length > MAX_BYTES) throw tooLarge()
  if (isZip(bytes) && !isCharx(bytes)) return { name: parse(path).name, ...readZip(bytes) }
  if (MARKDOWN.test(path)) {
    const name = basename(SKILL_MANIFEST.test(basename(path)) ? dirname(path) : path)
    return { name: name.replace(MARKDOWN, ''), files: [{ path: 'SKILL.md', bytes }], leftOut: [] }
  }
  const { name, files, dropped } = importAgent(bytes, path)
  const converted = Object.entries(files).map(([file, content]) => {
    return { path: file, bytes: Buffer.from(content) }
  })
  return { name, files: converted, leftOut: [], dropped }
}

/** The folders that are an agent or a skill. What is inside one belongs to it. Throws if none is. */
export function findItems(source: SourceFiles): SourceItem[] {
  const kinds = new Map<string, Item['kind']>()
  // A skill may have a file named like an agent's instructions, so only agent.acl outranks SKILL.md.
  const foldersWith = (fits: (name: string) => boolean): string[] =>
    source.files
      .filter(({ path }) => fits(posix.basename(path).toLowerCase()))
      .map(({ path }) => posix.dirname(path))
  const withSettings = foldersWith((name) => SETTINGS_NAMES.includes(name))
  const agents = foldersWith((name) => INSTRUCTIONS_NAMES.includes(name))
  const skills = foldersWith((name) => SKILL_MANIFEST.test(name))
  for (const folder of agents) kinds.set(folder, 'agent')
  for (const folder of skills) {
    if (!kinds.has(folder) || !withSettings.includes(folder)) kinds.set(folder, 'skill')
  }
  if (kinds.size === 0) throw new SharingError('nothing')

  function isNested(folder: string): boolean {
    const parent = posix.dirname(folder)
    return folder !== '.' && (kinds.has(parent) || isNested(parent))
  }
  return [...kinds]
    .filter(([folder]) => !isNested(folder))
    .map(([folder, kind]) => {
      return { folder, kind, name: folder === '.' ? source.name : posix.basename(folder) }
    })
}
