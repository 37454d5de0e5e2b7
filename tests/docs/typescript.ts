import assert from 'node:assert/strict'
import { join } from 'node:path'
import ts from 'typescript'
import { ROOT } from './pages'

/** Without the repository's own export condition, packages resolve to their built typings. */
export const OPTIONS: ts.CompilerOptions = {
  target: ts.ScriptTarget.ES2023,
  module: ts.ModuleKind.Preserve,
  moduleResolution: ts.ModuleResolutionKind.Bundler,
  types: ['node'],
  strict: true,
  skipLibCheck: true,
}

const FILE = join(ROOT, 'example.ts').replaceAll('\\', '/')

/** What the examples of the plugin API take for granted. It follows them, to keep their lines. */
const SURROUNDINGS = `
import type {} from 'koishi-plugin-agentdir'
declare const ctx: import('koishi').Context`

const parsed = new Map<string, ts.SourceFile | undefined>()

function compile(code: string) {
  const host = ts.createCompilerHost(OPTIONS)
  const { getSourceFile } = host
  host.getSourceFile = (name, version) => {
    if (name === FILE) return ts.createSourceFile(name, code + SURROUNDINGS, version)
    if (!parsed.has(name)) parsed.set(name, getSourceFile(name, version))
    return parsed.get(name)
  }
  const program = ts.createProgram([FILE], OPTIONS, host)
  return { program, host, file: program.getSourceFile(FILE) }
}

export function checkTypeScript(code: string) {
  const { program, host, file } = compile(code)
  assert.equal(ts.formatDiagnostics(ts.getPreEmitDiagnostics(program, file), host), '')
}

/** The public methods of `ctx.agentdir`, such as `files.save`, and the names of its events. */
export function pluginApi() {
  const { program, file } = compile(`
    type Service = typeof ctx.agentdir
    type Method = { [K in keyof Service & string]:
      Service[K] extends Function ? K : \`\${K}.\${keyof Service[K] & string}\`
    }[keyof Service & string]
    type Event = keyof import('koishi').Events & \`agentdir/\${string}\``)
  const [, methods, events] = file.statements.filter(ts.isTypeAliasDeclaration).map((alias) => {
    const type = program.getTypeChecker().getTypeAtLocation(alias)
    return type.isUnion() ? type.types.map((name) => (name as ts.StringLiteralType).value) : []
  })
  return { methods, events }
}
