import { existsSync, statSync } from 'node:fs'
import { mkdir, open, rm, stat } from 'node:fs/promises'
import { dirname, resolve } from 'node:path'
import { messageOf, MIB, renameWhenFree, withoutControls } from '@agentdir/kit'
import type { BackupRequest } from 'koishi-plugin-agentdir-console'
import { Failure } from '../failure'
import { type Layout, pathWithin, readLayout } from '../layout'
import { locale, type MessageKey, text, textIn } from '../messages'
import { STOP_SIGNALS } from '../shutdown'
import { isBotFolder } from '../start/folder'
import { ARCHIVE_PREFIX, type Gap, type OnProgress, timeStamp } from './format'
import { restoreBackup } from './restore'
import { sinkOf } from './streams'
import { writeBackup } from './write'

const OWNER_ONLY = 0o600

/** A log gets a line for each such step, where a terminal has one line that changes. */
const LOGGED_PERCENT = 10

/** `agentdir backup`: writes a bot's folder as one zip, never over another file. */
export async function backup({ dir, out }: { dir: string; out?: string }): Promise<number> {
  const folder = resolve(dir)
  if (!isBotFolder(folder)) throw new Failure('backup.no-bot', { dir: folder })
  const file = archiveAt(out)
  if (existsSync(file)) throw new Failure('sharing.exists', { file })

  // Only a whole archive gets the name of one.
  const draft = `${file}.${process.pid}.part`
  const progress = showProgress('backup.progress')
  try {
    const layout = await readLayout(folder)
    if (!existsSync(dirname(file))) await mkdir(dirname(file), { recursive: true })
    const handle = await open(draft, 'wx', OWNER_ONLY)
    const { gaps } = await writeBackup(folder, sinkOf(handle), {
      layout,
      except: [pathWithin(folder, draft) ?? ''],
      onProgress: progress,
      signal: untilStopped(),
    })
      .finally(() => handle.sync())
      .finally(() => handle.close())
    await renameWhenFree(draft, file)
    progress(1, 1)

    const megabytes = Math.max(0.1, (await stat(file)).size / MIB).toFixed(1)
    console.log(text('backup.done', { dir: folder, file, megabytes }))
    printGaps(gaps)
    return 0
  } catch (error) {
    await rm(draft, { force: true })
    throw new Failure('backup.failed', { reason: messageOf(error) })
  }
}

/** The same archive, for the console's page to send. Gives what it lacks, in lines. */
export async function streamBackup(
  folder: string,
  layout: Layout,
  { open, signal, locale }: BackupRequest,
): Promise<string[]> {
  const output = open(`${ARCHIVE_PREFIX}${timeStamp()}.zip`)
  const { gaps } = await writeBackup(folder, output, { layout, signal })
  return gapLines(gaps, locale)
}

/** `agentdir restore`: fills a bot's folder from a backup. */
export async function restore(
  archive: string,
  { dir, replace }: { dir: string; replace?: boolean },
): Promise<number> {
  const folder = resolve(dir)
  const { manifest, aside, misnamed } = await restoreBackup(resolve(archive), folder, {
    replace,
    onCheck: showProgress('restore.checking'),
    onUnpack: showProgress('restore.unpacking'),
    signal: untilStopped(),
  }).catch((error: unknown) => {
    throw new Failure('restore.failed', { reason: messageOf(error) })
  })

  const time = new Date(manifest.createdAt).toLocaleString('sv')
  console.log(text('restore.done', { dir: folder, time }))
  if (aside) console.log(text('restore.aside', { aside }))
  printGaps(manifest.gaps)
  for (const path of misnamed) {
    console.error(text('restore.misnamed', { name: withoutControls(path) }))
  }
  console.log(text('restore.next', { dir: folder }))
  return misnamed.length > 0 ? 1 : 0
}

/** In a folder, the archive is named after the time. */
function archiveAt(out = '.'): string {
  const isFolder = /[/\\]$/.test(out) || statSync(out, { throwIfNoEntry: false })?.isDirectory()
  return isFolder ? resolve(out, `${ARCHIVE_PREFIX}${timeStamp()}.zip`) : resolve(out)
}

/** Lets Ctrl-C end the work through its cleanup, since the half-written files hold keys. */
function untilStopped(): AbortSignal {
  const stop = new AbortController()
  const abort = (): void => stop.abort(new Failure('backup.stopped'))
  for (const signal of STOP_SIGNALS) process.once(signal, abort)
  return stop.signal
}

function printGaps(gaps: Gap[]): void {
  for (const line of gapLines(gaps)) console.log(line)
}

function gapLines(gaps: Gap[], language: string = locale): string[] {
  const lines = gaps.map(
    ({ kind, name }) =>
      `- ${textIn(language, `backup.gap-${kind}`, { name: withoutControls(name) })}`,
  )
  return gaps.length > 0 ? [textIn(language, 'backup.gaps'), ...lines] : []
}

/** On standard error, which leaves standard output to the result. */
function showProgress(key: MessageKey): OnProgress {
  const { isTTY } = process.stderr
  const step = isTTY ? 1 : LOGGED_PERCENT
  let shown = -1
  return (done, total) => {
    const share = done < total ? done / total : 1
    const percent = Math.floor((share * 100) / step) * step
    if (percent <= shown) return
    shown = percent
    // The cursor goes back to the start, so that an error is written over the unfinished line.
    process.stderr.write(text(key, { percent }) + (isTTY && percent < 100 ? '\r' : '\n'))
  }
}
