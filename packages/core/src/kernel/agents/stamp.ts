import { randomUUID } from 'node:crypto'
import { readFile, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { hasCode } from '@agentdir/kit'

// Approvals are kept by an agent's name, in a database that the command line cannot reach. They
// also depend on this file, so that whatever is installed under an old name starts without any.
const STAMP_FILE = '.installed'
const FORMAT_VERSION = 1

export async function writeStamp(folder: string): Promise<void> {
  const stamp = { version: FORMAT_VERSION, id: randomUUID() }
  await writeFile(join(folder, STAMP_FILE), JSON.stringify(stamp))
}

/** Differs for each install. Nothing for a folder that was put there by hand. */
export async function readStamp(folder: string): Promise<string | undefined> {
  try {
    return (await readFile(join(folder, STAMP_FILE), 'utf8')).trim()
  } catch (error) {
    if (hasCode(error, 'ENOENT', 'EISDIR')) return undefined
    throw error
  }
}
