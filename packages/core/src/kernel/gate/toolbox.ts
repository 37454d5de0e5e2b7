import { matchesTool } from '@agentdir/directory'
import type { Source } from '@agentdir/sandbox'
import type { Context } from 'koishi'
import type { Snapshot } from '../agents/snapshot'
import { Seam } from '../util/seam'
import { Refusal } from '../util/tool-errors'
import { scriptTool } from './script'
import type { Tool, ToolContext } from './tool'

/** A tool that the model sees. Its name and schema are fixed; only its description varies. */
export interface ModelTool<Input = never, Own = void> extends Tool<Input, Own> {
  /** Left out for an agent without the feature, even where the host could not add it later. */
  optional?: boolean
  /** The same, of a tool that every agent has unless it says no. */
  isDeclinedBy?(agent: Snapshot): boolean
  /** Nothing when this agent has no use for the tool. */
  describe(view: ToolView): string | undefined
}

/** A tool that sandboxed code calls. None of these is registered with the host. */
export interface InnerTool<Input = never, Own = void> extends Tool<Input, Own> {
  /** How the module `agentdir` offers it, as the model is told. */
  helper: string
  /** Whether telling the model of it would be a waste of tokens. It can be called all the same. */
  isIdleFor?(agent: Snapshot): boolean
  /** Whether the model's own code may call it, where the folder does not say. */
  byDefault?(agent: Snapshot): boolean
  /** For one that a block brings: whether the agent has that block. To others it does not exist. */
  isFor?(agent: Snapshot): boolean
}

/** A feature's tools. They are plain data, so that their cost is known without a running bot. */
export interface ToolSet<Own = void> {
  model?: ModelTool<never, Own>[]
  inner?: InnerTool<never, Own>[]
}

/** A tool as the model is offered it. */
export interface OfferedTool extends Pick<Tool, 'name' | 'schema' | 'waits'> {
  description: string
  /** For one from a `ToolSource`, the name by which the gate knows it. */
  gateName?: string
}

/** A family of tools whose names are known only while the bot runs, such as those of MCP servers. */
export interface ToolSource {
  find(name: string): Tool | undefined
  /** Patterns of those that the agent asks for. The model's own code may call them by default. */
  askedFor(agent: Snapshot): string[]
  /** What the model is told that its code can reach, a line each. */
  describe(agent: Snapshot, allowed: readonly string[]): { modules?: string[]; globals?: string[] }
  /** Nothing unless the specifier is this source's. */
  loadModule?(specifier: string, context: ModuleContext): Promise<Source> | undefined
  offerDirectly?(agent: Snapshot): OfferedTool[]
  /** For the model, which on a host that freezes its tools may hold an outdated offer. */
  findDirect?(gateName: string): Tool | undefined
}

export interface ModuleContext extends Pick<ToolContext, 'turn' | 'signal'> {
  /** Patterns of the tools that the importing code may call. */
  allowed: readonly string[]
}

/** The tools for code, as one agent has them. */
export interface ToolView {
  agent: Snapshot
  innerTools: readonly InnerTool<never, never>[]
  sources: readonly ToolSource[]
}

/** Every tool that features have added. */
export class Toolbox {
  readonly sources = new Seam<ToolSource>()
  private readonly model = new Seam<ModelTool>()
  private readonly inner = new Seam<InnerTool>()

  /** Few, and in a fixed order: hosts freeze the list, and providers cache it. */
  get modelTools(): readonly ModelTool[] {
    return this.model.all
  }

  add<Own>(ctx: Context, { model = [], inner = [] }: ToolSet<Own>, own: Own): void {
    this.model.add(ctx, ...model.map((tool) => ({ ...tool, ...withOwn(tool, own) })))
    this.inner.add(ctx, ...inner.map((tool) => ({ ...tool, ...withOwn(tool, own) })))
  }

  viewOf(agent: Snapshot): ToolView {
    const innerTools = this.inner.all.filter((tool) => this.has(agent, tool))
    return { agent, innerTools, sources: this.sources.all }
  }

  /** The tool that code means by a name. It throws a Refusal if there is none. */
  findInner(agent: Snapshot, name: string): Tool {
    const script = agent.scripts.find((candidate) => candidate.name === name)
    if (script) return scriptTool(script)
    const inner = this.inner.all.find((tool) => tool.name === name && this.has(agent, tool))
    return inner ?? this.firstOf((source) => source.find(name)) ?? refuseUnknown(name)
  }

  findForModel(name: string): ModelTool | undefined {
    return this.modelTools.find((tool) => tool.name === name)
  }

  /** Looked up for each call, since a host may keep its list through a reload of the plugin. */
  findOffered({ name, gateName }: Pick<OfferedTool, 'name' | 'gateName'>): Tool {
    const tool = gateName
      ? this.firstOf((source) => source.findDirect?.(gateName))
      : this.findForModel(name)
    return tool ?? refuseUnknown(name)
  }

  loadModule(specifier: string, context: ModuleContext): Promise<Source> | undefined {
    return this.firstOf((source) => source.loadModule?.(specifier, context))
  }

  private has(agent: Snapshot, tool: InnerTool): boolean {
    return (tool.isFor?.(agent) ?? true) && !this.isTaken(agent, tool.name)
  }

  /** An agent's scripts and bridges keep their names, whatever tools a later release brings. */
  private isTaken(agent: Snapshot, name: string): boolean {
    const isAskedOf = (source: ToolSource): boolean =>
      source.askedFor(agent).some((pattern) => matchesTool(pattern, name)) && !!source.find(name)
    return agent.scripts.some((script) => script.name === name) || this.sources.all.some(isAskedOf)
  }

  private firstOf<Found>(ask: (source: ToolSource) => Found | undefined): Found | undefined {
    return this.sources.all.map(ask).find((found) => found !== undefined)
  }
}

function refuseUnknown(name: string): never {
  throw new Refusal(`there is no tool "${name}" now. Do not retry it.`, 'unknown-tool')
}

/** A tool with what its feature gives it, ready for the gate. */
export function withOwn<Own>(
  tool: Tool<never, Own>,
  own: Own,
): Tool & Required<Pick<Tool, 'prepare'>> {
  return {
    ...tool,
    prepare: async (input, turn) => (tool.prepare ? tool.prepare(input, turn, own) : input),
    run: (input, context) => tool.run(input, context, own),
  }
}
