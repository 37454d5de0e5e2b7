import type { SchemaObject } from 'ajv'
import type { Image } from '../code/images'
import type { Turn } from '../turn/turn'

export interface Tool<Input = never> {
  name: string
  /** The gate checks every input against this JSON Schema before `run` sees it. */
  schema: SchemaObject
  /** It only waits for people, and so is no call that `tool_budget` counts. */
  waits?: boolean
  run(input: Input, context: ToolContext): Promise<ToolOutput>
}

export interface ToolOutput {
  output: string
  metadata?: Record<string, unknown>
  images?: Image[]
  /** What sandboxed code printed, which `output` also ends with. */
  logs?: string[]
  /** Exempts the output from the cut. For text that is useless in part, and bounded elsewhere. */
  whole?: boolean
}

/** What a caller gets back. A failure has a non-zero `exitCode` and its reason as `output`. */
export interface ToolResult {
  name: string
  output: string
  exitCode: number
  metadata: Record<string, unknown>
}

/** A call that sandboxed code makes. */
export interface InnerCall {
  name: string
  input: unknown
  /** Patterns of the tools that this code may call. */
  allowed: readonly string[]
  signal: AbortSignal
}

export interface ToolContext {
  turn: Turn
  signal: AbortSignal
  /** Takes a call from sandboxed code through the gate. */
  callFromCode(call: InnerCall): Promise<ToolResult>
  /** Hands the work to another tool, through the gate. */
  delegate(tool: Tool, input: unknown): Promise<ToolOutput>
}

/** A tool ran and failed. The message is for the model or the script: it gives the next step. */
export class ToolError extends Error {
  override name = 'ToolError'
}

/** The gate did not let a call through. In the sandbox this rejects, where a failure resolves. */
export class Refusal extends Error {
  override name = 'Refusal'
}

/** One object for all its users, since the gate compiles each schema that it meets. */
export const ANY_OBJECT: SchemaObject = { type: 'object' }

/** The schema of an object with exactly these properties. */
export function objectSchema(
  properties: Record<string, SchemaObject>,
  required: string[] = [],
): SchemaObject {
  return { type: 'object', properties, required, additionalProperties: false }
}
