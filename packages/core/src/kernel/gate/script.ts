import type { Script } from '@agentdir/directory'
import type { SchemaObject } from 'ajv'
import { scriptProgram } from '../code/programs'
import { objectSchema, type Tool } from './tool'

const tools = new WeakMap<Script, Tool>()

/** A script as a tool of its own name, so that the gate treats it like any other. */
export function scriptTool(script: Script): Tool {
  let tool = tools.get(script)
  if (!tool) {
    tool = {
      name: script.name,
      schema: schemaOf(script),
      run: (inputs, context) =>
        context.runCode({
          program: scriptProgram(script, inputs, context.turn.agent),
          allowed: script.allowedTools,
        }),
    }
    tools.set(script, tool)
  }
  return tool
}

function schemaOf({ inputs }: Script): SchemaObject {
  if (!inputs) return { type: 'object' }
  return objectSchema(
    Object.fromEntries(inputs.map(({ name, required, ...schema }) => [name, schema])),
    inputs.filter((input) => input.required).map((input) => input.name),
  )
}
