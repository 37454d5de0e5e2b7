import type { Tool } from './tool'
import type { McpServers } from '../../features/mcp/servers'
import type { Bridges } from '../../features/bridges/bridges'
import type { Turn } from '../turn/turn'
import { isRecord, oneLine } from '../util/values'

/** As much of a turn as a tool's description depends on. */
export interface Offering extends Pick<Turn, 'agent' | 'granted'> {
  services: { mcp: Pick<McpServers, 'of'>; bridges: Pick<Bridges, 'offeredTo'> }
}

/** A tool that the model sees. Its name and schema are fixed; only its description varies. */
export interface ModelTool<Input = never> extends Tool<Input> {
  /** Left out for an agent without the feature, even where the host could not add it later. */
  optional?: boolean
  /** Nothing when this agent has no use for the tool. */
  describe(turn: Offering): string | undefined
}

/** One entry of a catalogue, kept to one line. */
export function bullet(name: string, description: string): string {
  const text = oneLine(description)
  return text ? `- ${name}: ${text}` : `- ${name}`
}

/** Undoes two habits of models: `null` for what they mean to leave out, and `inputs` as JSON text. */
export function tidyInput(input: unknown): unknown {
  if (!isRecord(input)) return input
  const inputs = typeof input.inputs === 'string' ? parseOrKeep(input.inputs) : input.inputs
  return withoutNulls({ ...input, inputs: isRecord(inputs) ? withoutNulls(inputs) : inputs })
}

function withoutNulls(fields: Record<string, unknown>): Record<string, unknown> {
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => (value ?? null) !== null))
}

function parseOrKeep(text: string): unknown {
  try {
    return JSON.parse(text)
  } catch {
    // Validation then tells the model that an object is wanted.
    return text
  }
}
