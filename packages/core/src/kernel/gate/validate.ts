import { isRecord } from '@agentdir/kit'
import type { ErrorObject, SchemaObject, ValidateFunction } from 'ajv'
import { createAjv } from '../util/libraries'
import { ToolError } from '../util/tool-errors'
import { parseOrKeep } from '../util/values'
import type { Tool } from './tool'

const MAX_PROBLEMS = 5

const validators = new WeakMap<SchemaObject, ValidateFunction>()

export class InvalidInput extends ToolError {
  override name = 'InvalidInput'
}

/** Returns a copy of the input with defaults filled in, or throws what the tool accepts. */
export function validate<Input>(tool: Tool<Input>, input: unknown): Input {
  const check = validatorOf(tool.schema)
  const copy: unknown = structuredClone(input ?? {})
  if (check(copy)) return copy as Input

  const problems = (check.errors ?? []).slice(0, MAX_PROBLEMS).map(describeProblem)
  throw new InvalidInput(
    `invalid input for "${tool.name}": ${problems.join('; ')}. It takes ${signature(tool.schema)}`,
  )
}

/** A schema as a TypeScript-like type, which costs fewer tokens and which models read well. */
export function signature(schema: SchemaObject): string {
  if (Array.isArray(schema.enum)) return schema.enum.map((item) => JSON.stringify(item)).join(' | ')
  if (!schema.properties) return [schema.type ?? 'any'].flat().join(' | ')

  const required: unknown[] = schema.required ?? []
  const fields = Object.entries<SchemaObject>(schema.properties).map(([name, field]) => {
    const mark = required.includes(name) ? '' : '?'
    const note = field.description ? ` /* ${field.description} */` : ''
    return `${name}${mark}: ${signature(field)}${note}`
  })
  return fields.length > 0 ? `{ ${fields.join(', ')} }` : '{}'
}

function validatorOf(schema: SchemaObject): ValidateFunction {
  let validator = validators.get(schema)
  if (!validator) {
    // An Ajv instance keeps all that it compiled, so a shared one would grow with every reload.
    const ajv = createAjv({
      allErrors: true,
      useDefaults: true,
      ownProperties: true,
      strict: false,
      meta: false,
      validateSchema: false,
    })
    validator = ajv.compile(schema)
    validators.set(schema, validator)
  }
  return validator
}

function describeProblem({ keyword, params, instancePath, message }: ErrorObject): string {
  if (keyword === 'required') return `"${params.missingProperty}" is missing`
  if (keyword === 'additionalProperties') return `"${params.additionalProperty}" is unknown`
  return `${instancePath ? `"${instancePath.slice(1)}"` : 'the input'} ${message}`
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
