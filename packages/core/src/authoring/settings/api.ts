import { isDeepStrictEqual } from 'node:util'
import {
  type Choice,
  type ChoiceProblem,
  type Diagnostic,
  isChoice,
  localize,
  readChoices,
  SETTINGS_NAMES,
  writeChoice,
} from '@agentdir/directory'
import { isRecord } from '@agentdir/kit'
import { inLanguage } from '../../kernel/agents/registry'
import type { Kernel } from '../../kernel/kernel'
import type { Channel } from '../../kernel/koishi/channel'
import { KeyedLock } from '../../kernel/util/keyed-lock'
import type { FilesApi } from '../editing/api'
import { checkChannel, flatten, isOverridable, nest, type Values } from './channel'
import { refusal } from './messages'

export type { Choice }

/** A save is tried again if the file changes under it, but not for ever. */
const MAX_TRIES = 3
const MAX_CHANGES = 100
const MODEL_KEYS = ['agent.model', 'will.judge']

/** Whose settings: the agent's own in agent.acl, or those that hold for it in one channel. */
export interface SettingsOptions {
  channel?: Channel
  locale?: string
}

/** What is wrong with one setting, with its `message` in the language that was asked for. */
export interface SettingProblem extends ChoiceProblem {
  message: string
}

/** Settings go by their paths in agent.acl, such as `will.names`. A channel also has `note`. */
export interface AgentSettings {
  /** Absent while the agent has none. */
  file?: string
  /** In a channel, `null` brings back the default that the agent has changed. */
  values: Values
  /** In a channel: what holds where `values` says nothing. */
  inherited: Values
  problems: Record<string, SettingProblem>
  /** Mistakes in the file's syntax. With any, it cannot be changed from here. */
  mistakes: Diagnostic[]
  /** Whether an error in its files keeps the agent from running with these settings. */
  isRefused: boolean
  /** How many of its requests await approval. */
  pending: number
  /** The operator's caps, which an agent can only lower. */
  caps: Kernel['config']['budget']
  /** The host's own, those that it has met, and the settings that name one that it lacks. */
  models: { usual?: string; known: string[]; unknownIn: string[] }
}

/** Of one setting. An absent side is "not set". */
export interface SettingChange {
  /** The value that was seen. If another is there by now, nothing is saved. */
  from?: Choice | null
  to?: Choice | null
}

/** All changes are saved or none. */
export interface SettingsResult {
  saved: boolean
  /** The settings that were changed elsewhere meanwhile. */
  conflicts: string[]
  problems: Record<string, SettingProblem>
}

type Changes = [key: string, change: SettingChange][]
type Parts = Pick<Kernel, 'agents' | 'bindings' | 'config' | 'grants' | 'host' | 'threads'>

/** `ctx.agentdir.settings`: single settings, changed without touching the rest of agent.acl. */
export class SettingsApi {
  private readonly locks = new KeyedLock()

  constructor(
    private readonly kernel: Parts,
    private readonly files: FilesApi,
  ) {}

  async read(agent: string, options: SettingsOptions = {}): Promise<AgentSettings> {
    const { agents, config, grants } = this.kernel
    const { channel, locale = 'en-US' } = options
    const { file, text } = await this.open(agent)
    const written = await readChoices(text, file ?? '')
    const { snapshot, refused } = await agents.find(agent)
    const here = channel && this.overridesIn(channel, agent)
    const values = here?.own ?? written.values
    return {
      file,
      values,
      inherited: here ? { ...written.values, ...here.ofRule } : {},
      problems: here ? {} : worded(written.problems, locale),
      mistakes: inLanguage(written.mistakes, locale),
      isRefused: Boolean(refused),
      pending: snapshot ? grants.pending(snapshot).length : 0,
      caps: structuredClone(config.budget),
      models: this.modelsFor(values),
    }
  }

  /** When it resolves, the next message meets the new settings. */
  async change(
    agent: string,
    given: Record<string, SettingChange>,
    { channel, locale = 'en-US' }: SettingsOptions = {},
  ): Promise<SettingsResult> {
    const changes = checkChanges(given, channel ? isOverridable : isChoice)
    return this.locks.run(agent, () =>
      channel
        ? this.changeChannel(agent, channel, changes, locale)
        : this.changeFile(agent, changes, locale),
    )
  }

  private async changeFile(
    agent: string,
    changes: Changes,
    locale: string,
  ): Promise<SettingsResult> {
    for (let tries = 0; tries < MAX_TRIES; tries++) {
      const { file = 'agent.acl', text, revision } = await this.open(agent)
      const before = await readChoices(text, file)
      if (before.mistakes.length > 0) throw refusal('broken', { file })

      const edited = changes.reduce(
        (sofar, [key, { to }]) => writeChoice(sofar, key, to ?? undefined),
        text,
      )
      const after = await readChoices(edited, file)
      if (after.mistakes.length > 0) throw refusal('too-large', { file })
      // What was wrong before, and is not touched, does not keep the rest from being saved.
      const problems = Object.entries(after.problems).filter(
        ([key, { isRefused }]) =>
          isRefused && (!before.problems[key] || changes.some(([changed]) => changed === key)),
      )
      const result = resultOf(before.values, changes, Object.fromEntries(problems), locale)
      if (!result.saved || edited === text) return result

      if (revision === undefined) await this.files.create(agent, file, edited)
      else if (!(await this.files.save(agent, file, edited, { revision })).saved) continue
      return result
    }
    throw refusal('busy')
  }

  private async changeChannel(
    agent: string,
    channel: Channel,
    changes: Changes,
    locale: string,
  ): Promise<SettingsResult> {
    const { bindings, threads } = this.kernel
    const { own } = this.overridesIn(channel, agent)
    const edited = { ...own, ...Object.fromEntries(changes.map(([key, { to }]) => [key, to])) }
    const { overrides, problems } = checkChannel(nest(edited))
    const result = resultOf(own, changes, problems, locale)
    if (result.saved) await bindings.overrides.set(threads.withParent(channel), agent, overrides)
    return result
  }

  private overridesIn(where: Channel, agent: string): Record<'own' | 'ofRule', Values> {
    const { bindings, threads } = this.kernel
    const channel = threads.withParent(where)
    const claims = bindings.claimsOn(channel)
    if (claims[0]?.agent !== agent) throw refusal('not-served', { agent })
    const { rule = {} } = claims.find((claim) => claim.agent === agent && claim.rule) ?? {}
    return {
      own: flatten(bindings.overrides.own(channel, agent) ?? {}),
      ofRule: flatten(checkChannel(rule).overrides),
    }
  }

  private async open(agent: string): Promise<{ file?: string; text: string; revision?: string }> {
    const { entries } = await this.files.list(agent)
    const paths = entries.map(({ path }) => path)
    const [file] = SETTINGS_NAMES.flatMap((name) => [
      ...paths.filter((path) => path === name),
      ...paths.filter((path) => path.toLowerCase() === name),
    ])
    const content = file === undefined ? undefined : await this.files.read(agent, file)
    if (file === undefined || !content) return { text: '' }
    if (content.kind !== 'text') throw refusal('unreadable', { file })
    return { file, text: content.text, revision: content.revision }
  }

  private modelsFor(values: Values): AgentSettings['models'] {
    const { host } = this.kernel
    const { isRunning, model } = host.state()
    const met = (host.models()?.health() ?? []).filter(({ state }) => state !== 'down')
    const isUnknown = (name: unknown): boolean =>
      isRunning && typeof name === 'string' && !host.fullNameOf(name.trim())
    return {
      usual: model?.name,
      known: met.map((it) => it.model),
      unknownIn: MODEL_KEYS.filter((key) => isUnknown(values[key])),
    }
  }
}

function checkChanges(given: unknown, fits: (key: string, value: unknown) => boolean): Changes {
  if (!isRecord(given) || Object.keys(given).length > MAX_CHANGES) throw refusal('bad-changes')
  return Object.entries(given).map(([key, change]) => {
    if (!isRecord(change) || !fits(key, change.to)) throw refusal('bad-change', { key })
    return [key, change]
  })
}

function resultOf(
  present: Values,
  changes: Changes,
  problems: Record<string, ChoiceProblem>,
  locale: string,
): SettingsResult {
  const conflicts = changes
    .filter(([key, { from, to }]) => ![from, to].some((it) => isDeepStrictEqual(it, present[key])))
    .map(([key]) => key)
  const saved = conflicts.length === 0 && Object.keys(problems).length === 0
  return { saved, conflicts, problems: worded(problems, locale) }
}

function worded(
  problems: Record<string, ChoiceProblem>,
  locale: string,
): Record<string, SettingProblem> {
  return Object.fromEntries(
    Object.entries(problems).map(([key, it]) => [key, { ...it, message: localize(it, locale) }]),
  )
}
