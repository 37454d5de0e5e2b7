import { existsSync, mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { basename, dirname, join, resolve } from 'node:path'
import { messageOf } from '@agentdir/kit'
import { assertCanServe } from '../bot/access'
import { copyDatabases } from '../bot/copy-database'
import { writeFaultIn } from '../bot/disk'
import type { BotLoader } from '../bot/loader'
import { damageIn, snapshotsOf } from '../bot/snapshots'
import { version } from '../installation'
import { layoutOf, readConfig } from '../layout'
import { locale, text } from '../messages'
import { exitWhenIdle } from '../shutdown'
import { isBotFolder } from '../start/folder'
import { holderOf } from '../start/lock'
import { fault, type Finding, note, ok } from './finding'
import { examineLikeness } from './likeness'
import { forThePublic } from './privacy'
import { askBot } from './question'

/** `agentdir doctor`: tells why a bot does not reply, and fails if something keeps it from that. */
export async function doctor({ dir }: { dir: string }): Promise<number> {
  const { platform, arch, versions } = process
  console.log(text('doctor.heading', { version, node: versions.node, platform, arch }))

  const folder = resolve(dir)
  const findings = await examineFolder(folder).catch((error: unknown) =>
    forThePublic([fault('unfinished', { reason: messageOf(error) })], folder),
  )
  for (const { level, key, params } of findings) {
    console.log(`${text(`doctor.level-${level}`)} ${text(`doctor.${key}`, params)}`)
  }
  const count = (wanted: string): number => findings.filter(({ level }) => level === wanted).length
  console.log(text('doctor.summary', { faults: count('fault'), warnings: count('warning') }))
  exitWhenIdle()
  return count('fault') > 0 ? 1 : 0
}

async function examineFolder(folder: string): Promise<Finding[]> {
  if (!isBotFolder(folder)) return [fault('no-bot')]
  const isRunning = (await holderOf(folder)) !== undefined
  const diskFault = writeFaultIn([join(folder, 'data')]) as NodeJS.ErrnoException | undefined
  const answer = isRunning && !diskFault ? await askBot(folder, locale) : undefined
  const state = isRunning ? (answer ? ok('running') : fault('mute')) : fault('stopped')
  const findings = [
    state,
    diskFault ? fault('disk', { code: diskFault.code ?? '-' }) : ok('folder'),
  ]

  let loader: BotLoader
  try {
    loader = await readConfig(folder)
  } catch (error) {
    // The parser's message quotes the lines around the mistake, keys and all.
    const line = /\((\d+):\d+\)/.exec(messageOf(error))?.[1]
    return [...findings, line ? fault('config-line', { line }) : fault('config'), ...(answer ?? [])]
  }

  const scratch = mkdtempSync(join(tmpdir(), 'agentdir-doctor-'))
  // The likeness writes there until it has stopped.
  process.once('exit', () => rmSync(scratch, { recursive: true, force: true }))
  if (!isRunning) findings.push(...(await obstaclesToStart(loader)))
  const database = await examineDatabase(loader, scratch, answer !== undefined)
  return [
    ...forThePublic([...findings, ...database.findings], folder, loader),
    ...(answer ?? (await examineLikeness(loader, scratch, database.copy))),
  ]
}

async function obstaclesToStart(loader: BotLoader): Promise<Finding[]> {
  try {
    await assertCanServe(loader)
    return []
  } catch (error) {
    return [fault('cannot-start', { reason: messageOf(error) })]
  }
}

/** Checks a copy, since nothing but the bot may have the file open. Gives the copy if it is sound. */
async function examineDatabase(
  loader: BotLoader,
  scratch: string,
  hasAnswered: boolean,
): Promise<{ findings: Finding[]; copy?: string }> {
  const { databases, servers } = layoutOf(loader)
  const [path] = databases
  if (!path) return { findings: hasAnswered ? [] : servers.map((name) => note('server', { name })) }

  const file = resolve(loader.baseDir, path)
  const copy = join(scratch, basename(file))
  const hasSnapshot = (await snapshotsOf(file)).length > 0
  if (!existsSync(file) && !hasSnapshot) return { findings: [note('database-new')], copy }
  await copyDatabases(dirname(file), [basename(file)], scratch)
  const reason = await damageIn(copy)
  if (!reason) return { findings: [ok('database')], copy }
  return { findings: [fault(hasSnapshot ? 'database-snapshot' : 'database-damaged', { reason })] }
}
