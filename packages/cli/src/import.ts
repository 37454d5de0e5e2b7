import { existsSync, readdirSync, statSync } from 'node:fs'
import { mkdir, mkdtemp, readFile, rm, rmdir } from 'node:fs/promises'
import { basename, dirname, join, resolve } from 'node:path'
import {
  importAgent,
  type ImportedAgent,
  ImportError,
  localizeImportNote,
  namesakeOf,
  operatorZone,
  textFiles,
  withTimezone,
  writeFolder,
} from '@agentdir/directory'
import { messageOf, renameWhenFree } from '@agentdir/kit'
import { Failure } from './failure'
import { locale, text } from './messages'

const AGENTS_FOLDER = 'agents'

/** `agentdir import`: writes a new agent directory from a card, a preset or a persona. */
export async function importFile(file: string, { out }: { out?: string }): Promise<number> {
  const bytes = await readFile(file).catch((error: unknown) => {
    throw new Failure('import.cannot-read', { file, reason: messageOf(error) })
  })
  let agent: ImportedAgent
  try {
    agent = importAgent(bytes, file)
  } catch (error) {
    if (!(error instanceof ImportError)) throw error
    console.error(localizeImportNote(error.note, locale))
    return 1
  }

  const dir = out ?? join(isFolder(AGENTS_FOLDER) ? AGENTS_FOLDER : '.', agent.name)
  const other = namesakeOf(dir)
  if (other || isTaken(dir)) {
    const taken = other ? join(dirname(dir), other) : dir
    throw new Failure('import.exists', { dir: taken, free: freePath(taken, agent.name) })
  }
  await writeWhole(resolve(dir), agent.files).catch((error: unknown) => {
    throw new Failure('import.cannot-write', { dir, reason: messageOf(error) })
  })

  console.log(text('import.done', { file, dir }))
  if (agent.dropped.length > 0) console.log(`\n${text('import.dropped')}`)
  for (const note of agent.dropped) console.log(`- ${localizeImportNote(note, locale)}`)
  console.log(`\n${text('import.next', { dir, name: basename(resolve(dir)) })}`)
  return 0
}

function isFolder(path: string): boolean {
  return existsSync(path) && statSync(path).isDirectory()
}

/** An empty folder has nothing to lose, unless it is the one that the user's shell is in. */
function isTaken(path: string): boolean {
  if (!isFolder(path)) return existsSync(path)
  return readdirSync(path).length > 0 || resolve(path) === process.cwd()
}

/** A path to suggest: beside an agent that is in the way, or inside any other folder. */
function freePath(taken: string, name: string): string {
  const isParent = isFolder(taken) && !existsSync(join(taken, 'instructions.md'))
  const wanted = isParent ? join(taken, name) : join(dirname(taken), basename(taken))
  let path = wanted
  for (let number = 2; existsSync(path) || namesakeOf(path); number++) path = `${wanted}-${number}`
  return path
}

/** The folder appears whole or not at all. A running bot ignores the draft, for its leading dot. */
async function writeWhole(folder: string, files: ImportedAgent['files']): Promise<void> {
  await mkdir(dirname(folder), { recursive: true })
  const scratch = await mkdtemp(join(dirname(folder), '.import-'))
  // The scratch folder itself is private to this user, and the bot may run as another.
  const draft = join(scratch, 'agent')
  try {
    await writeFolder(draft, withTimezone(textFiles(files), operatorZone()))
    // Windows cannot rename onto an empty folder. Neither call removes one that holds anything.
    if (existsSync(folder)) await rmdir(folder)
    await renameWhenFree(draft, folder)
  } finally {
    await rm(scratch, { recursive: true, force: true, maxRetries: 3 })
  }
}
