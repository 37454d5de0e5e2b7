import type { ScriptInput } from 'koishi-plugin-agentdir'
import type { Translate } from '../shared/texts'

/** What is typed or picked in a form, by the input's name. */
export type Fields = Record<string, string | undefined>

export function choicesOf({ type, enum: choices }: ScriptInput): string[] | undefined {
  return type === 'boolean' ? ['true', 'false'] : choices?.map(String)
}

export function asField(value: unknown): string {
  return typeof value === 'string' ? value : (JSON.stringify(value) ?? '')
}

/** An empty field is left out, so that the gate fills in its default. */
export function readFields(
  inputs: readonly ScriptInput[],
  fields: Fields,
  t: Translate,
): Record<string, unknown> {
  const entries = inputs.flatMap(({ name, type, required }) => {
    const text = Object.hasOwn(fields, name) ? fields[name] : undefined
    if (!text && required) throw new Error(t('script.required', { name }))
    if (!text) return []
    return [[name, type === 'string' ? text : parse(text, name, type, t)]]
  })
  return Object.fromEntries(entries)
}

function parse(text: string, name: string, type: string, t: Translate): unknown {
  try {
    return JSON.parse(text)
  } catch {
    throw new Error(t('script.unreadable', { name, type: t(`types.${type}`) }))
  }
}
