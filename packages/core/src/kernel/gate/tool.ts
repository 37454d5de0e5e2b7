import type { Limits } from '@agentdir/sandbox'
import type { SchemaObject } from 'ajv'
import type { Image } from '../code/images'
import type { Program } from '../code/programs'
import type { Turn } from '../turn/turn'

/** `Own` is what the tool's feature gives it to work with, such as its store. */
export interface Tool<Input = never, Own = void> {
  name: string
  /** What it does, for whoever is asked to confirm it. Ours have theirs under `confirm.does`. */
  purpose?: string
  /** The gate checks every input against this JSON Schema before `run` sees it. */
  schema: SchemaObject
  /** It only waits for people, and so is no call that `tool_budget` counts. */
  waits?: boolean
  /** It runs with all the rights of the turn's caller, who must agree if others have joined. */
  actsAsCaller?: boolean
  guard?: Guard
  /** Settles what the input means before anyone is asked. They are shown the result, and `run` gets it. */
  prepare?(input: Input, turn: Turn, own: Own): Promise<unknown>
  run(input: Input, context: ToolContext, own: Own): Promise<ToolOutput>
}

/** Keeps a tool such as `group.kick` to admins, until a rule for it or its family writes `who`. */
export interface Guard {
  /** It needs confirmation, until such a rule writes `confirm = false`. */
  confirm?: boolean
  /** Whether the tool itself checks a grant in this turn. Only the operator's rules then apply. */
  isByGrant?(turn: Turn): boolean
}

export interface ToolOutput {
  output: string
  metadata?: Record<string, unknown>
  images?: Image[]
  /** What sandboxed code printed, which `output` also ends with. */
  logs?: string[]
  /** Exempts the output from the cut. For text that is useless in part, and bounded elsewhere. */
  whole?: boolean
  /** The words in `output` that members wrote, where it also has the model's own. */
  byMembers?: string
}

/** What a caller gets back. A failure has a non-zero `exitCode` and its reason as `output`. */
export interface ToolResult {
  name: string
  output: string
  exitCode: number
  metadata: Record<string, unknown>
}

export interface CodeRun {
  program: Program
  /** Patterns of the tools that the code may call. */
  allowed: readonly string[]
  limits?: Partial<Limits>
}

export interface ToolContext {
  turn: Turn
  signal: AbortSignal
  /** Runs a program in the sandbox, with every call that it makes going through the gate. */
  runCode(run: CodeRun): Promise<ToolOutput>
  /** Hands the work to another tool, through the gate. */
  delegate(tool: Tool, input: unknown): Promise<ToolOutput>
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
