import { matchesTool } from '@agentdir/directory'
import { DEFAULT_LIMITS } from '@agentdir/sandbox'
import { hasDocuments } from '../documents/tool'
import { objectSchema, ToolError } from '../../kernel/gate/tool'
import { evalProgram } from '../../kernel/code/programs'
import { runGuest } from '../../kernel/scripts/run'
import { summarizeModules } from '../mcp/module'
import { isDocument } from '../knowledge/sources'
import { gateName } from '../mcp/names'
import { bullet, type ModelTool, type Offering } from '../../kernel/gate/model-tool'

const DEFAULT_TIMEOUT_SECONDS = 30
const MAX_TIMEOUT_SECONDS = 120
/** It is parsed on the bot's thread. */
const MAX_CODE_CHARS = 64 * 1024

/** This code is written at a stranger's request, so unless the author says otherwise it only reads. */
const DEFAULT_EVAL_TOOLS = ['read', 'grep', 'glob', 'ls']

/** How the module `agentdir` offers each tool that has a helper of its own. */
const HELPERS = new Map([
  ['read', 'readFile(path)'],
  ['grep', 'grep(pattern)'],
  ['glob', 'glob(pattern)'],
  ['ls', 'ls(path)'],
  ['search', 'bm25(query)'],
  ['write', 'write(path, text)'],
  ['edit', 'edit(path, old, new)'],
  ['http', 'http(url, { method, json })'],
  ['command', 'command(name, ...args)'],
  ['state', 'state.get(key), state.set(key, value), state.update(key, fn)'],
  ['document.read', 'document.list(), document.read(name)'],
  ['document', 'document.change(name, revision, value), document.undo(name, revision)'],
])

export const evalJsCode: ModelTool<{ code: string; timeout?: number }> = {
  name: 'evalJsCode',
  schema: objectSchema(
    { code: { type: 'string' }, timeout: { type: 'number', description: 'seconds' } },
    ['code'],
  ),

  describe(turn) {
    const { agent } = turn
    const servers = summarizeModules(turn, evalTools(turn))
    const modules = [
      ...agent.builtins.map((builtin) => bullet(`builtins/${builtin.name}`, builtin.summary)),
      ...servers,
      ...describeInnerTools(turn),
    ]
    const intro =
      'Runs JavaScript in a fresh sandbox, without network or Node. ' +
      'Write a function body: use await, and return the result.'
    if (modules.length === 0) return intro

    const howTo =
      agent.builtins.length + servers.length > 0
        ? "Load modules with await import('<name>'). Return a module's `description` to learn its functions."
        : "Load modules with await import('<name>')."
    return [intro, howTo, ...modules].join('\n')
  },

  run({ code, timeout = 0 }, context) {
    if (code.length > MAX_CODE_CHARS)
      throw new ToolError(`code may have ${MAX_CODE_CHARS} characters`)
    const seconds = timeout > 0 ? Math.min(timeout, MAX_TIMEOUT_SECONDS) : DEFAULT_TIMEOUT_SECONDS
    const wallMs = Math.ceil(seconds * 1000)
    return runGuest(context, {
      program: evalProgram(code, context.turn.agent),
      allowed: evalTools(context.turn),
      limits: { wallMs, cpuMs: Math.min(wallMs, DEFAULT_LIMITS.cpuMs) },
    })
  },
}

function evalTools({ agent }: Offering): readonly string[] {
  // The gate refuses a bridge or server that is not granted, and says so.
  return (
    agent.evalTools ?? [
      ...DEFAULT_EVAL_TOOLS,
      ...(agent.files.some(isDocument) ? ['search'] : []),
      ...(hasDocuments(agent) ? ['document.read'] : []),
      ...agent.uses.bridges.map((name) => `${name}.*`),
      ...agent.mcpServers.map(({ name }) => gateName(name, '*')),
    ]
  )
}

function describeInnerTools(turn: Offering): string[] {
  const allowed = evalTools(turn)
  const allows = (name: string): boolean => allowed.some((pattern) => matchesTool(pattern, name))
  const bridgeMethods = turn.services.bridges
    .offeredTo(turn)
    .flatMap(({ name, methods }) => methods.map((method) => `${name}.${method}`))
  const calls = [
    ...[...HELPERS].filter(([name]) => allows(name)).map(([, helper]) => helper),
    ...turn.agent.scripts
      .filter(({ name }) => allows(name))
      .map(({ name }) => `tool('${name}', inputs)`),
  ]
  const methods = bridgeMethods.filter(allows).map((name) => `CS.${name}(…)`)
  return [
    ...(calls.length > 0 ? [bullet('agentdir', `async ${calls.join(', ')}`)] : []),
    ...(methods.length > 0 ? [`Global functions: ${methods.join(', ')}`] : []),
  ]
}
