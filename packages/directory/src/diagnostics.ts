import { enUS } from './locales/en-US'
import { zhCN } from './locales/zh-CN'
import { fill, isChinese, withoutControls } from './template'

export type Severity = 'error' | 'warning'
export type Code = keyof typeof enUS

/** What is wrong, in no language yet. */
export interface Problem {
  readonly code: Code
  readonly params?: Readonly<Record<string, string | number>>
  /** The name that the author probably meant. */
  readonly suggestion?: string
  /** Set when the version of the file from before this reload stays in use. */
  readonly keptPrevious?: boolean
}

export interface Place {
  /** Relative to the agent's folder, with `/`; `.` is the folder itself. */
  readonly file: string
  readonly line?: number
}

/** A problem in an agent directory. Plain data that survives JSON. */
export interface Diagnostic extends Problem, Place {
  readonly severity: Severity
  /** In English, with the fix. `localize` gives it in another language. */
  readonly message: string
}

/** Thrown where one file cannot be used. Whoever asked for the file decides what that costs. */
export class ProblemError extends Error {
  constructor(
    readonly problem: Problem,
    readonly line?: number,
  ) {
    super(localize(problem, 'en-US'))
  }
}

/** Of each severity. Nobody reads more, and a generated file could give many thousands. */
const MAX_PER_FILE = 100

/** Collects the diagnostics of one load. */
export class Report {
  readonly diagnostics: Diagnostic[] = []
  refused = false
  private readonly counts = new Map<string, number>()

  /** An error that leaves no agent. */
  refuse(place: Place, problem: Problem): void {
    this.refused = true
    this.add('error', place, problem)
  }

  warn(place: Place, problem: Problem): void {
    this.add('warning', place, problem)
  }

  add(severity: Severity, place: Place, found: Problem): void {
    const key = `${severity} ${place.file}`
    const earlier = this.counts.get(key) ?? 0
    if (earlier > MAX_PER_FILE) return
    this.counts.set(key, earlier + 1)

    const problem: Problem = earlier < MAX_PER_FILE ? found : { code: 'file.more-problems' }
    this.diagnostics.push(diagnose(severity, place, problem))
  }
}

/** Makes a diagnostic. Also for those who run a directory's code, and so find more problems. */
export function diagnose(severity: Severity, { file, line }: Place, problem: Problem): Diagnostic {
  return { severity, file, line, message: localize(problem, 'en-US'), ...problem }
}

/** Gives back a ProblemError as a value. Any other error is a bug, and goes on. */
export function asProblem(error: unknown): ProblemError {
  if (error instanceof ProblemError) return error
  throw error
}

/** The message in Chinese for any `zh` locale, and in English for all others. */
export function localize(problem: Problem, locale: string): string {
  const { code, params = {}, suggestion, keptPrevious } = problem
  const catalogue = catalogueFor(locale)
  const sentences = [fill(catalogue[code], params)]
  if (suggestion) sentences.push(fill(catalogue['note.suggestion'], { suggestion }))
  if (keptPrevious) sentences.push(catalogue['note.kept-previous'])
  return sentences.join(catalogue === zhCN ? '' : ' ')
}

/** One line: `file:line: severity: message`. */
export function formatDiagnostic(diagnostic: Diagnostic, locale = 'en-US'): string {
  const { file, line, severity } = diagnostic
  const place = line === undefined ? file : `${file}:${line}`
  const label = catalogueFor(locale)[`severity.${severity}`]
  return withoutControls(`${place}: ${label}: ${localize(diagnostic, locale)}`)
}

function catalogueFor(locale: string): Record<Code, string> {
  return isChinese(locale) ? zhCN : enUS
}
