import type { Account } from './accounts'
import { toolUseFor } from './agents'
import type { Findings } from './findings'
import { AGENTS, marksIn } from './plan'

/** How long after a kill a server may be unavailable, which covers its pause between tries. */
const OUTAGE_MS = 30_000
/** What the model is told of a kill before its call, and of one during it. */
const OUTAGE = /is unavailable|failed during/

/** An answer is not enough: this checks that prompts were current and that tools did their work. */
export class Expectations {
  private readonly killedAt = Array<number>(AGENTS).fill(-Infinity)
  private readonly due = Array<number>(AGENTS).fill(0)

  constructor(private readonly findings: Findings) {}

  noteKill(agent: number) {
    this.killedAt[agent] = performance.now()
  }

  noteVersion(agent: number, version: number) {
    this.due[agent] = version
  }

  checkPrompt(account: Account, prompt: string) {
    const [version = -1] = marksIn(prompt, 'v')
    if (version >= this.due[account.agent]) return
    this.findings.violate('a prompt is outdated or missing', { version, ...account })
  }

  checkResult(account: Account, result: string) {
    const { kind, agent, reload } = account
    const wasKilled = kind === 'mcp' && performance.now() - this.killedAt[agent] < OUTAGE_MS
    if (toolUseFor(account)?.expected.test(result))
      this.findings.count(`tools: ${kind}, as expected`)
    else if (wasKilled && OUTAGE.test(result)) this.findings.count('tools: mcp, met a kill')
    else if (reload) this.findings.count('tools: met a reload')
    else this.findings.violate('a tool gave the wrong result', { result, ...account })
  }
}
