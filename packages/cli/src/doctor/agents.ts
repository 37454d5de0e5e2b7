import { isChinese } from '@agentdir/kit'
import type { Agentdir, AgentSummary, Channel } from 'koishi-plugin-agentdir'
import { textIn } from '../messages'
import { fault, type Finding, note, ok, warning } from './finding'
import { masked } from './privacy'

const MAX_LISTED = 5

function listOf(items: string[]): string {
  return items.slice(0, MAX_LISTED).join(', ') + (items.length > MAX_LISTED ? ', …' : '')
}

function nameOf({ platform, channelId }: Channel): string {
  return `${platform.split(':')[0]} ${masked(channelId)}`
}

/** Only where the problems are: their texts quote the agent's files. */
function examineFiles({ name: agent, health, isBound, diagnostics }: AgentSummary): Finding {
  if (health === 'good') return ok('agent', { agent })
  const places = diagnostics.map(({ file, line }) => (line ? `${file}:${line}` : file))
  const level = health === 'broken' && isBound ? fault : warning
  return level(`agent-${health}`, { agent, places: listOf([...new Set(places)]) })
}

function examineDrawing({ name: agent, limits }: AgentSummary): Finding[] {
  const lacksModel = limits.some(({ limit }) => limit === 'no-image-model')
  return lacksModel ? [warning('no-image-model', { agent })] : []
}

/** In the words of the console's summary, but without a host's name: it may be the operator's own. */
function examineApprovals({ name: agent, pending }: AgentSummary, locale: string): Finding[] {
  const requests = pending.map(
    ({ kind, name, title }) =>
      title?.[isChinese(locale) ? 'zh-CN' : 'en-US'] ??
      textIn(locale, `doctor.request-${kind}`, { name }),
  )
  return [...new Set(requests)].map((request) => warning('approval', { agent, request }))
}

function examineAccess(agentdir: Agentdir, { name: agent, servers }: AgentSummary): Finding[] {
  const lacking = {
    variables: agentdir.grants
      .of(agent)
      .variables.flatMap(({ name, used, source }) => (used && source === 'unset' ? name : [])),
    servers: servers.flatMap(({ name, state }) => (state === 'unavailable' ? name : [])),
  }
  return Object.entries(lacking)
    .filter(([, names]) => names.length > 0)
    .map(([key, names]) => warning(key, { agent, names: listOf(names) }))
}

/** Whether each agent loads, and has the approvals and the values that it asks for. */
export async function examineAgents(
  agentdir: Agentdir,
  hasData: boolean,
  locale: string,
): Promise<Finding[]> {
  const agents = await Promise.all(agentdir.list().map(({ name }) => agentdir.status.agent(name)))
  if (agents.length === 0) return [fault('no-agent')]
  return agents.flatMap((agent) => [
    examineFiles(agent),
    ...examineDrawing(agent),
    ...(hasData && agent.health !== 'broken'
      ? [...examineApprovals(agent, locale), ...examineAccess(agentdir, agent)]
      : []),
  ])
}

/** Whether an agent serves each of the `platforms`, and the channels that are known there. */
export async function examineBindings(
  agentdir: Agentdir,
  platforms: string[],
  hasData: boolean,
): Promise<Finding[]> {
  const { channels } = await agentdir.bindings.list({ limit: Number.MAX_SAFE_INTEGER })
  const rules = agentdir.bindings.rules().map(({ agent, platform }) => {
    return { agent, on: [platform].flat().flatMap((name) => name || []) }
  })
  const served = channels.flatMap(({ channel, claims: [claim] }) =>
    claim?.agent ? { agent: claim.agent, on: [channel.platform] } : [],
  )
  const bindings = [...rules, ...served]
  const findings: Finding[] = []
  // Without the database, a binding that was made in chat may be all that is missing.
  const unbound = (platform: string) => (hasData ? fault : warning)('unbound', { platform })

  for (const agent of new Set(bindings.map(({ agent }) => agent))) {
    if (agentdir.list().some(({ name }) => name === agent)) continue
    findings.push(fault('bound-to-nothing', { agent }))
  }
  for (const platform of new Set(rules.flatMap(({ on }) => on))) {
    if (platform.startsWith('sandbox') || platforms.includes(platform)) continue
    findings.push(warning('bound-elsewhere', { platform }))
  }
  for (const platform of platforms) {
    const here = bindings.filter(({ on }) => on.length === 0 || on.includes(platform))
    const agents = listOf([...new Set(here.map(({ agent }) => agent))])
    findings.push(agents ? ok('bound', { platform, agents }) : unbound(platform))
  }
  if (bindings.length + platforms.length === 0) findings.push(unbound('sandbox'))

  const vacant = channels.filter(({ claims }) => !claims[0]?.agent)
  const held = channels.filter(({ hold }) => hold)
  for (const [level, key, found] of [
    [note, 'vacant', vacant],
    [warning, 'held', held],
  ] as const) {
    const names = listOf(found.map(({ channel }) => nameOf(channel)))
    if (names) findings.push(level(key, { count: found.length, names }))
  }
  return findings
}

/** What came of the last message that an agent heard, without a word of it. */
export async function examineLastMessage(agentdir: Agentdir, locale: string): Promise<Finding> {
  const { rows } = await agentdir.ledger.list({}, locale)
  const row = rows.find(({ outcome, origin }) => outcome !== 'background' && origin !== 'notice')
  if (!row) return note('nothing-heard')
  const { agent, channel, outcome, explanation = '', at } = row
  const minutes = Math.round((Date.now() - at) / 60_000)
  const params = { agent, channel: nameOf(channel), minutes, explanation }
  if (outcome === 'replied') return ok('last-replied', params)
  return (outcome === 'quiet' || outcome === 'silent' ? note : warning)('last-unanswered', params)
}
