import assert from 'node:assert/strict'
import { startSuite } from '../support/suite'
import { type StandIn, startProvider } from '.'

const GROUP = { channelId: 'group' }
const MENTION = '<at id="bot"/>'
const compute = { name: 'evalJsCode', input: { code: 'return 1' } }

const usageOf = ({ answered }: StandIn, index = -1) => answered.at(index)!.answer.usage

describe("Anthropic's prompt cache", () => {
  async function start(hostConfig = {}) {
    const provider = await startProvider('anthropic')
    const keeper = { 'agent.acl': 'memory {}', 'instructions.md': 'Be brief. '.repeat(500) }
    const suite = await startSuite({ agents: { keeper }, provider, hostConfig })
    provider.otherwise({ thinking: 'Hm.', text: 'Yes.' })
    async function chatter(lines: number) {
      for (let line = 0; line < lines; line++) await suite.ask('talk '.repeat(40), GROUP)
    }
    return { ...suite, provider, chatter }
  }

  /** All of the request before the latest, but for a note and a message, was read. */
  function assertReadsThePast(provider: StandIn) {
    const unread = usageOf(provider, -2).input - usageOf(provider).cached
    assert.ok(unread < 120, `${unread} tokens were not read`)
  }

  it('serves the step before, after many calls at once', async () => {
    const { ask, provider } = await start()
    provider.script({ calls: [compute] }, { calls: Array(12).fill(compute) })
    await ask('go')
    assert.equal(usageOf(provider).cached, usageOf(provider, -2).input)
  })

  it('serves more with each step of a turn that has outgrown the window', async () => {
    const { ask, provider } = await start({ maxContextTokens: 4000 })
    const long = { calls: [{ ...compute, input: { code: 'return "word ".repeat(1200)' } }] }
    provider.script(long, long, long, long, long)
    await ask('go')
    assert.match(JSON.stringify(provider.requests.at(-3)!.body), /result was removed/)
    assert.ok(usageOf(provider).cached > usageOf(provider, -2).cached)
  })

  it('serves the instructions to another group', async () => {
    const { ask, provider } = await start()
    await ask(`${MENTION} hi`, { channelId: 'other' })
    await ask(`${MENTION} hi`, GROUP)
    assertReadsThePast(provider)
  })
})
