import { createRequire } from 'node:module'
import { messageOf, MIB } from '@agentdir/kit'
import type * as Sucrase from 'sucrase'
import type * as Parser from 'sucrase/dist/types/parser'
import { formatBytes } from '../limits'
import type { Meter } from '../meter'
import type { Source } from '../types'
import { BoundedCache } from './cache'

/** Compiling takes about a hundred times the source's size from the worker's heap. */
const MAX_SOURCE_LENGTH = MIB / 2
const MAX_CACHED_LENGTH = 4 * MIB

type Compiler = typeof Sucrase & typeof Parser

const compiled = new BoundedCache<string>(MAX_CACHED_LENGTH, (code) => code.length)
let compiler: Compiler | undefined

/** Loaded on first use, since it takes longer than all the rest of a worker's start. */
function loadCompiler(): Compiler {
  const load = createRequire(__filename)
  return { ...load('sucrase'), ...load('sucrase/dist/parser') }
}

/** The JavaScript of a source, with every line where its author put it. */
export function toJavaScript({ file, code }: Source, meter: Meter): string {
  if (!file.endsWith('.ts')) return code
  if (code.length > MAX_SOURCE_LENGTH) {
    throw new RangeError(`${file} is larger than ${formatBytes(MAX_SOURCE_LENGTH)}`)
  }
  return compiled.get(code, () => {
    compiler ??= meter.uncharged(loadCompiler)
    try {
      refuseNamespaces(compiler, code)
      return compiler.transform(code, { transforms: ['typescript'], disableESTransforms: true })
        .code
    } catch (error) {
      const { pos = 0 } = error as { pos?: number }
      const line = code.slice(0, pos).split('\n').length
      const reason = messageOf(error).replace(/ \(\d+:\d+\)$/, '')
      throw new SyntaxError(`${reason} (${file}:${line})`, { cause: error })
    }
  })
}

/** Sucrase takes a namespace for a type, and would drop the code in it without a word. */
function refuseNamespaces({ parse }: Compiler, code: string): void {
  if (!/\b(namespace|module)\s/.test(code)) return
  const { tokens } = parse(code, false, true, false)
  const words = tokens.map(({ start, end }) => code.slice(start, end))
  let depth = 0
  let ambientDepth = Infinity
  for (const [index, word] of words.entries()) {
    if (word === '{' || word === '${') depth++
    if (word === '}' && --depth <= ambientDepth) ambientDepth = Infinity
    const [name = '', after] = words.slice(index + 1, index + 3)
    const declares = (word === 'namespace' || word === 'module') && (after === '{' || after === '.')
    if (words[index - 1] === 'declare' && (declares || word === 'global')) {
      ambientDepth = Math.min(ambientDepth, depth)
    }
    const token = tokens[index]
    if (declares && token?.isType && /^[\p{ID_Start}$_]/u.test(name) && ambientDepth > depth) {
      const message = `"${word} ${name}" is not supported; export its members directly`
      throw Object.assign(new SyntaxError(message), { pos: token.start })
    }
  }
}
