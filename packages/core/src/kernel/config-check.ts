// Koishi's schemas pass over unknown keys, and its form reports any save as a success. A plugin that
// throws takes every agent with it, so a bad setting closes what it is about, and is told.
import {
  asProblem,
  checkOverrides,
  doubtAbout,
  isDoubtfulId,
  localize,
  nearest,
  OVERRIDE_KEYS,
  parseWho,
} from '@agentdir/directory'
import { isRecord } from '@agentdir/kit'
import { type Context, difference, type Schema } from 'koishi'
import type { Registry } from './agents/registry'
import { type BindingRule, valuesOf } from './bindings/rules'
import { BINDING_KEYS, Config, PERMISSION_KEYS } from './config'
import { type OperatorRule, targetsOf } from './gate/permissions'
import type { Log } from './koishi/log'
import { kernelText } from './locales'
import type { Params } from './util/localized'

/** The plugins whose keys are checked along with core's. */
const COMPANIONS = ['agentdir-host', 'agentdir-console']

/** A key like this was meant to say where a binding applies. */
const NAMES_A_PLACE = /group|channel|guild|user|群|频道/i
const PLACE_KEYS = difference(BINDING_KEYS, [...OVERRIDE_KEYS])

const text = kernelText('_settings')

/** Says in a language what is wrong with a setting, and what follows from it. */
type Problem = (locale: string) => string

const problem =
  (code: string, params: Params = {}): Problem =>
  (locale) =>
    text(locale, code, params)

/** The configuration as far as it can be used, and what is wrong with the rest. */
export class CheckedConfig {
  readonly usable: Config
  readonly rules: OperatorRule[]
  private readonly found: Problem[] = []

  constructor(
    private readonly ctx: Context,
    private readonly written: Config,
  ) {
    this.found.push(...passedOver(Config, written, 'agentdir'))
    this.rules = written.permissions.flatMap((rule, index) => this.readRule(rule, index))
    const bindings = written.bindings.flatMap((rule, index) => this.readBinding(rule, index))
    const operators = written.operators.filter((user, index) => this.isUser(user, index))
    const trusted = written.trusted.filter((name, index) => this.isName(name, `trusted[${index}]`))
    this.usable = { ...written, bindings, operators, trusted }
  }

  /** One line for each, beginning with the setting's path. */
  problems(agents: Registry, locale: string): string[] {
    const companions = [...this.ctx.registry.values()]
      .filter(({ name = '' }) => COMPANIONS.includes(name))
      .flatMap(({ name = '', schema, config }) => passedOver(schema, config, name))
    const all = [...this.found, ...this.idleRules(agents), ...companions]
    return all.map((describe) => describe(locale))
  }

  /** Logs each problem when it appears. Agents and the other plugins come and go. */
  follow(agents: Registry, log: Log): void {
    let told: string[] = []
    const review = (): void => {
      const problems = this.problems(agents, log.locale)
      if (problems.join() === told.join()) return
      for (const problem of problems) {
        if (!told.includes(problem)) log.warn('bad-setting', { problem })
      }
      told = problems
      this.ctx.emit('agentdir/changed', 'agents')
    }
    review()
    this.ctx.on('agentdir/agent-updated', review)
    for (const event of ['internal/fork', 'internal/update'] as const) {
      this.ctx.on(event, ({ runtime }: Context['scope']) => {
        if (COMPANIONS.includes(runtime.name ?? '')) review()
      })
    }
  }

  /** A rule that cannot be read lets nobody in. Left out, it would leave its tool open. */
  private readRule(rule: Config['permissions'][number], index: number): OperatorRule[] {
    const path = `permissions[${index}]`
    const { agent, tool, confirm = false } = rule
    const values = valuesOf(rule.who)
    const who = values.flatMap((value) => this.readWho(value, `${path}.who`))
    const strays = strayKeys(rule, PERMISSION_KEYS)
    // Under a key such as `users`, the limit that was meant would be missing.
    const limitsNothing = values.length === 0 && !confirm
    const isClear =
      this.isName(agent, `${path}.agent`) &&
      !strays.some((key) => limitsNothing || nearest(key, PERMISSION_KEYS)) &&
      (who.length > 0 || values.length === 0)
    if (isClear) return [{ agent, tool, confirm, who: who.length > 0 ? who : undefined }]

    this.note(path, problem('closed', { tool }))
    const agents = [agent ?? ''].flat().map(String)
    return agents.map((name) => ({ agent: name, tool, confirm, who: ['nobody'] }))
  }

  private readWho(value: string, path: string): string[] {
    try {
      if (isDoubtfulId(value)) {
        this.note(path, (locale) => localize({ code: 'who.doubtful', params: { value } }, locale))
      }
      return parseWho([value])
    } catch (error) {
      this.note(path, (locale) => localize(asProblem(error).problem, locale))
      return []
    }
  }

  /** Without the field that was meant, a binding would serve every channel. */
  private readBinding(rule: BindingRule, index: number): BindingRule[] {
    const path = `bindings[${index}]`
    const isUnclear = strayKeys(rule, BINDING_KEYS).some(
      (key) => NAMES_A_PLACE.test(key) || nearest(key, PLACE_KEYS),
    )
    for (const found of checkOverrides(rule).problems) {
      this.note(`${path}.${found.path}`, (locale) => localize(found.problem, locale))
    }
    if (this.isName(rule.agent, `${path}.agent`) && !isUnclear) return [rule]
    this.note(path, problem('unbound'))
    return []
  }

  private isUser(user: string | null, index: number): boolean {
    if (/^[^:]+:.+$/.test(user ?? '')) return true
    this.note(`operators[${index}]`, user ? problem('no-platform', { user }) : problem('no-user'))
    return false
  }

  /** A dynamic schema admits anything, and a rule for the agent `[a, b]` would fit nobody. */
  private isName(name: unknown, path: string): boolean {
    if (typeof (name ?? '') === 'string') return true
    this.note(path, problem('not-a-name', { found: JSON.stringify(name) }))
    return false
  }

  private note(path: string, what: Problem): void {
    this.found.push(at(`agentdir.${path}`, what))
  }

  /** The rules that fit no agent, or nothing that their agents have. */
  private idleRules(agents: Registry): Problem[] {
    const names = agents.list().map(({ name }) => name)
    return this.written.permissions.flatMap(({ agent, tool }, index) => {
      const path = `agentdir.permissions[${index}]`
      if (agent && typeof agent === 'string' && !names.includes(agent)) {
        return at(`${path}.agent`, problem('no-agent', { agent }), nearest(agent, names))
      }
      const doubts = agents
        .snapshots()
        .filter(({ name }) => !agent || name === agent)
        .map((snapshot) => {
          const rules = this.rules.filter((rule) => !rule.agent || rule.agent === snapshot.name)
          return doubtAbout(
            tool,
            rules.map((rule) => rule.tool),
            targetsOf(snapshot),
          )
        })
      // A rule for all agents need only fit one of them.
      const doubt =
        doubts.find((each) => each && each.code !== 'permissions.near-tool') ??
        (doubts.every(Boolean) ? (doubts.find((each) => each?.suggestion) ?? doubts[0]) : undefined)
      return doubt ? at(`${path}.tool`, (locale) => localize(doubt, locale)) : []
    })
  }
}

function at(path: string, what: Problem, meant?: string): Problem {
  return (locale) =>
    text(locale, meant ? 'line-with-guess' : 'line', {
      path,
      what: what(locale),
      meant: meant ?? '',
    })
}

function strayKeys(rule: object, known: string[]): string[] {
  return Object.keys(rule).filter((key) => !known.includes(key))
}

/** Unknown keys and emptied entries, at any depth. No value is told, since it may be a secret. */
function passedOver(schema: Schema | undefined, value: unknown, path: string): Problem[] {
  const { type, inner, dict = {} } = schema ?? {}
  if (Array.isArray(value)) {
    return value.flatMap((item, index) =>
      // The form saves `null` in the place of a text that does not fit the pattern.
      item === null && inner?.meta.pattern
        ? at(`${path}[${index}]`, problem('emptied'))
        : passedOver(inner, item, `${path}[${index}]`),
    )
  }
  if (!isRecord(value) || (type !== 'object' && type !== 'dict')) return []
  return Object.entries(value).flatMap(([key, item]) => {
    const known = type === 'dict' || Object.hasOwn(dict, key)
    if (known) return passedOver(inner ?? dict[key], item, `${path}.${key}`)
    return at(`${path}.${key}`, problem('unknown'), nearest(key, Object.keys(dict)))
  })
}
