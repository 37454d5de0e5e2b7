import { type Agent, type Diagnostic, formatDiagnostic, loadDirectory } from '@agentdir/directory'
import { SharingError } from './messages'

/** Throws unless the folder loads without an error. Unlike `check`, it runs no builtin. */
export async function validate(
  folder: string,
  { needsSkill = false } = {},
): Promise<{ agent: Agent; warnings: readonly Diagnostic[] }> {
  const { agent, diagnostics } = await loadDirectory(folder)
  const hasErrors = diagnostics.some(({ severity }) => severity === 'error')
  // The loader skips a bad skill with only a warning.
  if (!agent || hasErrors || (needsSkill && agent.skills.length === 0)) {
    throw new SharingError('invalid', {}, (locale) =>
      diagnostics.map((diagnostic) => formatDiagnostic(diagnostic, locale)),
    )
  }
  return { agent, warnings: diagnostics }
}
