import { translator, withoutControls } from '@agentdir/kit'
import { type BlockCode, BLOCKS } from './blocks'
import { type CommonCode, explain, type Place, type Problem, type Severity } from './diagnostics'
import { enUS } from './locales/en-US'
import { zhCN } from './locales/zh-CN'
import type { Block } from './settings/block'

export type Code = CommonCode | BlockCode

/** A problem in an agent directory. Plain data that survives JSON. */
export interface Diagnostic extends Problem<Code>, Place {
  readonly severity: Severity
  /** In English, with the fix. `localize` gives it in another language. */
  readonly message: string
}

/** The texts that all blocks share, and each block's own. */
export const MESSAGES = BLOCKS.reduce(
  (all, { texts }: Block) => ({
    enUS: { ...all.enUS, ...texts?.enUS },
    zhCN: { ...all.zhCN, ...texts?.zhCN },
  }),
  { enUS, zhCN },
)
const translate = translator(MESSAGES.enUS, MESSAGES.zhCN)

/** Makes a diagnostic. Also for those who run a directory's code, and so find more problems. */
export function diagnose(
  severity: Severity,
  { file, line }: Place,
  problem: Problem<Code>,
): Diagnostic {
  return { severity, file, line, message: localize(problem, 'en-US'), ...problem }
}

/** The message in Chinese for any `zh` locale, and in English for all others. */
export function localize(problem: Problem<Code>, locale: string): string {
  return explain(problem, locale, translate)
}

/** One line: `file:line: severity: message`. */
export function formatDiagnostic(diagnostic: Diagnostic, locale = 'en-US'): string {
  const { file, line, severity } = diagnostic
  const place = line === undefined ? file : `${file}:${line}`
  const label = translate(locale, `severity.${severity}`)
  return withoutControls(`${place}: ${label}: ${localize(diagnostic, locale)}`)
}
