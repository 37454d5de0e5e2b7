import assert from 'node:assert/strict'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import type { Files } from '../support/files'
import { startSuite } from '../support/suite'
import { until } from '../support/wait'
import { SERVICES, type ServiceName, startProvider } from '.'

/**
 * Has an agent answer once through every stand-in, none of which may refuse it. Gives the names of
 * the tools that they were offered. Only a `trusted` agent's MCP servers are started.
 */
export async function offerEverywhere(files: Files, { trusted = false } = {}) {
  const names = Object.keys(SERVICES) as ServiceName[]
  const all = await Promise.all(names.map((name) => startProvider(name, { contextTokens: 1e6 })))
  const { app, ask, edit, root } = await startSuite({
    agents: { gm: files },
    config: { trusted: trusted ? ['gm'] : [] },
    provider: all[0],
    hostConfig: { providers: all.map(({ provider }) => provider), maxContextTokens: 1e6 },
  })
  const isReady = () => app.agentdir.mcpStatus('gm').every(({ state }) => state === 'connected')
  if (trusted) await until(isReady, 'the MCP servers')

  const acl = readFileSync(join(root, 'gm/agent.acl'), 'utf8').replace(/^agent {[^}]*}/m, '')
  const offers = new Set<string>()
  for (const { chatModel, script, refusals, requests } of all) {
    await edit('gm', { 'agent.acl': `agent { model = "${chatModel}" }\n${acl}` })
    script('Hello.')
    const replies = await ask('<at id="bot"/> hello', { channelId: chatModel })
    assert.deepEqual(
      refusals.map(({ body }) => body),
      [],
      chatModel,
    )
    assert.deepEqual(replies, ['Hello.'], chatModel)
    offers.add(
      requests[0].tools
        .map(({ name }) => name)
        .sort()
        .join(),
    )
  }
  assert.equal(offers.size, 1)
  return [...offers][0].split(',')
}
