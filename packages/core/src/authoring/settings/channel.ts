// A channel's overrides, by the keys that the same settings have in agent.acl.
import {
  checkOverrides,
  type Choice,
  type ChoiceProblem,
  isChoice,
  type Overrides,
} from '@agentdir/directory'

export type Values = Partial<Record<string, Choice | null>>

const BLOCKS = ['will', 'replies'] as const

export function isOverridable(key: string, value: unknown): boolean {
  if (key === 'note' || key === 'agent.model') return isChoice('agent.model', value ?? undefined)
  return /^(will|replies)\.\w+$/.test(key) && isChoice(key, value ?? undefined)
}

export function flatten(overrides: Overrides): Values {
  const { model, note } = overrides
  const inBlocks = BLOCKS.flatMap((kind) =>
    Object.entries(overrides[kind] ?? {}).map(([name, value]) => [`${kind}.${name}`, value]),
  )
  const values = Object.fromEntries(inBlocks) as Values
  return { ...values, ...(model && { 'agent.model': model }), ...(note && { note }) }
}

export function nest(values: Values): Record<keyof Overrides, unknown> {
  const blockOf = (kind: string): Values =>
    Object.fromEntries(
      Object.entries(values)
        .filter(([key, value]) => key.startsWith(`${kind}.`) && value !== undefined)
        .map(([key, value]) => [key.slice(kind.length + 1), value]),
    )
  const { 'agent.model': model, note } = values
  return { model, note, will: blockOf('will'), replies: blockOf('replies') }
}

/** A channel takes no doubtful value either, since nothing would go on to warn of it. */
export function checkChannel(given: Parameters<typeof checkOverrides>[0]): {
  overrides: Overrides
  problems: Record<string, ChoiceProblem>
} {
  const { overrides, problems } = checkOverrides(given)
  const entries = problems.map(({ path, problem }): [string, ChoiceProblem] => [
    path === 'model' ? 'agent.model' : path,
    { ...problem, isRefused: true },
  ])
  return { overrides, problems: Object.fromEntries(entries) }
}
