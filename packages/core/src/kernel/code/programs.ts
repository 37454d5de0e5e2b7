import { posix } from 'node:path'
import type { Agent, Builtin, Script } from '@agentdir/directory'
import type { RunError, RunRequest, Source } from '@agentdir/sandbox'
import agentdirModule from './agentdir.js?text'
import csConnect from './cs-connect.js?text'
import csGlobal from './cs-global.js?text'
import { toFunctionBody } from './eval-body'
import scriptMain from './script-main.js?text'

/** Stack frames in files that start with this are ours, and of no use to an author. */
export const OWN_FILE_PREFIX = 'agentdir:'

const SCRIPT_SPECIFIER = `${OWN_FILE_PREFIX}script`
const CS_SPECIFIER = `${OWN_FILE_PREFIX}cs-connect`

/** What the sandbox is to run. Wrappers add no line above the author's, so line numbers hold. */
export interface Program {
  scripts?: Source[]
  main: Source
  input?: Record<string, unknown>
  /** Modules that only this program can import, by specifier. */
  modules?: Map<string, Source>
}

export function ownSource(name: string, code: string): Source {
  return { file: OWN_FILE_PREFIX + name, code }
}

/** What code imports as `agentdir`. */
const TOOLS_MODULE = ownSource('tools', agentdirModule)
const SCRIPT_MAIN = ownSource('script-main', scriptMain)

/** A sandbox that runs scripts needs these. Parsing them would take longer than most scripts do. */
export const SHARED_MODULES = [TOOLS_MODULE, SCRIPT_MAIN]

/** Adds the global `CS`. The module `connect` says what its calls do. */
export function withCS(program: Program, connect: string): Program {
  const { scripts = [], main, modules = [] } = program
  return {
    ...program,
    scripts: [ownSource('cs', csGlobal), ...scripts],
    main: { ...main, code: `import '${CS_SPECIFIER}'; ${main.code}` },
    modules: new Map([...modules, [CS_SPECIFIER, ownSource('cs-connect', connect)]]),
  }
}

/** `CS` costs every run some time, so only an agent that asks for bridges has it. */
function forAgent({ uses }: Pick<Agent, 'uses'>, program: Program): Program {
  return uses.bridges.length > 0 ? withCS(program, csConnect) : program
}

export function evalProgram(code: string, agent: Pick<Agent, 'uses'>): Program {
  return forAgent(agent, {
    scripts: [
      { file: 'code', code: `globalThis.evalBody = async () => { ${toFunctionBody(code)}\n}` },
    ],
    main: ownSource('eval', 'export default () => evalBody()'),
  })
}

export function scriptProgram(
  script: Script,
  inputs: unknown,
  agent: Pick<Agent, 'uses'>,
): Program {
  const { file, source } = script
  const main = ownSource('start', `export { default } from '${SCRIPT_MAIN.file}'`)
  if (!script.isModule) {
    return forAgent(agent, { scripts: [{ file, code: source }], main, input: { file, inputs } })
  }

  const code = `${source}\n;export const declaredRun = typeof run === 'function' ? run : undefined`
  return forAgent(agent, {
    main,
    input: { file, inputs, module: SCRIPT_SPECIFIER },
    modules: new Map([[SCRIPT_SPECIFIER, { file, code }]]),
  })
}

/** `builtins/dice`, and PuerTs's `<anything>/builtins/dice.mjs`. */
const BUILTIN_SPECIFIER = /(?:^|\/)builtins\/(.+?)(?:\.(?:mjs|js|ts))?$/

/** A program can import its own modules, `agentdir`, its agent's builtins, and what `loadOther` has. */
export function moduleLoader(
  program: Program,
  builtins: readonly Builtin[],
  loadOther: (specifier: string) => Promise<Source> | undefined,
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
    const other = loadOther(specifier)
    if (other) return other

    const known = [...builtins.map((candidate) => `builtins/${candidate.name}`), 'agentdir']
    throw new Error(`there is no module "${specifier}". There are: ${known.join(', ')}`)
  }
}

export function authorFrames({ stack = '' }: RunError): string[] {
  return stack.split('\n').filter((frame) => frame.trim() && !frame.includes(OWN_FILE_PREFIX))
}
