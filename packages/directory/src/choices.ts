// The settings that a form offers, by their paths in agent.acl, such as `will.names`.
import { editAcl } from './acl/edit'
import { parseAclLeniently } from './acl/parser'
import type { AclAttribute, AclBody, AclValue } from './acl/syntax'
import { BLOCKS } from './blocks'
import { type Problem, Report } from './diagnostics'
import { type Code, diagnose, type Diagnostic } from './messages'
import type { Block, Surroundings } from './settings/block'
import { TopLevel } from './settings/declarations'
import { attributesOf } from './settings/section'
import { DEFAULT_TIMEZONE } from './settings/timezone'

/** A value as it is written. A block that switches something on is `true`. */
export type Choice = string | number | boolean | string[]

/** What is wrong with one. A value that `isRefused` cannot be used; any other is only doubtful. */
export interface ChoiceProblem extends Problem<Code> {
  isRefused: boolean
}

/** What a text of agent.acl says. */
export interface Choices {
  /** Without those that are not set, and those that no form could show, such as `env()`. */
  values: Record<string, Choice>
  problems: Record<string, ChoiceProblem>
  /** Mistakes of syntax. With any, the text cannot be changed. */
  mistakes: Diagnostic[]
}

const KINDS = ['agent', 'will', 'replies', 'memory', 'reminders', 'history', 'moderation', 'budget']
/** These are on by being there. Off, they keep their settings under `enabled = false`. */
const SWITCHES = ['memory', 'reminders', 'history', 'moderation']
/** This is on by being there too, but knows no `enabled`. */
const UNATTENDED = 'moderation.unattended'
const MAX_DEPTH = 4

const TABLE: readonly Block[] = BLOCKS.filter(({ kind }) => KINDS.includes(kind))
const NO_FOLDER: Surroundings = {
  folder: { root: '', files: [], paths: [] },
  scriptNames: [],
  timezone: DEFAULT_TIMEZONE,
  withTools: () => {},
}

/** Whether this value has a place at this path. Whether it is a good one, `readChoices` tells. */
export function isChoice(key: string, value: unknown): value is Choice | undefined {
  const [kind = '', ...rest] = key.split('.')
  if (isSwitch(key)) return value === undefined || typeof value === 'boolean'
  const isPath = rest.length < MAX_DEPTH && rest.every((name) => /^[a-z][a-z_]*$/i.test(name))
  if (!KINDS.includes(kind) || rest.length === 0 || !isPath) return false
  if (Array.isArray(value)) return value.every((item) => typeof item === 'string')
  return ['undefined', 'string', 'boolean'].includes(typeof value) || Number.isFinite(value)
}

/** Judges the values as loading does, with the blocks' own readers. */
export async function readChoices(text: string, file: string): Promise<Choices> {
  const { body, errors } = parseAclLeniently(text)
  const mistakes = errors.map(({ line, problem }) => diagnose('error', { file, line }, problem))
  const values: Choices['values'] = {}
  const problems: Choices['problems'] = {}

  // A problem tells only its line, so each attribute gets a line of its own.
  const keys: string[] = []
  function renumber({ name, value }: AclAttribute, parent?: string): AclAttribute {
    const key = parent ? `${parent}.${name}` : name
    const place = { name, line: keys.push(key), column: 1 }
    const choice = isSwitch(key) ? isOn(value) : choiceOf(value)
    if (choice !== undefined) values[key] = choice
    if (typeof value !== 'object' || value?.kind !== 'object') return { ...place, value }
    const lastOfEach = new Map(value.attributes.map((it) => [it.name, it]))
    const attributes = [...lastOfEach.values()].map((it) => renumber(it, key))
    return { ...place, value: { kind: 'object', attributes } }
  }
  const blocks = firstBlocks(body).map((block) => {
    const { value, ...place } = renumber(block)
    return { ...place, labels: [], blocks: [], attributes: attributesIn(value) }
  })

  const report = new Report((severity, { line = 0 }, found) => {
    const { ignored, ...problem } = found as Problem<Code>
    const missing = problem.code === 'setting.missing' ? `.${problem.params?.key}` : ''
    const key = keys[line - 1] + missing
    const isRefused = severity === 'error' || !!ignored || problem.code === 'setting.unknown'
    if (!problems[key]?.isRefused) problems[key] = { ...problem, isRefused }
  })
  const topLevel = new TopLevel(TABLE, { attributes: [], blocks }, [], { file, kind: '', report })
  for (const block of TABLE) await block.read(topLevel.of(block.kind), NO_FOLDER)
  return { values, problems, mistakes }
}

/** The text with one choice set, or without it. */
export function writeChoice(text: string, key: string, value: Choice | undefined): string {
  const path = key.split('.')
  if (key === UNATTENDED) return editAcl(text, path, value ? {} : undefined)
  if (!isSwitch(key)) return editAcl(text, path, value)
  return editAcl(editAcl(text, path, {}), [key, 'enabled'], value ? undefined : false)
}

function isSwitch(key: string): boolean {
  return SWITCHES.includes(key) || key === UNATTENDED
}

/** The blocks that count, as objects. */
function firstBlocks({ blocks }: AclBody): AclAttribute[] {
  const first = KINDS.flatMap((kind) => blocks.find(({ name }) => name === kind) ?? [])
  return attributesOf({ attributes: [], blocks: first })
}

function attributesIn(value: AclValue): readonly AclAttribute[] {
  return typeof value === 'object' && value?.kind === 'object' ? value.attributes : []
}

function isOn(value: AclValue): true | undefined {
  const enabled = attributesIn(value).findLast(({ name }) => name === 'enabled')?.value
  const isOff = enabled === false || (typeof enabled === 'string' && /^false$/i.test(enabled))
  return value === null || isOff ? undefined : true
}

function choiceOf(value: AclValue): Choice | undefined {
  if (typeof value !== 'object') return value
  if (value?.kind !== 'list') return undefined
  const texts = value.items.filter((item) => typeof item === 'string')
  return texts.length === value.items.length ? texts : undefined
}
