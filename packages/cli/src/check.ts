import { formatDiagnostic } from '@agentdir/directory'
import { inspectDirectory, type PromptTokens, requestLine } from 'koishi-plugin-agentdir'
import { locale, text } from './messages'

/** `agentdir check`: reports every problem of an agent directory, and fails on an error. */
export async function check(dir: string, { json }: { json?: boolean }): Promise<number> {
  const result = await inspectDirectory(dir)
  const { agent, diagnostics, requests = [], promptTokens } = result
  const errors = diagnostics.filter(({ severity }) => severity === 'error').length
  const warnings = diagnostics.length - errors
  const passed = agent !== undefined && errors === 0

  if (json) {
    console.log(JSON.stringify(result, null, 2))
    return passed ? 0 : 1
  }

  for (const diagnostic of diagnostics) console.log(formatDiagnostic(diagnostic, locale))
  if (!passed) {
    console.log(text('check.failed', { errors, warnings }))
    return 1
  }
  const counts = {
    skills: agent.skills.length,
    builtins: agent.builtins.length,
    scripts: agent.scripts.length,
  }
  console.log(text('check.passed', { name: agent.name, warnings, ...counts }))
  console.log(text(requests.length > 0 ? 'check.asks' : 'check.asks-nothing'))
  for (const request of requests) console.log(requestLine(request, locale))
  if (promptTokens) console.log(describeTokens(promptTokens))
  if (requests.some(({ kind }) => kind === 'mcp' || kind === 'bridge')) {
    console.log(text('check.tokens-outside'))
  }
  return 0
}

function describeTokens({ instructions, rules, tools, total }: PromptTokens): string {
  const parts = Object.entries({ instructions, rules, ...tools }).map((part) => part.join(' '))
  return text('check.tokens', { total, parts: parts.join(', ') })
}
