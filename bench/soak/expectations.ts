import { type Account, metRebind } from './accounts'
import { toolUseFor } from './agents'
import type { Findings } from './findings'
import { AGENTS, marksIn } from './plan'
import type { Posts } from './posts'

/** How long after a kill a server may be unavailable, which covers its pause between tries. */
const OUTAGE_MS = 30_000
/** What the model is told of a kill before its call, and of one during it. */
const OUTAGE = /is unavailable|failed during/

/** A run in which one of these was never counted has not tried that feature. */
const FEATURES = [
  ...['remember', 'knowledge'].map((kind) => `tools: ${kind}, as expected`),
  ...['reminder', 'feed', 'webhook'].map((source) => `features: ${source} posts`),
  ...['past chat', 'lore', 'notes recalled', 'stickers', 'second bubbles', 'triggers', 'mutes'].map(
    (it) => `features: ${it}`,
  ),
]

/** An answer is not enough: this checks that prompts were current and that tools did their work. */
export class Expectations {
  private readonly killedAt = Array<number>(AGENTS).fill(-Infinity)
  private readonly due = Array<number>(AGENTS).fill(0)

  constructor(
    private readonly posts: Posts,
    private readonly findings: Findings,
  ) {}

  noteKill(agent: number) {
    this.killedAt[agent] = performance.now()
  }

  noteVersion(agent: number, version: number) {
    this.due[agent] = version
  }

  checkPrompt(account: Account, prompt: string, request: string) {
    if (account.kind === 'lore') {
      if (request.includes('The lighthouse of')) this.findings.count('features: lore')
      else this.findings.violate('lore is missing', account)
    }
    // In a tool's call, a note's text follows the name of its field.
    if (/(?<!remember\W+)\{m\d+\}/.test(request)) this.findings.count('features: notes recalled')

    const [version = -1] = marksIn(prompt, 'v')
    if (version >= this.due[account.agent]) return
    this.findings.violate('a prompt is outdated or missing', { version, ...account })
  }

  noteCall({ kind, id, agent, channel }: Account) {
    if (kind === 'reminder') this.posts.allowReminder(id, agent, channel)
  }

  checkResult(account: Account, result: string) {
    const { kind, agent, reload } = account
    if (kind === 'history' && result.includes('{q')) this.findings.count('features: past chat')
    if (kind === 'reminder' && !metRebind(account) && result.includes('Set:')) {
      this.posts.expectReminder(account.id)
    }
    const wasKilled = kind === 'mcp' && performance.now() - this.killedAt[agent] < OUTAGE_MS
    if (toolUseFor(account)?.expected.test(result))
      this.findings.count(`tools: ${kind}, as expected`)
    else if (wasKilled && OUTAGE.test(result)) this.findings.count('tools: mcp, met a kill')
    else if (reload) this.findings.count('tools: met a reload')
    else this.findings.violate('a tool gave the wrong result', { result, ...account })
  }

  checkCoverage() {
    const untried = FEATURES.filter((it) => !this.findings.counts.has(it))
    for (const what of untried) this.findings.violate('a feature was never seen at work', what)
  }
}
