import type { Builtin } from '@agentdir/directory'
import { isRecord } from '@agentdir/kit'
import type { Sandbox } from '@agentdir/sandbox'
import { moduleLoader, OWN_FILE_PREFIX, ownSource, withCS } from './programs'
import summaryMain from './summary-main.js?text'

const LIMITS = { cpuMs: 2000, wallMs: 5000 }
const PEEK_SPECIFIER = `${OWN_FILE_PREFIX}peek`

/** A call of `CS` reaches no bridge and gives `undefined`, so that the module goes on loading. */
const IDLE_CS = `import { callSync } from 'sandbox:host'
connectCS((request, callback) => { callSync('bridge'); callback?.() })`

export type SummaryOutcome =
  { ok: true; summary: string } | { ok: false; reason: string; line?: number }

/** Imports a builtin in a sandbox from which no call reaches outside, and reads its `summary`. */
export async function readSummary(
  sandbox: Sandbox,
  owner: string,
  builtin: Builtin,
  builtins: readonly Builtin[],
): Promise<SummaryOutcome> {
  const specifier = `builtins/${builtin.name}`
  // Through an import cycle, the exports stay in reach even if the module stops half-way.
  const peek = `import * as all from ${JSON.stringify(specifier)}; globalThis.builtinExports = all`
  const peeked = { ...builtin, source: `${builtin.source}\n;import '${PEEK_SPECIFIER}'` }
  const reader = {
    main: ownSource('summary', summaryMain),
    modules: new Map([[PEEK_SPECIFIER, ownSource('peek', peek)]]),
  }
  const program = withCS(reader, IDLE_CS)

  let calledOut = false
  const result = await sandbox.run({
    owner,
    scripts: program.scripts,
    main: program.main,
    input: { specifier },
    loadModule: moduleLoader(program, [peeked, ...builtins], (other) => {
      if (!other.startsWith('mcp/')) return undefined
      calledOut = true
      return Promise.resolve(ownSource(other, 'export default {}'))
    }),
    host({ method }) {
      calledOut = true
      if (method === 'bridge') return
      throw new Error('tools are not available while an agent loads')
    },
    limits: LIMITS,
  })

  const found = result.ok && isRecord(result.value) ? result.value : {}
  const failure = result.ok ? found.failure : result.error.message
  // A module that needs a tool in order to start is not broken: it will have one in a turn.
  if (failure === undefined || calledOut) {
    return { ok: true, summary: typeof found.summary === 'string' ? found.summary : '' }
  }
  const stack = String(result.ok ? found.stack : result.error.stack)
  return { ok: false, reason: String(failure), line: lineIn(builtin.file, stack) }
}

function lineIn(file: string, stack: string): number | undefined {
  const [, afterName] = stack.split(`${file}:`)
  return Number.parseInt(afterName ?? '') || undefined
}
