// One bot to a folder. The lock is a local socket named after the folder, because the system frees
// it however its process ends. Other containers and machines cannot see that socket, so the holder
// also keeps touching a note in the folder. Process ids repeat, and so never prove that a bot runs.

import { createHash } from 'node:crypto'
import { once } from 'node:events'
import { realpathSync, rmSync, statSync, utimesSync, writeFileSync } from 'node:fs'
import { readFile, stat } from 'node:fs/promises'
import { connect, createServer, type Server } from 'node:net'
import { hostname } from 'node:os'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { hasCode } from '@agentdir/kit'

/** Tells of this run alone, so it belongs in no backup. */
export const LOCK_NOTE = '.running'

const FORMAT_VERSION = 1
const TOUCH_EVERY_MS = 1000
const LOOK_EVERY_MS = 200

/** FAT keeps times to two seconds, and a busy machine is late. */
const ABANDONED_AFTER_MS = 5000

/** Who has a folder. Nothing is known if the disk had no room for the note. */
export interface Holder {
  pid?: number
  host?: string
  /** As ISO 8601. */
  since?: string
}

/** Linux and Windows have sockets without a file. Elsewhere a killed holder leaves its file behind. */
const socketIsFile = process.platform !== 'linux' && process.platform !== 'win32'

function socketOf(folder: string): string {
  // Containers can share a network, and each have another folder at the same path.
  const { dev, ino } = statSync(folder, { bigint: true })
  const hash = createHash('sha256').update(`${dev}:${ino}:${realpathSync.native(folder)}`)
  const name = `agentdir-${hash.digest('hex').slice(0, 32)}`
  if (socketIsFile) return `/tmp/${name}`
  return process.platform === 'win32' ? `\\\\.\\pipe\\${name}` : `\0${name}`
}

/** The system accepts for a holder that is busy or suspended, too. */
async function isListening(socket: string): Promise<boolean> {
  const connection = connect(socket)
  try {
    await once(connection, 'connect')
    return true
  } catch {
    return false
  } finally {
    connection.destroy()
  }
}

/** Gives nothing if another process listens there. */
async function listen(socket: string): Promise<Server | undefined> {
  if (socketIsFile && !(await isListening(socket))) rmSync(socket, { force: true })
  const server = createServer((connection) => connection.destroy()).unref()
  try {
    await once(server.listen(socket), 'listening')
    return server
  } catch (error) {
    if (hasCode(error, 'EADDRINUSE')) return undefined
    throw error
  }
}

async function readNote(note: string): Promise<Holder> {
  try {
    const { pid, host, since } = JSON.parse(await readFile(note, 'utf8'))
    return { pid, host, since }
  } catch {
    return {}
  }
}

function isGone({ pid, host }: Holder): boolean {
  if (pid === undefined || host !== hostname()) return false
  try {
    process.kill(pid, 0)
    return false
  } catch (error) {
    return hasCode(error, 'ESRCH')
  }
}

/** Watches the note rather than trust its time, which another machine's clock may have set. */
async function isTouched(note: string): Promise<boolean> {
  const touchedAt = async () => (await stat(note).catch(() => undefined))?.mtimeMs
  const first = await touchedAt()
  if (first === undefined || isGone(await readNote(note))) return false
  for (let waited = 0; waited < ABANDONED_AFTER_MS; waited += LOOK_EVERY_MS) {
    await sleep(LOOK_EVERY_MS)
    const latest = await touchedAt()
    if (latest !== first) return latest !== undefined
  }
  return false
}

/** Writes the note and keeps it fresh, until the function that it gives is called. */
function keepNote(note: string): () => void {
  const holder = { pid: process.pid, host: hostname(), since: new Date().toISOString() }
  let isWritten = false
  function touch(): void {
    try {
      if (isWritten) utimesSync(note, new Date(), new Date())
      else writeFileSync(note, `${JSON.stringify({ version: FORMAT_VERSION, ...holder })}\n`)
      isWritten = true
    } catch {
      // The socket holds meanwhile, and the bot itself tells of a disk that takes nothing.
      isWritten = false
    }
  }
  touch()
  const timer = setInterval(touch, TOUCH_EVERY_MS).unref()
  return () => {
    clearInterval(timer)
    try {
      rmSync(note, { force: true })
    } catch {
      // A note that nobody touches keeps nobody out.
    }
  }
}

/** Who runs a bot in an existing folder, if anyone. After a crash it can take five seconds to tell. */
export async function holderOf(folder: string): Promise<Holder | undefined> {
  const note = join(folder, LOCK_NOTE)
  const isHeld = (await isListening(socketOf(folder))) || (await isTouched(note))
  return isHeld ? readNote(note) : undefined
}

/** Takes an existing folder and gives the way to let go of it, or else tells who has it. */
export async function lockFolder(folder: string): Promise<{ unlock(): void } | { holder: Holder }> {
  const note = join(folder, LOCK_NOTE)
  const server = await listen(socketOf(folder))
  if (!server || (await isTouched(note))) {
    server?.close()
    return { holder: await readNote(note) }
  }
  const removeNote = keepNote(note)
  return {
    unlock() {
      removeNote()
      server.close()
    },
  }
}
