import type { AclValue } from './acl/syntax'
import type { Agent, Overrides } from './agent'
import { readReplies } from './blocks/replies'
import { readWill } from './blocks/will'
import { type Problem, Report } from './diagnostics'
import { withDue } from './due'
import type { Code } from './messages'
import type { TopLevel } from './settings/declarations'
import { Section } from './settings/section'

/** What is wrong with one of them. `path` is such as `will.ambient`. */
export interface OverrideProblem {
  path: string
  problem: Problem<Code>
}

/** The blocks that can be overridden, each with the reader that agent.acl has. */
const READERS = { will: readWill, replies: readReplies }
type Kind = keyof typeof READERS
const KINDS = Object.keys(READERS) as Kind[]

export const OVERRIDE_KEYS = ['model', ...KINDS, 'note'] as const
/** Every request pays for it. */
const MAX_NOTE_CHARS = 4000

/** Nothing for a folder that has none of the blocks. */
export function writtenIn(topLevel: TopLevel): Agent['written'] {
  const entries = KINDS.flatMap((kind) => {
    const section = topLevel.of(kind).inForce
    const values = section?.keys().map((key) => [key, section.value(key) ?? null] as const)
    return values ? [[kind, Object.fromEntries(values)] as const] : []
  })
  return entries.length > 0 ? Object.fromEntries(entries) : undefined
}

/** Keeps what can be used, so that a bad value costs only itself. Other keys are passed over. */
export function checkOverrides(given: Partial<Record<keyof Overrides, unknown>>): {
  overrides: Overrides
  problems: OverrideProblem[]
} {
  const overrides: Overrides = {}
  const problems: OverrideProblem[] = []
  for (const key of OVERRIDE_KEYS) {
    // The console's form leaves an empty text behind.
    const value = typeof given[key] === 'string' ? given[key].trim() : (given[key] ?? '')
    const refuse = (code: Code): void => {
      problems.push({ path: key, problem: { code, params: { key, limit: MAX_NOTE_CHARS } } })
    }
    if (value === '') continue
    if (key === 'model' || key === 'note') {
      if (typeof value !== 'string') refuse('setting.not-text')
      else if (value.length > MAX_NOTE_CHARS) refuse('setting.too-long')
      else overrides[key] = value
    } else if (typeof value !== 'object' || Array.isArray(value)) refuse('setting.not-attributes')
    else {
      const usable = Object.entries(value).filter((entry) => isUsable(key, entry, problems))
      if (usable.length > 0) overrides[key] = Object.fromEntries(usable)
    }
  }
  return { overrides, problems }
}

/** The agent as it is where these overrides hold. They have passed `checkOverrides`. */
export function withOverrides<Base extends Agent>(agent: Base, overrides: Overrides): Base {
  const blocks = KINDS.filter((kind) => overrides[kind]).map((kind) => {
    const given = Object.entries(overrides[kind] ?? {}).map(
      ([key, it]) => [key, toAcl(it)] as const,
    )
    const values = { ...agent.written?.[kind], ...Object.fromEntries(given) }
    // The faults of each side have been told already.
    return [kind, READERS[kind](sectionOf(kind, values, new Report(() => {})))] as const
  })
  const { model = agent.model } = overrides
  return withDue({ ...agent, ...Object.fromEntries(blocks), model, overrides })
}

function isUsable(kind: Kind, [key, value]: [string, unknown], told: OverrideProblem[]): boolean {
  let isRefused = false
  const report = new Report((severity, _, { ignored, ...problem }) => {
    isRefused ||=
      severity === 'error' || ignored !== undefined || problem.code === 'setting.unknown'
    told.push({ path: `${kind}.${key}`, problem: problem as Problem<Code> })
  })
  const section = sectionOf(kind, { [key]: toAcl(value) }, report)
  READERS[kind](section)
  section.finish()
  return !isRefused
}

function sectionOf(kind: Kind, values: Record<string, AclValue>, report: Report): Section {
  const attributes = Object.entries(values).map(([name, value]) => attributeOf(name, value))
  return new Section({ attributes, blocks: [] }, { file: '', kind, report })
}

function attributeOf(name: string, value: AclValue) {
  return { name, value, line: 1, column: 1 }
}

function toAcl(value: unknown): AclValue {
  if (value === undefined || value === null) return null
  if (typeof value === 'string' || typeof value === 'number' || typeof value === 'boolean') {
    return value
  }
  if (Array.isArray(value)) return { kind: 'list', items: value.map(toAcl) }
  const attributes = Object.entries(value).map(([name, item]) => attributeOf(name, toAcl(item)))
  return { kind: 'object', attributes }
}
