import { matchesTool } from '@agentdir/directory'
import { DEFAULT_LIMITS } from '@agentdir/sandbox'
import { evalProgram } from '../../kernel/code/programs'
import { bullet } from '../../kernel/gate/catalogue'
import { objectSchema } from '../../kernel/gate/tool'
import type { ModelTool, Toolbox, ToolView } from '../../kernel/gate/toolbox'
import { ToolError } from '../../kernel/util/tool-errors'

const DEFAULT_TIMEOUT_SECONDS = 30
const MAX_TIMEOUT_SECONDS = 120
/** It is parsed on the bot's thread. */
const MAX_CODE_CHARS = 64 * 1024

export const evalJsCode: ModelTool<{ code: string; timeout?: number }, Toolbox> = {
  name: 'evalJsCode',
  schema: objectSchema(
    { code: { type: 'string' }, timeout: { type: 'number', description: 'seconds' } },
    ['code'],
  ),

  describe(view) {
    const { agent, sources } = view
    const allowed = evalTools(view)
    const others = sources.map((source) => source.describe(agent, allowed))
    const importable = [
      ...agent.builtins.map((builtin) => bullet(`builtins/${builtin.name}`, builtin.summary)),
      ...others.flatMap(({ modules = [] }) => modules),
    ]
    const modules = [
      ...importable,
      ...describeHelpers(view, allowed),
      ...others.flatMap(({ globals = [] }) => globals),
    ]
    const intro = 'Runs JavaScript in a fresh sandbox without network or Node. Return the result.'
    if (modules.length === 0) return intro

    const howTo =
      importable.length > 0
        ? "Load modules with await import('<name>'). Return a module's `description` to learn its functions."
        : "Load modules with await import('<name>')."
    return [intro, howTo, ...modules].join('\n')
  },

  run({ code, timeout = 0 }, { turn: { agent }, runCode }, tools) {
    if (code.length > MAX_CODE_CHARS)
      throw new ToolError(`code may have ${MAX_CODE_CHARS} characters`)
    const seconds = timeout > 0 ? Math.min(timeout, MAX_TIMEOUT_SECONDS) : DEFAULT_TIMEOUT_SECONDS
    const wallMs = Math.ceil(seconds * 1000)
    return runCode({
      program: evalProgram(code, agent),
      allowed: evalTools(tools.viewOf(agent)),
      limits: { wallMs, cpuMs: Math.min(wallMs, DEFAULT_LIMITS.cpuMs) },
    })
  },
}

/** This code is written at a stranger's request, so unless the author says otherwise it only reads. */
function evalTools({ agent, innerTools, sources }: ToolView): readonly string[] {
  // The gate refuses a bridge or server that is not granted, and says so.
  return (
    agent.evalTools ?? [
      ...innerTools.filter((tool) => tool.byDefault?.(agent)).map(({ name }) => name),
      ...sources.flatMap((source) => source.askedFor(agent)),
    ]
  )
}

function describeHelpers({ agent, innerTools }: ToolView, allowed: readonly string[]): string[] {
  const isAllowed = ({ name }: { name: string }): boolean =>
    allowed.some((pattern) => matchesTool(pattern, name))
  const useful = innerTools.filter((tool) => !tool.isIdleFor?.(agent))
  const calls = [
    ...useful.filter(isAllowed).map(({ helper }) => helper),
    ...agent.scripts.filter(isAllowed).map(({ name }) => `tool('${name}', inputs)`),
  ]
  return calls.length > 0 ? [bullet('agentdir', `async ${calls.join(', ')}`)] : []
}
