import { readdir, realpath, stat } from 'node:fs/promises'
import { basename, join } from 'node:path'
import { unlessMissing } from '@agentdir/kit'
import { watch } from 'chokidar'

/** Editors save in several steps. Waiting for quiet also makes one reload of a `git pull`. */
const QUIET_MS = 100
/** A file that never rests, such as a log, must not hold the reload off. */
const MAX_WAIT_MS = 500
const POLL_MS = 300

export interface WatchOptions {
  /** How many levels of folders below this one to watch. */
  depth: number
  poll: boolean
  onChange(): void
  onError(error: unknown): void
}

export interface Watch {
  /** Resolves once no later change can be missed, or the watch is closed. */
  ready: Promise<void>
  close(): Promise<void>
}

/** Calls `onChange` when a folder has changed and then been quiet. It is good for one change. */
export function watchFolder(folder: string, options: WatchOptions): Watch {
  const { depth, poll, onChange, onError } = options
  const isClutter = (path: string): boolean => path !== folder && CLUTTER.test(basename(path))
  const watcher = watch(folder, {
    depth,
    ignored: isClutter,
    ignoreInitial: true,
    // A link out of the folder is never read, and could lead the watch over the whole disk.
    followSymlinks: false,
    atomic: false,
    usePolling: poll,
    interval: POLL_MS,
    binaryInterval: POLL_MS,
  })

  let timer: NodeJS.Timeout | undefined
  let firstChangeAt: number | undefined
  // Raw events, since chokidar's own are silent when a folder is swapped for one of the same name.
  watcher.on('raw', (_event, path) => {
    if (path && isClutter(path)) return
    firstChangeAt ??= performance.now()
    if (performance.now() - firstChangeAt > MAX_WAIT_MS - QUIET_MS) return
    clearTimeout(timer)
    timer = setTimeout(onChange, QUIET_MS)
  })
  watcher.on('error', onError)

  let settle = (): void => undefined
  const ready = new Promise<void>((resolve) => (settle = resolve))
  watcher.once('ready', settle)
  return {
    ready,
    close() {
      clearTimeout(timer)
      settle()
      return watcher.close()
    },
  }
}

export interface AgentFolder {
  name: string
  /** With links resolved. */
  path: string
  /** Changes when another folder takes this one's name. */
  identity: string
}

/** What tools and editors leave beside and inside agents. */
export const CLUTTER = /^(\.|node_modules$)/

/** The folders under `root`, or those of them in `only`. A link to a folder elsewhere counts. */
export async function findFolders(root: string, only: string[]): Promise<AgentFolder[]> {
  const all = (await unlessMissing(readdir(root))) ?? []
  const names = only.length > 0 ? only : all.filter((name) => !CLUTTER.test(name))
  const folders = await Promise.all(names.map((name) => unlessMissing(inspect(root, name))))
  return folders.filter((folder) => folder !== undefined)
}

async function inspect(root: string, name: string): Promise<AgentFolder | undefined> {
  const path = await realpath(join(root, name))
  const info = await stat(path)
  const identity = [path, info.ino, info.birthtimeMs].join('\n')
  return info.isDirectory() ? { name, path, identity } : undefined
}
