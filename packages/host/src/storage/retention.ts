import { readdir, rm, rmdir, stat } from 'node:fs/promises'
import { join } from 'node:path'
import { hasCode, unlessMissing } from '@agentdir/kit'
import { type Context, type Logger, Time } from 'koishi'

const SWEEP_INTERVAL_MS = 6 * Time.hour

/** What the host keeps in a channel's folder. Anything else there is some plugin's. */
const OWN_FOLDERS = ['sessions', 'assets', 'artifacts', 'failed-links', 'speech']

/** Removes the histories under every session key, and the files that they refer to. */
export async function eraseChannel(channelFolder: string): Promise<void> {
  for (const name of OWN_FOLDERS) {
    await rm(join(channelFolder, name), { recursive: true, force: true, maxRetries: 3 })
  }
}

/** Removes the files last written before `cutoff`, and the folders that this leaves empty. */
async function expire(path: string, cutoff: number): Promise<boolean> {
  try {
    const about = await stat(path)
    if (about.isDirectory()) return await expireIn(path, await readdir(path), cutoff)
    if (about.mtimeMs >= cutoff) return false
    await rm(path)
    return true
  } catch (error) {
    // The channel may be in use, with files that come and go.
    if (hasCode(error, 'ENOENT', 'ENOTEMPTY')) return false
    throw error
  }
}

async function expireIn(folder: string, names: string[], cutoff: number): Promise<boolean> {
  let removed = 0
  for (const name of names) if (await expire(join(folder, name), cutoff)) removed++
  // A folder that was empty already may have been made for a file that is on its way.
  if (removed === 0 || removed < names.length) return false
  await rmdir(folder)
  return true
}

/** Applies `retentionDays` now and then from time to time, until the host is disposed. */
export function keepRetention(
  ctx: Context,
  root: string,
  retentionDays: number,
  logger: Logger,
): void {
  if (retentionDays === 0) return
  const channels = join(root, 'channels')
  const warn = (error: unknown): void => logger.warn('old history was not removed:', error)

  async function sweep(): Promise<void> {
    const cutoff = Date.now() - retentionDays * Time.day
    for (const channel of (await unlessMissing(readdir(channels))) ?? []) {
      if (!ctx.scope.isActive) return
      for (const name of OWN_FOLDERS)
        await expire(join(channels, channel, name), cutoff).catch(warn)
    }
  }

  const start = (): void => void sweep().catch(warn)
  const timer = setInterval(start, SWEEP_INTERVAL_MS).unref()
  ctx.on('dispose', () => clearInterval(timer))
  start()
}
