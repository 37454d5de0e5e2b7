import { matchesTool } from '@agentdir/directory'
import { isRecord, messageOf, oneLine, untilAborted } from '@agentdir/kit'
import type { Context } from 'koishi'
import type { Snapshot } from '../../kernel/agents/snapshot'
import { renderResult } from '../../kernel/code/images'
import { ANY_OBJECT, type Tool, type ToolContext, type ToolOutput } from '../../kernel/gate/tool'
import type { ToolSource } from '../../kernel/gate/toolbox'
import type { Grants } from '../../kernel/grants/grants'
import type { GrantRequest } from '../../kernel/grants/requests'
import type { Kernel } from '../../kernel/kernel'
import type { Caller, Channel } from '../../kernel/koishi/channel'
import type { Turn } from '../../kernel/turn/turn'
import { Refusal, ToolError } from '../../kernel/util/tool-errors'

const BRIDGE_NAME = /^(?!mcp__)[a-z_][\w-]*(\.[a-z_][\w-]*)*$/i
const METHOD_NAME = /^[a-z_]\w*$/i

/** Who calls a bridge's method, and where. None of it comes from the calling code. */
export interface BridgeCall {
  /** The agent's name. */
  agent: string
  channel: Channel
  /** Absent when no person asked. */
  caller?: Caller
  /** Aborts when the calling code has ended. */
  signal: AbortSignal
}

/** Declared as a method, so that an author may give the arguments narrower types. */
type BridgeMethod = { method(call: BridgeCall, ...args: unknown[]): unknown }['method']

/** What a bridge offers. Arguments and results are JSON, and a method may be async. */
export type BridgeMethods = Record<string, BridgeMethod>

/** What the model is told of a bridge's methods, by their names. Each request pays for it. */
export type BridgeDocs = Record<
  string,
  {
    /** As the agent's code calls it, such as `(points: number): number`. */
    signature?: string
    /** What it does, in a line. Whoever is asked to confirm a call reads it too. */
    description?: string
  }
>

interface Bridge {
  docs: BridgeDocs
  name: string
  methods: Map<string, BridgeMethod>
  removed: boolean
}

const turns = new WeakMap<BridgeCall, Turn>()

/** The turn behind a call, which a plugin cannot make up. */
export function turnOf(call: BridgeCall): Turn {
  const turn = turns.get(call)
  if (turn) return turn
  throw new TypeError("pass the very call that the bridge's method was given, not a copy")
}

/** Lets code call the functions that other plugins offer. */
export function apply(ctx: Context, { tools, grants }: Pick<Kernel, 'tools' | 'grants'>): Bridges {
  const bridges = new Bridges(grants)
  tools.sources.add(ctx, bridges)
  return bridges
}

/** The functions that other plugins offer to agents. */
export class Bridges implements ToolSource {
  /** By lower-case name, since grants and permissions ignore case. */
  private readonly bridges = new Map<string, Bridge>()

  constructor(private readonly grants: Grants) {}

  /** Returns the function that removes the bridge again. */
  add(name: string, methods: BridgeMethods, docs: BridgeDocs = {}): () => void {
    if (typeof name !== 'string' || !BRIDGE_NAME.test(name)) {
      throw new TypeError(
        `"${name}" cannot name a bridge: use words joined by dots, like "my.maze"`,
      )
    }
    const key = name.toLowerCase()
    if (this.bridges.has(key)) throw new Error(`there already is a bridge "${name}"`)

    const bridge = { name, methods: bindMethods(name, methods), docs, removed: false }
    checkDocs(bridge)
    this.bridges.set(key, bridge)
    return () => {
      if (!bridge.removed) this.bridges.delete(key)
      bridge.removed = true
    }
  }

  /** The tool `<bridge>.<Method>`. It checks the agent's grant when it is run. */
  find(toolName: string): Tool | undefined {
    const [, bridgeName = '', methodName = ''] = /^(.+)\.(\w+)$/.exec(toolName) ?? []
    const bridge = this.bridges.get(bridgeName.toLowerCase())
    const method = bridge?.methods.get(methodName)
    if (!bridge || !method) return undefined
    return {
      name: `${bridge.name}.${methodName}`,
      purpose: bridge.docs[methodName]?.description,
      schema: ANY_OBJECT,
      run: (input, context) => {
        const what = `the bridge "${bridge.name}"`
        this.grants.require(context.turn.agent, what, (request) => asksFor(request, bridge))
        return invoke(bridge, method, argumentsOf(input), context)
      },
    }
  }

  askedFor({ uses }: Snapshot): string[] {
    return uses.bridges.map((name) => `${name}.*`)
  }

  /** The methods of the bridges that are both present and granted. */
  describe(agent: Snapshot, allowed: readonly string[]): { globals?: string[] } {
    const granted = this.grants.granted(agent)
    const calls = [...this.bridges.values()]
      .filter((bridge) => granted.some((request) => asksFor(request, bridge)))
      .flatMap(({ name, methods, docs }) => {
        // A builtin that wraps the bridge tells how to use it, and two accounts would compete.
        const isWrapped = agent.builtins.some(({ source }) => source.includes(`CS.${name}`))
        const shown = isWrapped ? {} : docs
        return [...methods.keys()].map((method) => ({
          ...shown[method],
          tool: `${name}.${method}`,
        }))
      })
      .filter(({ tool }) => allowed.some((pattern) => matchesTool(pattern, tool)))
    if (calls.length === 0) return {}

    const entries = calls.map(({ tool, signature = '(…)', description }) =>
      oneLine(`CS.${tool}${signature}${description ? ` - ${description}` : ''}`),
    )
    const isProse = calls.some(({ description }) => description)
    const list = isProse ? `\n- ${entries.join('\n- ')}` : ` ${entries.join(', ')}`
    return { globals: [`Global functions:${list}`] }
  }
}

function bindMethods(bridge: string, methods: BridgeMethods): Map<string, BridgeMethod> {
  const bound = new Map<string, BridgeMethod>()
  for (const [name, method] of Object.entries(methods ?? {})) {
    if (!METHOD_NAME.test(name) || typeof method !== 'function') {
      throw new TypeError(`"${name}" of the bridge "${bridge}" must be a function, named by a word`)
    }
    bound.set(name, method.bind(methods))
  }
  if (bound.size === 0) throw new TypeError(`the bridge "${bridge}" needs an object of functions`)
  return bound
}

function checkDocs({ name, methods, docs }: Bridge): void {
  for (const [method, doc] of Object.entries(docs)) {
    if (!methods.has(method)) {
      throw new TypeError(`the bridge "${name}" describes "${method}", which it does not have`)
    }
    const { signature = '()', description = '' } = doc ?? {}
    if (!isRecord(doc) || !String(signature).startsWith('(') || typeof description !== 'string') {
      throw new TypeError(
        `describe "${method}" of the bridge "${name}" as { signature: "(x: number): string", description: "…" }`,
      )
    }
  }
}

function asksFor(request: GrantRequest, bridge: Bridge): boolean {
  // Without an end mark, "maze" would cover the bridge "maze.admin" as if it were a method.
  return request.kind === 'bridge' && matchesTool(`${request.name}/`, `${bridge.name}/`)
}

function argumentsOf(input: Record<string, unknown>): unknown[] {
  return Array.isArray(input.args) && Object.keys(input).length === 1 ? input.args : [input]
}

async function invoke(
  bridge: Bridge,
  method: BridgeMethod,
  args: unknown[],
  { turn, signal }: ToolContext,
): Promise<ToolOutput> {
  if (bridge.removed)
    throw new Refusal(`the bridge "${bridge.name}" is gone. Do not retry.`, 'unavailable')

  // Copies, so that a plugin cannot change whom the rest of the turn acts for.
  const { channel, caller } = structuredClone({ channel: turn.channel, caller: turn.leastCaller })
  const call = { agent: turn.agent.name, channel, caller, signal }
  turns.set(call, turn)
  try {
    const value = asJson(await untilAborted(signal, Promise.resolve(method(call, ...args))))
    const { text, images } = renderResult(value)
    return { output: text, metadata: { value }, images }
  } catch (error) {
    throw new ToolError(`the bridge "${bridge.name}" failed: ${messageOf(error)}`)
  }
}

function asJson(value: unknown): unknown {
  const json: string | undefined = JSON.stringify(value)
  return json === undefined ? undefined : JSON.parse(json)
}
