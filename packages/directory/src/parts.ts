import { setImmediate } from 'node:timers/promises'
import { asProblem, type Report } from './diagnostics'
import { mapInBatches } from './folder/read'
import type { AgentFile } from './folder/scan'

/** A skill or a builtin: one file that costs only itself when it is bad. */
interface Part {
  readonly name: string
  readonly file: string
}

/** Both steps throw a ProblemError for a bad file. */
interface PartReader<T> {
  read(file: string): Promise<string>
  parse(file: string, text: string, previous?: T): T
}

/**
 * Loads each file. A bad one keeps its previous version or else is skipped, and of two with one
 * name the earlier wins.
 */
export async function loadParts<T extends Part>(
  files: readonly AgentFile[],
  { read, parse }: PartReader<T>,
  previous: readonly T[],
  report: Report,
): Promise<T[]> {
  const previousByFile = new Map(previous.map((part) => [part.file, part]))
  const contents = await mapInBatches(files, async ({ path }) => ({
    file: path,
    text: await read(path).catch(asProblem),
  }))

  const byName = new Map<string, T>()
  for (const { file, text } of contents) {
    // Parsing blocks, so the bot gets a turn between files.
    await setImmediate()
    let part = previousByFile.get(file)
    try {
      if (typeof text !== 'string') throw text
      part = parse(file, text, part)
    } catch (error) {
      reportBadFile(file, error, part !== undefined, report)
    }
    if (!part) continue

    const used = byName.get(part.name)?.file
    if (used === undefined) byName.set(part.name, part)
    else report.warn(part, { code: 'file.same-name', params: { name: part.name, used } })
  }
  return [...byName.values()]
}

/** A warning, unless an edit broke what was working or the file asks to be executed. */
export function reportBadFile(file: string, error: unknown, kept: boolean, report: Report): void {
  const { problem, line } = asProblem(error)
  const severity = kept || problem.code === 'front-matter.code' ? 'error' : 'warning'
  report.add(severity, { file, line }, kept ? { ...problem, keptPrevious: true } : problem)
}
