import {
  type Agent,
  type Builtin,
  diagnose,
  type Diagnostic,
  loadDirectory,
  withDue,
} from '@agentdir/directory'
import { head } from '@agentdir/kit'
import { Sandbox } from '@agentdir/sandbox'
import { readSummary } from '../code/summary'
import { type CheckResult, type DescribedBuiltin, readStamp, type Snapshot } from './snapshot'

/** A summary is paid for in every request. */
const MAX_SUMMARY_CHARS = 1000

/** The commands of agentdir's own plugins: core, the host and the studio. */
export const OWN_COMMANDS = ['agentdir', 'chat-history', 'studio']
/** What a bot is likely to have, for a check that has no bot to ask. */
const USUAL_COMMANDS = [...OWN_COMMANDS, 'help']

export const COMMAND_TAKEN = 'script.command-taken'

/** `loadDirectory`, and what only running the builtins can show. It needs no Koishi app. */
export async function checkDirectory(path: string): Promise<CheckResult> {
  const sandbox = new Sandbox()
  try {
    const result = await loadSnapshot(path, sandbox)
    const taken = takenCommands(result.agent, (command) =>
      USUAL_COMMANDS.includes(command.toLowerCase().replaceAll('_', '-')),
    )
    return { ...result, diagnostics: [...result.diagnostics, ...taken] }
  } finally {
    await sandbox.dispose()
  }
}

/** A warning for each script whose command would never run, because Koishi has one of that name. */
export function takenCommands(
  agent: Agent | undefined,
  isTaken: (command: string) => boolean,
): Diagnostic[] {
  return (agent?.scripts ?? []).flatMap(({ command, file }) =>
    command && isTaken(command)
      ? diagnose('warning', { file }, { code: COMMAND_TAKEN, params: { command } })
      : [],
  )
}

/** A file that has become bad keeps the version that it had in `previous`. */
export async function loadSnapshot(
  path: string,
  sandbox: Sandbox,
  previous?: Snapshot,
  id?: string,
): Promise<CheckResult> {
  const loaded = await loadDirectory(path, { previous })
  const diagnostics = [...loaded.diagnostics]
  if (!loaded.agent) return { diagnostics }

  const builtins: DescribedBuiltin[] = []
  for (const builtin of loaded.agent.builtins) {
    const kept = previous?.builtins.find(({ file }) => file === builtin.file)
    const described = await describe(sandbox, loaded.agent, builtin, kept)
    if (described.builtin) builtins.push(Object.freeze(described.builtin))
    if (described.diagnostic) diagnostics.push(described.diagnostic)
  }
  // After the files, so that an update in between cannot pair new files with old approvals.
  const stamp = await readStamp(loaded.agent.path)
  return {
    agent: withDue({
      ...loaded.agent,
      id: id ?? loaded.agent.name,
      ...(stamp && { stamp }),
      builtins: Object.freeze(builtins),
    }),
    diagnostics,
  }
}

async function describe(
  sandbox: Sandbox,
  agent: Agent,
  builtin: Builtin,
  kept: DescribedBuiltin | undefined,
): Promise<{ builtin?: DescribedBuiltin; diagnostic?: Diagnostic }> {
  const { file } = builtin
  const outcome = await readSummary(sandbox, agent.name, builtin, agent.builtins)
  if (!outcome.ok) {
    const params = { reason: head(outcome.reason, MAX_SUMMARY_CHARS) }
    const problem = { code: 'builtin.failed' as const, params, keptPrevious: kept && true }
    const diagnostic = diagnose(kept ? 'error' : 'warning', { file, line: outcome.line }, problem)
    return { builtin: kept, diagnostic }
  }

  const summary = head(outcome.summary.trim(), MAX_SUMMARY_CHARS)
  const diagnostic = summary
    ? undefined
    : diagnose('warning', { file }, { code: 'builtin.no-summary' })
  return { builtin: { ...builtin, summary }, diagnostic }
}
