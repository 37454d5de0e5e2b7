import type { AgentSettings, ChannelEntry, Choice, SettingProblem } from 'koishi-plugin-agentdir'
import { computed, reactive, ref, shallowRef } from 'vue'
import { call } from '../shared/call'
import { useLive } from '../shared/live'
import { type Draft, draftOf, keepDraft } from './drafts'
import type { Field } from './fields'
import { isSame } from './typed'

type Value = Choice | null | undefined

/** The settings of an agent or of one of its channels, with what has been typed over them. */
export interface Form {
  readonly isChannel: boolean
  readonly settings: AgentSettings | undefined
  readonly error: string | undefined
  readonly draft: Draft
  /** How the last save went, until the next change. */
  readonly outcome: 'saved' | 'refused' | undefined
  get(key: string): Value
  problemOf(key: string): SettingProblem | undefined
  /** Whether it was changed elsewhere since it was changed here. */
  hasConflict(key: string): boolean
  set(field: Field, value: Value): void
  /** Also removes what the form cannot show. Over a conflict, it decides for this value. */
  force(key: string, value: Value): void
  /** Without a key, all changes. */
  discard(key?: string): void
  save(): Promise<void>
}

export function useForm(agent: string, entry?: ChannelEntry): Form {
  const id = JSON.stringify([agent, entry?.key])
  const read = (): Promise<AgentSettings> =>
    entry ? call('channelSettingsOf', agent, entry.channel) : call('settingsOf', agent)
  const { data: settings, error } = useLive(['agents', 'files', 'bindings', 'grants', 'host'], read)
  const draft = computed(() => draftOf(id))
  const refused = shallowRef<Record<string, SettingProblem>>({})
  const outcome = ref<Form['outcome']>()

  const savedOf = (key: string): Value => settings.value?.values[key]

  /** Replaces the change of one setting. Those below it go, as they may now be out of sight. */
  function put(key: string, change?: Draft[string]): void {
    const isOther = ([other]: [string, unknown]): boolean => !`${other}.`.startsWith(`${key}.`)
    const others = Object.fromEntries(Object.entries(draft.value).filter(isOther))
    keepDraft(id, change ? { ...others, [key]: change } : others)
    refused.value = Object.fromEntries(Object.entries(refused.value).filter(isOther))
    outcome.value = undefined
  }

  function set({ key, usual, control }: Field, to: Value): void {
    const saved = savedOf(key)
    const isPicked = control === 'switch' || control === 'one'
    const isUsual = !entry && isPicked && saved === undefined && to === usual
    const { from } = draft.value[key] ?? { from: saved }
    put(key, isSame(to, saved) || isUsual ? undefined : { from, to })
  }

  function hasConflict(key: string): boolean {
    const change = draft.value[key]
    return !!change && !isSame(change.from, savedOf(key)) && !isSame(change.to, savedOf(key))
  }

  function discard(key?: string): void {
    for (const it of key ? [key] : Object.keys(draft.value)) put(it)
  }

  async function save(): Promise<void> {
    const sent = draft.value
    const result = await (entry
      ? call('changeChannelSettings', agent, entry.channel, sent)
      : call('changeSettings', agent, sent))
    // Before the draft goes, so that no field shows its old value in between.
    settings.value = await read()
    refused.value = result.problems
    outcome.value = result.saved ? 'saved' : 'refused'
    if (!result.saved) return
    // What was typed while the answer was on its way stays.
    const later = Object.entries(draft.value).filter(([key, change]) => change !== sent[key])
    const rebased = later.map(([key, { to }]) => [key, { from: savedOf(key), to }] as const)
    keepDraft(id, Object.fromEntries(rebased))
  }

  return reactive({
    isChannel: Boolean(entry),
    settings,
    error,
    draft,
    outcome,
    get: (key: string) => (draft.value[key] ?? { to: savedOf(key) }).to,
    problemOf: (key: string) =>
      refused.value[key] ?? (draft.value[key] ? undefined : settings.value?.problems[key]),
    hasConflict,
    set,
    force: (key: string, to: Value) => put(key, { from: savedOf(key), to }),
    discard,
    save,
  }) as Form
}
