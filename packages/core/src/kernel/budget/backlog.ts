import { randomUUID } from 'node:crypto'
import * as fs from 'node:fs'
import { join } from 'node:path'
import { appendSync, isRecord, replaceFileSync } from '@agentdir/kit'
import { parseOrKeep } from '../util/values'

export type Scope = 'agent' | 'channel' | 'member'

/** Names one row: a day's total, or the mark that a notice was given. */
export interface Counter {
  id: string
  /** The `storageKey` of its id. */
  agent: string
  /** The long form is that of a row which counts something other than all tokens. */
  scope: Scope | 'notice' | `v1:${Scope}:${string}`
  day: string
  timezone: string
}

export interface SpendRow extends Counter {
  /** A whole number of what its scope counts. */
  tokens: number
}

const FORMAT = 1
const EXTENSION = '.jsonl'

/** The files of this process's backlogs. Any other was left by one that has ended. */
const inUse = new Set<string>()

/** The line break comes first, so that a line which a crash tore is not joined to the next. */
function lineOf(rows: SpendRow[]): string {
  return `\n${JSON.stringify({ format: FORMAT, rows })}`
}

/** It has rows only if it is whole and of our format. */
function parseLine(text: string): { format: number; rows?: SpendRow[] } {
  const line = parseOrKeep(text)
  if (!isRecord(line) || typeof line.format !== 'number') return { format: 0 }
  const { format, rows } = line
  return format === FORMAT && Array.isArray(rows) && rows.every(isRow)
    ? { format, rows }
    : { format }
}

function isRow(row: unknown): row is SpendRow {
  if (!isRecord(row) || typeof row.tokens !== 'number') return false
  return ['id', 'agent', 'scope', 'day', 'timezone'].every((key) => typeof row[key] === 'string')
}

/**
 * The charges that the database has yet to get, in memory and in a file that outlives a crash.
 * One between a commit and `remove` has them counted twice, which errs on the side of the budget.
 */
export class Backlog {
  private readonly rows = new Map<string, SpendRow>()
  private readonly path: string

  constructor(
    private readonly folder: string,
    /** The charges still count when their file fails. */
    private readonly onError: (error: unknown) => void,
  ) {
    this.path = join(folder, randomUUID() + EXTENSION)
    inUse.add(this.path)
  }

  get size(): number {
    return this.rows.size
  }

  tokensOf(id: string): number {
    return this.rows.get(id)?.tokens ?? 0
  }

  oldest(count: number): SpendRow[] {
    return [...this.rows.values()].slice(0, count)
  }

  add(rows: SpendRow[]): void {
    this.hold(rows)
    this.attempt(() => appendSync(this.path, lineOf(rows)))
  }

  /** What was added since `oldest` gave these rows goes to the back of the line. */
  remove(written: SpendRow[]): void {
    for (const row of written) {
      const tokens = this.tokensOf(row.id) - row.tokens
      this.rows.delete(row.id)
      if (tokens > 0) this.rows.set(row.id, { ...row, tokens })
    }
    this.attempt(() => this.save())
  }

  adoptOrphans(): void {
    this.attempt(() => {
      const names = fs.existsSync(this.folder) ? fs.readdirSync(this.folder) : []
      for (const path of names.map((name) => join(this.folder, name))) {
        if (path.endsWith(EXTENSION) && !inUse.has(path)) this.attempt(() => this.adopt(path))
      }
    })
  }

  /** Leaves the file for the next backlog to adopt. */
  release(): void {
    inUse.delete(this.path)
    this.rows.clear()
  }

  private adopt(path: string): void {
    const lines = fs.readFileSync(path, 'utf8').split('\n').filter(Boolean).map(parseLine)
    // One process wrote the whole file, so a newer format beside our own is damage.
    const newer = lines.find(({ format }) => format > FORMAT)
    if (newer && !lines.some(({ rows }) => rows)) {
      throw new Error(`${path} has format ${newer.format}: update agentdir to read it`)
    }
    for (const { rows } of lines) {
      if (rows) this.hold(rows)
      else this.onError(new Error(`skipped a damaged line of ${path}`))
    }
    this.save()
    fs.rmSync(path)
  }

  private hold(rows: SpendRow[]): void {
    for (const row of rows) {
      this.rows.set(row.id, { ...row, tokens: this.tokensOf(row.id) + row.tokens })
    }
  }

  private save(): void {
    if (this.rows.size === 0) return fs.rmSync(this.path, { force: true })
    replaceFileSync(this.path, lineOf([...this.rows.values()]))
  }

  private attempt(work: () => unknown): void {
    try {
      work()
    } catch (error) {
      this.onError(error)
    }
  }
}
