import type { Diagnostic } from '@agentdir/directory'
import type { Features } from '../../features'
import type { McpStatus } from '../../features/mcp'
import type { ScheduleOutlook } from '../../features/schedules'
import type { Concern } from '../../kernel/agents/concern'
import {
  type AgentEntry,
  errorsFirst,
  type Health,
  healthOf,
  inLanguage,
} from '../../kernel/agents/registry'
import type { Snapshot } from '../../kernel/agents/snapshot'
import { type AgentLimit, type DescribedLimit, limitsOf } from '../../kernel/api/limits'
import type { KnownChannel } from '../../kernel/bindings/known'
import { costAt } from '../../kernel/budget/money'
import { type ShownRequest, showRequest } from '../../kernel/grants/requests'
import type { Kernel } from '../../kernel/kernel'
import type { Cost } from '../../kernel/ledger/records'
import type { HostLimit, HostState } from '../../kernel/turn/host'
import { type PromptTokens, promptTokensOf } from '../inspect'
import { type AgentsConcern, type ConcernParts, findConcerns } from './concerns'
import { followSetup, type Setup, type SetupParts, type SetupStep } from './setup'

export type { AgentsConcern, Concern }
export type { AgentLimit, DescribedLimit, Health, HostLimit, HostState }
export type { ScheduleOutlook, Setup, SetupStep }

/** An agent at a glance. For one that has never loaded, the counts are 0. */
export interface AgentOverview {
  name: string
  description?: string
  health: Health
  /** Whether any rule or binding names it. A wildcard may do so before any channel is known. */
  isBound: boolean
  counts: Record<
    'problems' | 'pending' | 'channels' | 'skills' | 'scripts' | 'modules' | 'servers',
    number
  >
  /** How many of its MCP servers are unavailable. */
  failingServers: number
  /** The soonest of the schedules that have a channel to run in. */
  nextRun?: ScheduleOutlook
  promptTokens?: PromptTokens
  /** An estimate of what those cost in one request, uncached, if its model has a price. */
  promptCost?: Cost
}

/** A skill, script or module. */
export interface AgentPart {
  name: string
  description: string
  file: string
  /** The chat command that runs a script. */
  command?: string
}

/** All that there is to tell of an agent, as it is running. */
export interface AgentSummary extends AgentOverview {
  /** Absent when it uses the host's. */
  model?: string
  timezone?: string
  /** Errors first, each `message` in the language asked for. */
  diagnostics: Diagnostic[]
  /** What awaits approval. An MCP server that runs on this machine is a `program`. */
  pending: { kind: string; name: string; title?: ShownRequest['title'] }[]
  skills: AgentPart[]
  scripts: AgentPart[]
  modules: AgentPart[]
  servers: McpStatus[]
  schedules: ScheduleOutlook[]
  limits: AgentLimit[]
}

/** `ctx.agentdir.status`: how the bot and its agents are doing. It reads no file and starts nothing. */
export class StatusApi {
  /** Which steps from an empty bot to a first answer are done. */
  readonly setup: () => Promise<Setup>
  private readonly costs = new WeakMap<Snapshot, PromptTokens>()

  constructor(
    private readonly kernel: SetupParts &
      ConcernParts &
      Pick<Kernel, 'checked' | 'grants' | 'known'>,
    private readonly features: Pick<Features, 'mcp' | 'schedules'>,
  ) {
    this.setup = followSetup(kernel)
  }

  /** What is wrong in the settings of core, our host and the console's page, a line each. */
  settingProblems(locale = 'en-US'): string[] {
    return this.kernel.checked.problems(this.kernel.agents, locale)
  }

  /** What keeps the bot or an agent from working, for as long as it does. */
  async concerns(locale = 'en-US'): Promise<AgentsConcern[]> {
    return findConcerns(this.kernel, this.features, await this.channelsByAgent(), locale)
  }

  /** Every agent, by name. */
  async agents(): Promise<AgentOverview[]> {
    const entries = this.kernel.agents.list()
    const channels = await this.channelsByAgent()
    const visits = await this.kernel.visits.ofEach(entries.map(({ name }) => name))
    return entries.map((entry, index) => {
      const { name, snapshot } = entry
      const schedules = snapshot
        ? this.features.schedules.outlookOf(snapshot, visits[index] ?? [])
        : []
      return this.overviewOf(entry, channels.get(name), schedules)
    })
  }

  /** One agent in full. It rejects if there is none of that name. */
  async agent(name: string, locale = 'en-US'): Promise<AgentSummary> {
    const { agents, visits, grants } = this.kernel
    const entry = agents.require(name)
    const { snapshot: agent } = entry
    const channels = (await this.channelsByAgent()).get(name)
    const schedules = agent ? this.features.schedules.outlookOf(agent, await visits.of(name)) : []
    const pending = agent ? grants.pending(agent).map(showRequest) : []
    return {
      ...this.overviewOf(entry, channels, schedules),
      ...partsOf(agent),
      model: agent?.model,
      timezone: agent?.timezone,
      diagnostics: errorsFirst(inLanguage(entry.diagnostics, locale)),
      pending: pending.map(({ kind, name, title }) => ({ kind, name, ...(title && { title }) })),
      servers: agent ? this.features.mcp.statusOf(agent) : [],
      schedules,
      limits: agent ? limitsOf(this.kernel.host, agent, channels ?? [], locale) : [],
    }
  }

  /** It has an entry for every agent that a binding names, even if no channel is known for it. */
  private async channelsByAgent(): Promise<Map<string, KnownChannel[]>> {
    const all = await this.kernel.known.all()
    const { bindings } = this.kernel
    const served = new Map([...bindings.names()].map((name) => [name, [] as KnownChannel[]]))
    for (const known of all) served.get(bindings.find(known.channel)?.agent ?? '')?.push(known)
    return served
  }

  private overviewOf(
    entry: AgentEntry,
    channels: KnownChannel[] | undefined,
    schedules: ScheduleOutlook[],
  ): AgentOverview {
    const { grants } = this.kernel
    const { name, snapshot: agent, diagnostics } = entry
    const servers = agent ? this.features.mcp.statusOf(agent) : []
    const promptTokens = agent && this.tokensOf(agent)
    const price = agent && this.kernel.host.priceFor(agent)
    return {
      name,
      description: agent?.description,
      health: healthOf(entry),
      isBound: channels !== undefined,
      counts: {
        problems: diagnostics.length,
        pending: agent ? grants.pending(agent).length : 0,
        channels: channels?.length ?? 0,
        skills: agent?.skills.length ?? 0,
        scripts: agent?.scripts.length ?? 0,
        modules: agent?.builtins.length ?? 0,
        servers: servers.length,
      },
      failingServers: servers.filter(({ state }) => state === 'unavailable').length,
      nextRun: schedules.find(({ next, channels }) => next !== undefined && channels > 0),
      promptTokens,
      ...(promptTokens && price && { promptCost: costAt(price, { input: promptTokens.total }) }),
    }
  }

  private tokensOf(agent: Snapshot): PromptTokens {
    const cost = this.costs.get(agent) ?? promptTokensOf(agent)
    this.costs.set(agent, cost)
    return cost
  }
}

function partsOf(agent?: Snapshot): Pick<AgentSummary, 'skills' | 'scripts' | 'modules'> {
  const { skills = [], scripts = [], builtins = [] } = agent ?? {}
  // Field by field, to leave the bodies and sources behind.
  const part = ({ name, description, file, command }: AgentPart): AgentPart => {
    return { name, description, file, command }
  }
  return {
    skills: skills.map(part),
    scripts: scripts.map(part),
    modules: builtins.map(({ name, summary, file }) => ({ name, description: summary, file })),
  }
}
