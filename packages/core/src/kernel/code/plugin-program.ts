import { DEFAULT_LIMITS, type RunError, type Sandbox } from '@agentdir/sandbox'
import { authorFrames, OWN_FILE_PREFIX, ownSource } from './programs'

const MAX_TIMEOUT_MS = 60_000
/** A run that computes shares the cores with others, so it may take longer than it computes. */
const WALL_SLACK_MS = DEFAULT_LIMITS.wallMs

const CODE_FILE = 'program'
const CODE_LINE = new RegExp(`\\b${CODE_FILE}:(\\d+)`)
const LIBRARY = `${OWN_FILE_PREFIX}library`
const NO_LIBRARY = 'export default (program) => program()'
const MAIN = `import start from '${LIBRARY}'
export default (input) => start(globalThis.programBody, input)`

/** Code that a plugin wants run, such as what a model wrote for one of its bridges. */
export interface PluginProgram {
  /** Whose share of the sandbox it uses: in a bridge, the call's `agent`. */
  agent: string
  /** The body of an async function. It has no tools and no modules. */
  code: string
  /**
   * The source of your own ES module. Its default export is called with `(program, input)`: it sets
   * up globals, awaits `program()`, and returns the result. Without it, the result is the code's.
   */
  library?: string
  /** JSON, for the library. */
  input?: unknown
  /** How long it may compute. The default is 5,000, and the most is 60,000. */
  timeoutMs?: number
  signal?: AbortSignal
}

export interface ProgramError {
  kind: RunError['kind']
  message: string
  /** The line of `code` that failed, even if the library threw. Absent for a limit. */
  line?: number
}

/** The code can tamper with the library, so check `value` as you would a bridge's arguments. */
export type ProgramResult = { logs: string[] } & (
  { ok: true; value: unknown } | { ok: false; error: ProgramError }
)

/** The sandbox itself notices a call from within a bridge, and nests the run under the caller's. */
export async function runProgram(sandbox: Sandbox, program: PluginProgram): Promise<ProgramResult> {
  const { agent, code, library = NO_LIBRARY, input, signal } = program
  const { timeoutMs = DEFAULT_LIMITS.cpuMs } = program
  if (typeof code !== 'string') throw new TypeError('code must be a string')
  if (!(timeoutMs > 0 && timeoutMs <= MAX_TIMEOUT_MS)) {
    throw new RangeError(`timeoutMs must be from 1 to ${MAX_TIMEOUT_MS}, not ${timeoutMs}`)
  }

  const result = await sandbox.run({
    owner: agent,
    scripts: [{ file: CODE_FILE, code: `globalThis.programBody = async () => { ${code}\n}` }],
    main: ownSource('plugin-main', MAIN),
    input,
    loadModule(specifier) {
      if (specifier === LIBRARY) return ownSource('library', library)
      throw new Error(`this program cannot import "${specifier}", nor any other module`)
    },
    limits: { cpuMs: timeoutMs, wallMs: timeoutMs + WALL_SLACK_MS },
    signal,
  })
  if (result.ok) return result

  const { kind, message } = result.error
  const [, line] = CODE_LINE.exec(authorFrames(result.error).join('\n')) ?? []
  // An unclosed bracket is only noticed in the wrapper's last line.
  const place = line ? { line: Math.min(Number(line), code.split('\n').length) } : {}
  return { ok: false, error: { kind, message, ...place }, logs: result.logs }
}
