import type { Stats } from 'node:fs'
import { type FileHandle, lstat, mkdtemp, open, readdir, rm, stat } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { isAbsolute, join, posix } from 'node:path'
import { unlessMissing } from '@agentdir/kit'
import { TextReader, ZipWriter } from '@zip.js/zip.js'
import { BACKLOG, copyDatabases } from '../bot/copy-database'
import { damageIn } from '../bot/snapshots'
import { version } from '../installation'
import { JOURNAL, type Layout, pathWithin, SNAPSHOTS, USUAL_LAYOUT } from '../layout'
import {
  ARCHIVE_PREFIX,
  FILES,
  FORMAT_VERSION,
  type Gap,
  isContained,
  type Manifest,
  MANIFEST_FILE,
  type OnProgress,
  staysBehind,
} from './format'
import { FileReader } from './streams'

/** History and the ledger, to which the bot adds lines while they are read. */
const LINE_FILE = /^data\/(agentdir-host\/channels|agentdir\/ledger)\/.*\.jsonl$/
const SUMMARY = /^data\/agentdir-host\/channels\/.*\/summary\.json$/

const ARCHIVE = new RegExp(String.raw`^${ARCHIVE_PREFIX}\d{8}-\d{6}\.zip`)

const NEWLINE = 0x0a
const CHUNK_BYTES = 64 * 1024

export interface BackupOptions {
  /** Absent if the configuration cannot be read, which is no reason to do without a backup. */
  layout?: Layout
  /** Further paths to leave out, from the folder: the archive's own, if it is written there. */
  except?: string[]
  onProgress?: OnProgress
  signal?: AbortSignal
}

/** A file or a folder, at `path` under `root`. */
interface Item {
  root: string
  path: string
  stats: Stats
}

/** Writes a bot's folder to `output` as a zip, whether or not the bot runs. It prints nothing. */
export async function writeBackup(
  folder: string,
  output: WritableStream,
  { layout, except = [], onProgress, signal }: BackupOptions,
): Promise<Manifest> {
  const createdAt = new Date().toISOString()
  const databases = (layout ?? USUAL_LAYOUT).databases.flatMap((it) => pathWithin(folder, it) ?? [])
  const skipped = new Set([...except, BACKLOG, ...databases.flatMap(companyOf)])
  const listFolder = () => list(folder, (path) => skipped.has(path) || isLeftBehind(path))

  const zip = new ZipWriter(output, { useWebWorkers: false, signal })
  const added = new Set<string>()
  const damaged: Gap[] = []
  let doneBytes = 0
  let totalBytes = 0

  async function addAll(items: Item[]): Promise<void> {
    for (const item of items) {
      if (added.has(item.path)) continue
      const report = (bytes: number) => onProgress?.(doneBytes + bytes, totalBytes)
      if (await add(zip, item, report)) added.add(item.path)
      doneBytes += sizeOf(item)
    }
  }

  // What refers to something is taken before it: a summary names lines of the history, and
  // those name images. The second listing finds the images that have come since the first.
  const scratch = await mkdtemp(join(tmpdir(), 'agentdir-backup-'))
  try {
    await copyDatabases(folder, databases, scratch, signal)
    const copies = (await list(scratch)).items.filter(({ stats }) => stats.isFile())
    const { items } = await listFolder()
    totalBytes = [...copies, ...items].reduce((sum, item) => sum + sizeOf(item), 0)
    await addAll(copies)
    await addAll(items.filter(({ path }) => SUMMARY.test(path)))
    await addAll(items.filter(({ path }) => LINE_FILE.test(path)))
    for (const name of databases.filter((path) => added.has(path))) {
      if (await damageIn(join(scratch, name))) damaged.push({ kind: 'damaged', name })
    }
  } finally {
    await rm(scratch, { recursive: true, force: true })
  }
  const { items, gaps } = await listFolder()
  await addAll(items.filter(({ path }) => !SUMMARY.test(path) && !LINE_FILE.test(path)))

  const manifest: Manifest = {
    format: FORMAT_VERSION,
    agentdir: version,
    createdAt,
    entries: added.size,
    gaps: [...damaged, ...gapsOf(folder, layout), ...gaps, ...(await ownPackages(folder))],
  }
  await zip.add(MANIFEST_FILE, new TextReader(JSON.stringify(manifest, null, 2)))
  await zip.close()
  return manifest
}

/** A database is copied apart from the other files, and its daily snapshots would only repeat it. */
function companyOf(database: string): string[] {
  return [database, database + JOURNAL, posix.join(posix.dirname(database), SNAPSHOTS)]
}

/** Wherever earlier archives are kept: with them inside, each would be twice the size of the last. */
function isLeftBehind(path: string): boolean {
  return path.includes('/') ? ARCHIVE.test(posix.basename(path)) : staysBehind(path)
}

function sizeOf({ stats }: Item): number {
  return stats.isFile() ? stats.size : 0
}

async function list(
  root: string,
  skips?: (path: string) => boolean,
): Promise<{ items: Item[]; gaps: Gap[] }> {
  const items: Item[] = []
  const gaps: Gap[] = []

  async function visit(folder: string): Promise<void> {
    for (const name of (await unlessMissing(readdir(join(root, folder)))) ?? []) {
      const path = posix.join(folder, name)
      if (skips?.(path)) continue
      // data/ may be on another disk. Other links are not followed: as a copy, a file that an agent
      // may not read through its link would become its own.
      const stats = await unlessMissing((path === 'data' ? stat : lstat)(join(root, path)))
      if (!stats) continue
      if (stats.isSymbolicLink()) gaps.push({ kind: 'link', name: path })
      else if (isContained(path) && (stats.isFile() || stats.isDirectory())) {
        items.push({ root, path, stats })
        if (stats.isDirectory()) await visit(path)
      } else gaps.push({ kind: 'unusual', name: path })
    }
  }
  await visit('')
  return { items, gaps }
}

/** False if the bot has deleted it since it was listed. */
async function add(
  zip: ZipWriter<unknown>,
  { root, path, stats }: Item,
  onprogress: (bytes: number) => void,
): Promise<boolean> {
  // History expires by its files' times.
  const options = { lastModDate: stats.mtime, unixMode: stats.mode }
  if (stats.isDirectory()) {
    await zip.add(`${FILES}${path}/`, undefined, { ...options, directory: true })
    return true
  }
  const file = await unlessMissing(open(join(root, path)))
  if (!file) return false
  try {
    const { size } = await file.stat()
    const length = LINE_FILE.test(path) ? await endOfLastLine(file, size) : size
    await zip.add(FILES + path, new FileReader(file, length), { ...options, onprogress })
    return true
  } finally {
    await file.close()
  }
}

/** What follows the last line break is still being written. */
async function endOfLastLine(file: FileHandle, size: number): Promise<number> {
  for (let end = size; end > 0; end -= CHUNK_BYTES) {
    const start = Math.max(0, end - CHUNK_BYTES)
    const { buffer } = await file.read(Buffer.alloc(end - start), 0, end - start, start)
    const at = buffer.lastIndexOf(NEWLINE)
    if (at >= 0) return start + at + 1
  }
  return 0
}

function gapsOf(folder: string, layout?: Layout): Gap[] {
  if (!layout) return [{ kind: 'config', name: 'koishi.yml' }]
  const places = [layout.agents, ...layout.databases].flatMap((name): Gap[] => {
    if (pathWithin(folder, name) === undefined) return [{ kind: 'outside', name }]
    return isAbsolute(name) ? [{ kind: 'absolute', name }] : []
  })
  return [...layout.servers.map((name): Gap => ({ kind: 'server', name })), ...places]
}

/** The plugins that the operator installed in the folder. Links there are the installation's. */
async function ownPackages(folder: string): Promise<Gap[]> {
  const isTooDeep = (path: string): boolean => !/^(@[^/]+\/)?[^/]+$/.test(path)
  const { items } = await list(join(folder, 'node_modules'), isTooDeep)
  return items
    .filter(({ path, stats }) => stats.isDirectory() && /koishi(js\/|-)plugin-/.test(path))
    .map(({ path }) => ({ kind: 'package', name: path }))
}
