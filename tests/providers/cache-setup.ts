import assert from 'node:assert/strict'
import { startSuite } from '../support/suite'
import { type StandIn, startProvider } from '.'

export const GROUP = { channelId: 'group' }
export const MENTION = '<at id="bot"/>'

export const usageOf = ({ answered }: StandIn, index = -1) => answered.at(index)!.answer.usage

export async function start(hostConfig = {}) {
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
export function assertReadsThePast(provider: StandIn) {
  const unread = usageOf(provider, -2).input - usageOf(provider).cached
  assert.ok(unread < 120, `${unread} tokens were not read`)
}
