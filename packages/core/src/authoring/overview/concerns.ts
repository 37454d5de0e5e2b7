import type { Features } from '../../features'
import type { Concern } from '../../kernel/agents/concern'
import { type AgentEntry, inLanguage } from '../../kernel/agents/registry'
import type { Snapshot } from '../../kernel/agents/snapshot'
import type { KnownChannel } from '../../kernel/bindings/known'
import { requestsOf, variablesOf } from '../../kernel/grants/requests'
import type { Kernel } from '../../kernel/kernel'
import type { ModelHealth } from '../../kernel/turn/models'

/** A concern, and whom it affects. That of a model may affect many agents, or none in particular. */
export interface AgentsConcern extends Concern {
  agents: string[]
}

export type ConcernParts = Pick<
  Kernel,
  'agents' | 'bindings' | 'grants' | 'variables' | 'host' | 'hooks'
>

/** All that needs the operator, models first. `channels` has those that each agent serves. */
export function findConcerns(
  kernel: ConcernParts,
  { mcp }: Pick<Features, 'mcp'>,
  channels: Map<string, KnownChannel[]>,
  locale: string,
): AgentsConcern[] {
  const own = kernel.agents.list().flatMap((entry) => {
    const { name, snapshot: agent } = entry
    const down = agent ? mcp.statusOf(agent).filter(({ state }) => state === 'unavailable') : []
    return [
      ...inFiles(entry, locale),
      ...(agent ? inAccess(kernel, agent) : []),
      ...down.map(({ name }): Concern => ({ kind: 'server', name })),
      ...kernel.hooks.all.flatMap((feature) => (agent && feature.concerns?.(agent, locale)) ?? []),
    ].map((concern) => ({ ...concern, agents: [name] }))
  })
  return [...inModels(kernel, channels, locale), ...own]
}

function inFiles({ diagnostics }: AgentEntry, locale: string): Concern[] {
  const documents = diagnostics.filter(({ code }) => code.startsWith('document.'))
  const others = diagnostics.filter((it) => !documents.includes(it))
  // One for each agent: its summary lists them all.
  const first = others.find(({ severity }) => severity === 'error') ?? others[0]
  const concernsOf = (kind: Concern['kind'], found: typeof documents): Concern[] =>
    inLanguage(found, locale).map(({ message: text, file, line }) => ({
      kind,
      text,
      ...(file !== '.' && { file, line }),
    }))
  return [...concernsOf('files', first ? [first] : []), ...concernsOf('document', documents)]
}

function inAccess({ grants, variables }: ConcernParts, agent: Snapshot): Concern[] {
  const names = [...new Set(requestsOf(agent).flatMap(variablesOf))]
  const unset = names.filter((name) => !variables.read(agent, name)?.trim())
  return [
    ...unset.map((name): Concern => ({ kind: 'variable', name })),
    ...(grants.pending(agent).length > 0 ? [{ kind: 'approval' } as const] : []),
  ]
}

function inModels(
  { agents, bindings, host }: ConcernParts,
  channels: Map<string, KnownChannel[]>,
  locale: string,
): AgentsConcern[] {
  const { isRunning, model: hostsOwn } = host.state()
  const all = agents.snapshots()
  if (!isRunning) return [{ kind: 'no-model', agents: all.map(({ name }) => name) }]

  const fallback = hostsOwn && (host.fullNameOf(hostsOwn.name) ?? hostsOwn.name)
  const users = new Map<string | undefined, Set<string>>()
  const use = (model: string | undefined, { name }: Snapshot): unknown =>
    users.set(model, (users.get(model) ?? new Set<string>()).add(name))
  const unknown: AgentsConcern[] = []
  for (const agent of all) {
    const served = channels.get(agent.name) ?? []
    const versions = [agent, ...served.flatMap(({ channel }) => bindings.agentFor(channel) ?? [])]
    for (const model of new Set(versions.map((it) => it.model))) {
      use((model && host.fullNameOf(model)) || fallback, agent)
    }
    for (const name of new Set(
      versions.flatMap((it) => [it.model ?? [], it.will.judge ?? []].flat()),
    )) {
      const fullName = host.fullNameOf(name)
      if (fullName) use(fullName, agent)
      else unknown.push({ kind: 'model-name', name, agents: [agent.name] })
    }
  }

  const usersOf = (model?: string): string[] => [...(users.get(model) ?? [])]
  const health = host.models()?.health({ locale }) ?? []
  // The host remembers a model's failure even after the last agent has turned to another.
  const failing = health
    .filter(({ model, namedIn }) => namedIn !== undefined || users.has(model))
    .flatMap((it) => concernOf(it, usersOf(it.model)))
  const isTold = failing.some(({ name }) => name === fallback)
  const lacking = !hostsOwn?.isKnown && !isTold ? usersOf(fallback) : []
  return [
    ...(lacking.length > 0 ? [{ kind: 'no-model', agents: lacking } as const] : []),
    ...failing,
    ...unknown,
  ]
}

function concernOf(health: ModelHealth, agents: string[]): AgentsConcern[] {
  const { model: name, state, lastFailure, namedIn } = health
  if (!lastFailure || (state !== 'failing' && state !== 'down')) return []
  const { cause, text, detail } = lastFailure
  // The name of a model that only agents ask for is mended in their settings.
  const kind = cause === 'model' && !namedIn ? 'model-name' : 'model'
  return [{ kind, name, text, detail, agents }]
}
