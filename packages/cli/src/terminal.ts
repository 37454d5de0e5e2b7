import { type Diagnostic, formatDiagnostic } from '@agentdir/directory'
import { oneLine, shorten, withoutControls } from '@agentdir/kit'
import { locale } from './messages'

/** On standard error, which leaves standard output to the command's result. */
export function printDiagnostics(diagnostics: readonly Diagnostic[]): void {
  for (const diagnostic of diagnostics) console.error(formatDiagnostic(diagnostic, locale))
}

/** Strangers may have written `words`, and a terminal would obey their control characters. */
export function safeExcerpt(words: string, length: number): string {
  return shorten(oneLine(withoutControls(words)), length)
}

/** As `2026-03-01 09:00:00`: Swedish happens to write dates as ISO 8601 does. */
export function localTime(at: number, timeZone: string): string {
  return new Date(at).toLocaleString('sv', { timeZone })
}
