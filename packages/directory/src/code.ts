import { createRequire } from 'node:module'
import { type Options, parse, type Program } from 'acorn'
import type * as Sucrase from 'sucrase'
import { ProblemError } from './diagnostics'

/** Throws a ProblemError unless `source` is a whole ES module. It is parsed, never run. */
export function checkModule(source: string, file: string): void {
  const options = { sourceType: 'module' } as const
  const isTypeScript = /\.ts$/i.test(file)
  if (!isTypeScript && hasTypes(source, options))
    throw new ProblemError({ code: 'builtin.typescript' })
  const { body } = parseCode(source, isTypeScript, options)
  // Bundlers put the exports last, so this is also how a half-written bundle shows.
  if (!body.some(({ type }) => type.startsWith('Export'))) {
    throw new ProblemError({ code: 'builtin.no-exports' })
  }
}

/** The same for a script. Returns whether it has to run as a module. */
export function checkScript(source: string): boolean {
  const isModule = !parses(source, false, {})
  const asEither = { allowImportExportEverywhere: true, allowAwaitOutsideFunction: true }
  if (isModule) parseCode(source, false, asEither)
  if (!/\brun\b/.test(source)) throw new ProblemError({ code: 'script.no-run' })
  return isModule
}

/** The cheap look first, since most modules are JavaScript and need be parsed only once. */
function hasTypes(source: string, options: Partial<Options>): boolean {
  const looksTyped = /\w\??: (string|number|boolean)\b/.test(source)
  return looksTyped && !parses(source, false, options) && parses(source, true, options)
}

function parses(...attempt: Parameters<typeof parseCode>): boolean {
  try {
    parseCode(...attempt)
    return true
  } catch (error) {
    if (error instanceof ProblemError) return false
    throw error
  }
}

/** Sucrase costs a megabyte, so it is loaded with the first TypeScript. */
function withoutTypes(source: string): string {
  const { transform } = createRequire(__filename)('sucrase') as typeof Sucrase
  return transform(source, { transforms: ['typescript'], disableESTransforms: true }).code
}

function parseCode(source: string, isTypeScript: boolean, options: Partial<Options>): Program {
  if (!source.trim()) throw new ProblemError({ code: 'file.empty' })
  try {
    // Sucrase keeps line numbers, but lets too many mistakes through to be the only check.
    const code = isTypeScript ? withoutTypes(source) : source
    return parse(code, { ...options, ecmaVersion: 'latest' })
  } catch (error) {
    const { message, loc } = error as Error & { loc?: { line: number } }
    const reason = message.replace(/ \(\d+:\d+\)$/, '')
    throw new ProblemError({ code: 'code.syntax', params: { reason } }, loc?.line)
  }
}
