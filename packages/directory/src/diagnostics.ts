import { isChinese, type Translate, translator } from '@agentdir/kit'
import { enUS } from './locales/en-US'
import { zhCN } from './locales/zh-CN'

export type Severity = 'error' | 'warning'
export type CommonCode = keyof typeof enUS

/** What is wrong, in no language yet. */
export interface Problem<Code extends string = CommonCode> {
  readonly code: Code
  readonly params?: Readonly<Record<string, string | number>>
  /** The name that the author probably meant. */
  readonly suggestion?: string
  /** Set when the version of the file from before this reload stays in use. */
  readonly keptPrevious?: boolean
  /** What the agent does without until this is put right. */
  readonly ignored?: 'block' | 'setting'
}

/** A common problem, or one of a block's own. Only `problemsOf` makes those, so each has a text. */
export type AnyProblem = Problem<CommonCode | (string & { readonly hasText: true })>

/** Makes the problems whose texts stand with a block. */
export function problemsOf<Texts extends { readonly enUS: object }>() {
  return (code: keyof Texts['enUS'], params?: Problem['params']) => ({ code, params }) as AnyProblem
}

export interface Place {
  /** Relative to the agent's folder, with `/`; `.` is the folder itself. */
  readonly file: string
  readonly line?: number
}

/** Thrown where one file cannot be used. Whoever asked for the file decides what that costs. */
export class ProblemError extends Error {
  constructor(
    readonly problem: Problem,
    readonly line?: number,
  ) {
    super(explain(problem, 'en-US', translator(enUS, zhCN)))
  }
}

/** Of each severity. Nobody reads more, and a generated file could give many thousands. */
const MAX_PER_FILE = 100

/** Takes the problems of one load, and passes them on. */
export class Report {
  refused = false
  private readonly counts = new Map<string, number>()

  constructor(
    private readonly note: (severity: Severity, place: Place, problem: AnyProblem) => void,
  ) {}

  /** A report for one part. What would refuse the agent refuses only that part, with a warning. */
  confinedTo(ignored: Problem['ignored']): Report {
    return new Report((severity, place, problem) => {
      this.warn(place, severity === 'error' ? { ...problem, ignored } : problem)
    })
  }

  /** An error that leaves no agent. */
  refuse(place: Place, problem: AnyProblem): void {
    this.refused = true
    this.add('error', place, problem)
  }

  warn(place: Place, problem: AnyProblem): void {
    this.add('warning', place, problem)
  }

  add(severity: Severity, place: Place, found: AnyProblem): void {
    const key = `${severity} ${place.file}`
    const earlier = this.counts.get(key) ?? 0
    if (earlier > MAX_PER_FILE) return
    this.counts.set(key, earlier + 1)

    const problem: AnyProblem = earlier < MAX_PER_FILE ? found : { code: 'file.more-problems' }
    this.note(severity, place, problem)
  }
}

/** Gives back a ProblemError as a value. Any other error is a bug, and goes on. */
export function asProblem(error: unknown): ProblemError {
  if (error instanceof ProblemError) return error
  throw error
}

/** A problem's message, followed by its notes. */
export function explain(problem: Problem<string>, locale: string, translate: Translate): string {
  const { code, params, suggestion, keptPrevious, ignored } = problem
  const sentences = [translate(locale, code, params)]
  if (suggestion) sentences.push(translate(locale, 'note.suggestion', { suggestion }))
  if (keptPrevious) sentences.push(translate(locale, 'note.kept-previous'))
  if (ignored) sentences.push(translate(locale, `note.ignored-${ignored}`))
  return sentences.join(isChinese(locale) ? '' : ' ')
}
