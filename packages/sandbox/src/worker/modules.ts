import type { QuickJSHandle } from 'quickjs-emscripten-core'
import clone from '../guest/clone.js?text'
import console from '../guest/console.js?text'
import encoding from '../guest/encoding.js?text'
import host from '../guest/host.js?text'
import inspect from '../guest/inspect.js?text'
import intl from '../guest/intl.js?text'
import kernel from '../guest/kernel.js?text'
import random from '../guest/random.js?text'
import timers from '../guest/timers.js?text'
import url from '../guest/url.js?text'
import values from '../guest/values.js?text'
import type { Source } from '../types'

/** Starts the name of each of our own modules, which also marks their frames in a stack. */
export const OWN_PREFIX = 'sandbox:'
export const HOST_MODULE = 'sandbox:host'

const OWN_MODULES = new Map(
  Object.entries({
    clone,
    console,
    encoding,
    host,
    inspect,
    intl,
    kernel,
    random,
    timers,
    url,
    values,
  }).map(([name, code]) => [OWN_PREFIX + name, code]),
)

/** What kernel.js imports to get the run's `main`. */
const MAIN_MODULE = 'sandbox:main'
const MISSING_MODULE = 'sandbox:missing'
const PROBE_MODULE = 'sandbox:probe'

export interface ModuleSupplier {
  main: Source
  find(specifier: string, importer: string): Source
  compile(source: Source): string
}

/** An error of the worker's, or one that the engine made. */
export type Failure = Error | QuickJSHandle

/** Evaluates a module, and gives back what it threw. */
type Evaluate = (file: string, code: string) => Failure | undefined

/**
 * Tells the engine which module an import means, and what its code is.
 *
 * The engine frees a module that fails to load, yet keeps others of its cycle that point to it. So
 * once a run has had both a cycle and a failure, no import may lead into a cycle again.
 */
export class Modules {
  supplier?: ModuleSupplier
  /** What each module has imported so far. */
  private readonly imports = new Map<string, Set<string>>()
  /** One module of each cycle. */
  private readonly cycles = new Set<string>()
  private lasting?: Failure
  /** The engine reads a module right after it has resolved it, unless it has it already. */
  private resolved: Source | Failure = new Error('no module was resolved')
  private probeParsed = false

  constructor(
    private readonly shared: ReadonlyMap<string, Source>,
    private readonly evaluate: Evaluate,
  ) {}

  resolve(specifier: string, importer: string): string {
    if (specifier === HOST_MODULE || specifier === PROBE_MODULE) return specifier
    const shared = this.shared.get(specifier)
    if (shared) {
      this.resolved = shared
      return shared.file
    }
    if (importer.startsWith(OWN_PREFIX) && specifier !== MAIN_MODULE) {
      return specifier.replace(/^\.\/(\w+)\.js$/, `${OWN_PREFIX}$1`)
    }
    try {
      this.resolved = this.find(specifier, importer)
    } catch (error) {
      this.resolved = error as Error
    }
    // The bindings lose an error that is thrown here, so it waits for the read that follows.
    return isSource(this.resolved) ? this.resolved.file : MISSING_MODULE
  }

  /** Asked for a resolved module that the engine does not have yet. */
  read(file: string): string | Failure {
    if (file === PROBE_MODULE) {
      this.probeParsed = true
      return new Error(`there is no module "${PROBE_MODULE}"`)
    }
    const read = OWN_MODULES.get(file) ?? this.compile(this.resolved)
    if (typeof read !== 'string' && this.cycles.size > 0) this.lasting ??= read
    return read
  }

  private find(specifier: string, importer: string): Source | Failure {
    const { supplier, imports, cycles, lasting } = this
    if (!supplier) throw new Error('the run has not started')
    if (importer.startsWith(OWN_PREFIX)) return supplier.main

    const source = supplier.find(specifier, importer)
    imports.set(importer, (imports.get(importer) ?? new Set<string>()).add(source.file))
    const reached = this.reachableFrom(source.file)
    if (reached.has(importer)) cycles.add(importer)
    return lasting && [...cycles].some((file) => reached.has(file)) ? lasting : source
  }

  private reachableFrom(from: string): Set<string> {
    const reached = new Set([from])
    for (const file of reached) this.imports.get(file)?.forEach((next) => reached.add(next))
    return reached
  }

  private compile(source: Source | Failure): string | Failure {
    if (!isSource(source)) return source
    try {
      const code = this.supplier?.compile(source) ?? source.code
      return (this.cycles.size > 0 && this.findSyntaxError(source.file, code)) || code
    } catch (error) {
      return error as Error
    }
  }

  /**
   * Parses without running, by way of a first import that always fails. The bindings' own
   * `compileOnly` reads an uninitialised pointer when given a module, and corrupts the heap.
   */
  private findSyntaxError(file: string, code: string): Failure | undefined {
    this.probeParsed = false
    const failure = this.evaluate(file, `import '${PROBE_MODULE}';${code}`)
    return this.probeParsed ? undefined : failure
  }
}

function isSource(value: Source | Failure): value is Source {
  return 'file' in value && !(value instanceof Error)
}
