import { mkdirSync, rmSync } from 'node:fs'
import { readdir, readFile } from 'node:fs/promises'
import { join } from 'node:path'
import { replaceFileSync, unlessMissing } from '@agentdir/kit'
import type { TurnRecord } from './records'
import { FORMAT_VERSION } from './segments'
import { parseRecord } from './serialize'

/** The turn's id, and that of the process which runs it. */
const NAME = new RegExp(`^([0-9a-f-]+)\\.(\\d+)\\.v${FORMAT_VERSION}\\.json$`)

/** A draft that nobody will finish. It has no record if it is damaged. */
export interface Orphan {
  path: string
  record?: TurnRecord
}

/** The records of turns that are not over, a file each, so that a kill does not take them along. */
export class Drafts {
  private readonly saved = new Set<string>()

  constructor(private readonly folder: string) {}

  has(id: string): boolean {
    return this.saved.has(id)
  }

  save(record: TurnRecord): void {
    if (this.saved.size === 0) mkdirSync(this.folder, { recursive: true, mode: 0o700 })
    this.saved.add(record.id)
    replaceFileSync(this.pathOf(record.id), JSON.stringify(record))
  }

  remove(id: string): void {
    if (this.saved.delete(id)) rmSync(this.pathOf(id), { force: true })
  }

  async *orphans(): AsyncGenerator<Orphan> {
    for (const name of (await unlessMissing(readdir(this.folder), 'ENOTDIR')) ?? []) {
      const [, id, pid] = NAME.exec(name) ?? []
      if (!id || this.saved.has(id) || isAnotherProcess(Number(pid))) continue
      const path = join(this.folder, name)
      const text = await unlessMissing(readFile(path, 'utf8'))
      if (text === undefined) continue
      const record = parseRecord(text)
      yield { path, record: record?.kind === 'turn' ? record : undefined }
    }
  }

  private pathOf(id: string): string {
    return join(this.folder, `${id}.${process.pid}.v${FORMAT_VERSION}.json`)
  }
}

/** `agentdir doctor` may start beside a running bot. In a container, a new bot gets the old one's id. */
function isAnotherProcess(pid: number): boolean {
  try {
    return pid !== process.pid && process.kill(pid, 0)
  } catch {
    return false
  }
}
