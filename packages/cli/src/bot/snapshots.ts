// The SQLite driver never waits for the disk, so a power cut can damage its file. A copy of each of
// the last days is kept, which has been checked and is known to be on the disk.

import { once } from 'node:events'
import { existsSync } from 'node:fs'
import { chmod, copyFile, open, readdir, rm, stat } from 'node:fs/promises'
import { basename, dirname, join, parse } from 'node:path'
import { Worker } from 'node:worker_threads'
import { renameWhenFree, unlessMissing } from '@agentdir/kit'
import { Failure } from '../failure'
import { JOURNAL, SNAPSHOTS } from '../layout'
import { text } from '../messages'
import { copyDatabases } from './copy-database'

const KEPT = 3
const DATED = /-\d{4}-\d\d-\d\d\.db$/

const folderOf = (database: string): string => join(dirname(database), SNAPSHOTS)

/** The paths of a database file's snapshots, newest first. */
export async function snapshotsOf(database: string): Promise<string[]> {
  const folder = folderOf(database)
  return ((await unlessMissing(readdir(folder))) ?? [])
    .filter((name) => DATED.test(name) && name.replace(DATED, '') === parse(database).name)
    .map((name) => join(folder, name))
    .sort()
    .reverse()
}

/** What is wrong with a SQLite file, if anything. Nothing else may have the file open. */
export async function damageIn(file: string): Promise<string | undefined> {
  const size = (await unlessMissing(stat(file)))?.size
  // To SQLite, both are a sound database with nothing in it.
  if (!size) return text(size === 0 ? 'start.database-empty' : 'start.database-missing')
  const worker = new Worker(join(__dirname, 'check-database.js'), { workerData: file })
  const [[damage]] = await Promise.all([once(worker, 'message'), once(worker, 'exit')])
  return damage
}

/** Makes today's snapshot if there is none. */
export async function keepSnapshot(database: string): Promise<void> {
  const folder = folderOf(database)
  const { name } = parse(database)
  const snapshot = join(folder, `${name}-${new Date().toLocaleDateString('sv')}.db`)
  if (existsSync(snapshot) || !existsSync(database)) return

  const scratch = join(folder, `.${name}.draft`)
  const draft = join(scratch, basename(database))
  try {
    await copyDatabases(dirname(database), [basename(database)], scratch)
    await chmod(draft, 0o600)
    const reason = await damageIn(draft)
    if (reason) throw new Failure('start.database-damaged', { file: database, reason })
    await putInPlace(draft, snapshot)
  } finally {
    await rm(scratch, { recursive: true, force: true })
  }
  const others = (await snapshotsOf(database)).filter((other) => other !== snapshot)
  for (const old of others.slice(KEPT - 1)) await rm(old)
}

/** Throws a Failure for a database that is damaged or lost, unless told to put a snapshot there. */
export async function checkDatabase(database: string, useSnapshot = false): Promise<void> {
  const reason = await damageIn(database)
  if (!reason) return
  const snapshots = await snapshotsOf(database)
  const size = (await unlessMissing(stat(database)))?.size
  if (!size && snapshots.length === 0) {
    if (size === 0) console.error(text('start.database-anew', { file: database }))
    return
  }

  const params = { file: database, reason, folder: folderOf(database) }
  console.error(text('start.database-damaged', params))
  for (const snapshot of snapshots) {
    if (await damageIn(snapshot)) continue
    if (!useSnapshot) throw new Failure('start.snapshot-offer', { ...params, snapshot })
    return replaceWith(snapshot, database)
  }
  throw new Failure('start.no-snapshot', params)
}

async function replaceWith(snapshot: string, database: string): Promise<void> {
  const draft = `${database}.draft`
  const aside = `${database}.damaged-${Date.now()}`
  await copyFile(snapshot, draft)
  // Left in place, the journal would be played back into the snapshot.
  for (const suffix of [JOURNAL, '']) {
    await unlessMissing(renameWhenFree(database + suffix, aside + suffix))
  }
  await putInPlace(draft, database)
  console.error(text('start.snapshot-used', { snapshot }))
  if (existsSync(aside)) console.error(text('start.damaged-kept', { file: aside }))
}

async function putInPlace(draft: string, target: string): Promise<void> {
  await sync(draft, 'r+')
  await renameWhenFree(draft, target)
  // The new name lasts only once its folder is written, which Windows offers no way to ask for.
  if (process.platform !== 'win32') await sync(dirname(target), 'r')
}

async function sync(path: string, flags: string): Promise<void> {
  const handle = await open(path, flags)
  await handle.sync().finally(() => handle.close())
}
