import type { Context } from 'koishi'
import type { BridgeCall, ProgramError } from 'koishi-plugin-agentdir'
import { invalid } from './errors'
import { LIMITS } from './limits'
import { KINDS } from './operations'
import library from './voxel.js?text'

const LOG_CHARS = 2000
const DO_LESS = 'Use fill and shell instead of many set calls, or split it into several programs.'

function nextStep({ kind }: ProgramError): string {
  const tooMuch = ['cpu', 'wall', 'memory', 'output'].includes(kind)
  return tooMuch ? `Look for an endless loop. ${DO_LESS}` : 'Correct it and run it again.'
}

function firstLines(logs: string[]): string[] {
  let chars = 0
  for (const [index, line] of logs.entries()) {
    chars += line.length + 1
    if (chars > LOG_CHARS) return [...logs.slice(0, index), `(${logs.length - index} more lines)`]
  }
  return logs
}

/** Runs a build program in the sandbox, and gives the record of its operations. */
export async function recordProgram(
  ctx: Context,
  { agent, signal }: BridgeCall,
  code: string,
): Promise<{ recording: string; logs: string[] }> {
  if (code.length > LIMITS.programChars) {
    throw invalid(
      `the program has ${code.length} characters, and may have ${LIMITS.programChars}. ` +
        'Use loops, or split it into several programs.',
    )
  }
  const { allTones, COLOR_BLOCKS } = await import('../blocks')
  const input = {
    kinds: KINDS,
    maxOperations: LIMITS.operations,
    colors: COLOR_BLOCKS,
    tones: allTones(),
  }
  const timeoutMs = LIMITS.programMs
  const result = await ctx.agentdir.run({ agent, signal, code, library, input, timeoutMs })
  if (!result.ok) {
    const { line, message } = result.error
    const cause = `${line ? `line ${line}: ` : ''}${message.replace(/\.$/, '')}`
    throw invalid(`${cause}. Nothing was applied. ${nextStep(result.error)}`)
  }

  return { recording: String(result.value), logs: firstLines(result.logs) }
}
