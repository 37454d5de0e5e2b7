import { type FileHandle, mkdir, mkdtemp, open, readdir, rm, rmdir, utimes } from 'node:fs/promises'
import { dirname, join } from 'node:path'
import { hasCode, messageOf, MIB, unlessMissing, UNPORTABLE } from '@agentdir/kit'
import { type Entry, type FileEntry, TextWriter, ZipReader } from '@zip.js/zip.js'
import { Failure } from '../failure'
import { pathWithin } from '../layout'
import { holderOf, lockFolder } from '../start/lock'
import { safeExcerpt } from '../terminal'
import {
  ASIDE_PREFIX,
  FILES,
  FORMAT_VERSION,
  isContained,
  Manifest,
  MANIFEST_FILE,
  type OnProgress,
  STAGING,
  staysBehind,
  timeStamp,
} from './format'
import { LOST_AND_FOUND, move } from './move'
import { FileReader, sinkOf } from './streams'

const MAX_MANIFEST_BYTES = 16 * MIB
const MAX_NAME_SHOWN = 200

const OWNER_ONLY = 0o700
const OWNER_MAY_WRITE = 0o600
const PERMISSIONS = 0o755

export interface RestoreOptions {
  /** Allows a folder that is in use. What it holds is moved aside. */
  replace?: boolean
  onCheck?: OnProgress
  onUnpack?: OnProgress
  signal?: AbortSignal
}

export interface Restored {
  manifest: Manifest
  /** The folder that now has what was there before. */
  aside?: string
  /** The paths that this system cannot hold. */
  misnamed: string[]
}

/** Fills `folder` from a backup. If anything fails, what the folder held stays. It prints nothing. */
export async function restoreBackup(
  archive: string,
  folder: string,
  { replace, onCheck, onUnpack, signal }: RestoreOptions,
): Promise<Restored> {
  /** What has to make room. */
  async function occupants(): Promise<string[]> {
    const kept = [LOST_AND_FOUND, pathWithin(folder, archive)]
    const names = (await unlessMissing(readdir(folder))) ?? []
    const found = names.filter((name) => !staysBehind(name) && !kept.includes(name))
    if (found.length > 0 && !replace) throw new Failure('restore.occupied', { dir: folder })
    return found
  }

  const exists = (await unlessMissing(readdir(folder))) !== undefined
  if (exists && (await holderOf(folder))) throw new Failure('restore.running', { dir: folder })
  await occupants()

  const file = await open(archive)
  try {
    const { manifest, entries } = await check(archive, file, onCheck, signal)
    await mkdir(folder, { recursive: true, mode: OWNER_ONLY })
    const lock = await lockFolder(folder)
    if ('holder' in lock) throw new Failure('restore.running', { dir: folder })
    // Inside the folder, which may be a volume that nothing can be renamed into or out of.
    const staging = join(folder, STAGING)
    try {
      await rm(staging, { recursive: true, force: true })
      await mkdir(staging, OWNER_ONLY)
      const misnamed = await unpack(entries, staging, onUnpack)
      // Windows moves no folder with an open file in it, and the archive may be in one.
      await file.close()
      return { manifest, misnamed, aside: await swap(folder, await occupants(), staging) }
    } finally {
      await rm(staging, { recursive: true, force: true }).finally(lock.unlock)
    }
  } finally {
    await file.close()
  }
}

function pathOf({ filename }: Entry): string {
  return filename.slice(FILES.length).replace(/\/$/, '')
}

/** Reads the whole archive, and throws unless it is a backup, whole, and harmless to unpack. */
async function check(
  archive: string,
  file: FileHandle,
  onProgress?: OnProgress,
  signal?: AbortSignal,
): Promise<{ manifest: Manifest; entries: Entry[] }> {
  try {
    const zip = new ZipReader(new FileReader(file, (await file.stat()).size), {
      useWebWorkers: false,
      checkCrc32: true,
      signal,
      // Names are checked below, where the refusal can say which.
      filenameValidation: 'tolerant',
    })
    const all = await zip.getEntries()
    const manifest = await readManifest(archive, all)
    const entries = all.filter(({ filename }) => filename !== MANIFEST_FILE)

    const seen = new Set<string>()
    for (const entry of entries) {
      const path = pathOf(entry)
      const [top = ''] = path.split('/')
      const belongs = entry.filename.startsWith(FILES) && isContained(path) && !staysBehind(top)
      if (!belongs || entry.symlink || seen.has(path)) {
        const name = safeExcerpt(entry.filename, MAX_NAME_SHOWN)
        throw new Failure('restore.foreign-entry', { file: archive, name })
      }
      seen.add(path)
    }
    if (entries.length !== manifest.entries) {
      const counts = { found: entries.length, listed: manifest.entries }
      throw new Failure('restore.incomplete', { file: archive, ...counts })
    }

    await inTurn(entries, onProgress, async (entry, onprogress) => {
      if (!entry.directory) await entry.getData(new WritableStream(), { onprogress })
    })
    return { manifest, entries }
  } catch (error) {
    if (error instanceof Failure) throw error
    throw new Failure('restore.damaged', { file: archive, reason: messageOf(error) })
  }
}

async function readManifest(archive: string, entries: Entry[]): Promise<Manifest> {
  const entry = entries.find(({ filename }) => filename === MANIFEST_FILE)
  if (!entry || entry.directory || entry.uncompressedSize > MAX_MANIFEST_BYTES) {
    throw new Failure('restore.not-a-backup', { file: archive })
  }
  const stored = JSON.parse(await entry.getData(new TextWriter()))
  if (stored.format > FORMAT_VERSION) throw new Failure('restore.newer', { file: archive })
  return Manifest.parse(stored)
}

/** Works on one entry after another, and tells how far that is, in bytes of the archive. */
async function inTurn(
  entries: Entry[],
  onProgress: OnProgress | undefined,
  work: (entry: Entry, onprogress: (bytes: number) => void) => Promise<void>,
): Promise<void> {
  const total = entries.reduce((sum, { compressedSize }) => sum + compressedSize, 0)
  let done = 0
  for (const entry of entries) {
    await work(entry, (bytes) => onProgress?.(done + bytes, total))
    done += entry.compressedSize
  }
  onProgress?.(total, total)
}

/** Gives the paths that this system cannot hold. */
async function unpack(entries: Entry[], into: string, onProgress?: OnProgress): Promise<string[]> {
  const misnamed: string[] = []
  await inTurn(entries, onProgress, async (entry, onprogress) => {
    const path = pathOf(entry)
    if (process.platform === 'win32' && UNPORTABLE.test(path)) return void misnamed.push(path)
    try {
      if (entry.directory) await mkdir(join(into, path), { recursive: true })
      else await unpackFile(entry, join(into, path), onprogress)
    } catch (error) {
      // A name can be taken by one that differs only in case.
      if (!hasCode(error, 'EEXIST', 'EISDIR', 'ENOTDIR', 'ENAMETOOLONG', 'EINVAL')) throw error
      misnamed.push(path)
    }
  })
  return misnamed
}

async function unpackFile(
  entry: FileEntry,
  target: string,
  onprogress: (bytes: number) => void,
): Promise<void> {
  await mkdir(dirname(target), { recursive: true })
  const file = await open(target, 'wx', ((entry.unixMode ?? 0) & PERMISSIONS) | OWNER_MAY_WRITE)
  try {
    await entry.getData(sinkOf(file), { onprogress })
  } finally {
    await file.close()
  }
  await utimes(target, entry.lastModDate, entry.lastModDate)
}

/** Moves the old names aside and the staged ones in, all or none. Gives where the old ones are. */
async function swap(folder: string, old: string[], staging: string): Promise<string | undefined> {
  const moved: [from: string, to: string][] = []
  async function moveAll(names: string[], from: string, to: string): Promise<void> {
    for (const name of names) {
      await move(join(from, name), join(to, name))
      moved.push([join(from, name), join(to, name)])
    }
  }

  const aside =
    old.length > 0 ? await mkdtemp(join(folder, `${ASIDE_PREFIX}${timeStamp()}-`)) : undefined
  try {
    if (aside) await moveAll(old, folder, aside)
    await moveAll(await readdir(staging), staging, folder)
    return aside
  } catch (error) {
    for (const [from, to] of moved.toReversed()) await move(to, from)
    if (aside) await rmdir(aside)
    throw error
  }
}
