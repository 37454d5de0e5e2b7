import { posix } from 'node:path'
import type { Builtin } from '@agentdir/directory'
import type { RunRequest, Source } from '@agentdir/sandbox'
import { MODULE_PREFIX } from '../../features/mcp/names'
import { type Program, TOOLS_MODULE } from './programs'

/** `builtins/dice`, and PuerTs's `<anything>/builtins/dice.mjs`. */
const BUILTIN_SPECIFIER = /(?:^|\/)builtins\/(.+?)(?:\.(?:mjs|js|ts))?$/

/** A program can import its own modules, `agentdir`, and the builtins and servers of its own agent. */
export function moduleLoader(
  program: Program,
  builtins: readonly Builtin[],
  loadServer: (name: string) => Promise<Source>,
): NonNullable<RunRequest['loadModule']> {
  return (specifier, importer): Source | Promise<Source> => {
    const own = program.modules?.get(specifier)
    if (own) return own
    if (specifier === 'agentdir') return TOOLS_MODULE

    const relative = specifier.startsWith('.')
    const path = relative ? posix.join(posix.dirname(importer), specifier) : specifier
    const name = BUILTIN_SPECIFIER.exec(path)?.[1]
    const builtin = builtins.find((candidate) => candidate.name === name)
    if (builtin) return { file: builtin.file, code: builtin.source }
    if (specifier.startsWith(MODULE_PREFIX))
      return loadServer(specifier.slice(MODULE_PREFIX.length))

    const known = [...builtins.map((candidate) => `builtins/${candidate.name}`), 'agentdir']
    throw new Error(`there is no module "${specifier}". There are: ${known.join(', ')}`)
  }
}
