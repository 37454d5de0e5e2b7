import { checkModule } from './code'
import { ProblemError, type Report } from './diagnostics'
import { checkBulk, filesUnder } from './folder/find'
import { readText } from './folder/read'
import type { Folder } from './folder/scan'
import { LIMITS } from './limits'
import { loadParts } from './parts'

export interface Builtin {
  /** Its path below builtins/, without the extension. */
  readonly name: string
  readonly file: string
  /** As written; TypeScript is not yet compiled. */
  readonly source: string
}

const EXTENSION = /\.(m?js(\.txt)?|ts)$/i
/** What a compiler or a package leaves beside modules. */
const COMPANION = /\.(d\.ts|map|json|md)$/i

/** The modules in builtins/. Their code is parsed, never run. */
export async function loadBuiltins(
  folder: Folder,
  previous: readonly Builtin[],
  report: Report,
): Promise<Builtin[]> {
  const files = filesUnder(folder, 'builtins').filter(({ path }) => !COMPANION.test(path))
  if (!checkBulk('builtins', files, report)) return []

  async function read(file: string): Promise<string> {
    if (!EXTENSION.test(file)) throw new ProblemError({ code: 'builtin.extension' })
    return readText(folder.root, file, LIMITS.codeBytes)
  }
  return loadParts(files, { read, parse }, previous, report)
}

function parse(file: string, source: string, previous?: Builtin): Builtin {
  if (source !== previous?.source) checkModule(source, file)
  return { name: file.slice(file.indexOf('/') + 1).replace(EXTENSION, ''), file, source }
}
