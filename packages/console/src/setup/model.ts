import { setTimeout as sleep } from 'node:timers/promises'
import { readApiKey, readBaseURL, unwrapped } from '@agentdir/kit'
import type { Context, Dict } from 'koishi'
import type { HostState, ModelList, ModelTest, ProviderSettings } from 'koishi-plugin-agentdir'
import { Refusal } from '../refusal'
import {
  entriesOf,
  refuseExpressions,
  refuseUnlessWritable,
  saveEntry,
  settingsOf,
} from './entries'
import { PRESET_NAMES, type PresetName, PRESETS } from './presets'

const HOST = 'agentdir-host'
/** The page gives up on an answer after 60 s. */
const MAX_TEST_MS = 50_000
const TOO_SLOW: ModelTest = { ok: false, problem: { cause: 'timeout', text: '' } }
const ROLES = ['fallback', 'vision', 'transcription', 'embedding', 'image']

/** A service as the form has it. Without a key, that of the saved provider at this address is used. */
export interface ServiceForm {
  preset: PresetName
  baseURL: string
  apiKey: string
}

/** What the page may know of a saved provider. */
export interface SavedService {
  id: string
  preset: PresetName
  baseURL: string
  hasKey: boolean
}

type Provider = ProviderSettings & { id: string }

const typeOf = ({ type }: Provider): string => type ?? PRESETS.other.type

function addressOf(provider: Provider): string {
  if (provider.baseURL?.trim()) return readBaseURL(provider.baseURL) ?? ''
  const maker = Object.values(PRESETS).find(({ type }) => type === typeOf(provider))
  return maker && maker.type !== PRESETS.other.type ? maker.baseURL : ''
}

function presetOf(provider: Provider): PresetName {
  const fitting = PRESET_NAMES.filter((name) => PRESETS[name].type === typeOf(provider))
  const named = fitting.find(
    (name) => PRESETS[name].baseURL === addressOf(provider) || provider.id.split('-')[0] === name,
  )
  return named ?? fitting.at(-1) ?? 'other'
}

function savedProviders(ctx: Context): Provider[] {
  return settingsOf(ctx, entriesOf(ctx, HOST)[0]).providers ?? []
}

export function savedServices(ctx: Context): SavedService[] {
  return savedProviders(ctx).map((provider) => ({
    id: provider.id,
    preset: presetOf(provider),
    baseURL: addressOf(provider),
    hasKey: Boolean(provider.apiKey || provider.apiKeys?.length),
  }))
}

/** Whether the models are those of our host, and not of YesImBot. */
export function isOwnHost(ctx: Context, { isRunning, configId }: HostState): boolean {
  return isRunning && entriesOf(ctx, HOST).some(({ key }) => key === `${HOST}:${configId}`)
}

/** The saved provider at the form's address, or a new one: a key never goes to another address. */
function providerFor(ctx: Context, { preset, baseURL: typed, apiKey }: ServiceForm): Provider {
  const { type } = PRESETS[preset]
  const baseURL = readBaseURL(typed) ?? typed
  const all = savedProviders(ctx)
  const saved = all.find((it) => typeOf(it) === type && addressOf(it) === baseURL)
  let id: string = preset
  for (let count = 2; all.some((it) => it.id === id); count++) id = `${preset}-${count}`
  const key = apiKey.trim() ? { apiKey: readApiKey(apiKey) ?? apiKey, apiKeys: [] } : {}
  return { ...(saved ?? { id, type, baseURL }), ...key }
}

export function listModels(ctx: Context, form: ServiceForm, locale: string): Promise<ModelList> {
  return ctx.agentdir.models.list(providerFor(ctx, form), { locale })
}

/** With one provider, a model's name is enough. Beside a second, each name must say whose it is. */
function withFullNames(written: Dict, only: string): Dict {
  const { aliases, models, fallbackModels } = written
  function full(name: string): string {
    const bare = unwrapped(name)
    const isFull = bare.startsWith(only) && /^\s*[:：/]/.test(bare.slice(only.length))
    return !bare || isFull || Object.hasOwn(aliases ?? {}, bare) ? name : `${only}:${bare}`
  }
  const changes: Dict = {}
  for (const field of ROLES.map((role) => `${role}Model`)) {
    if (written[field]) changes[field] = full(written[field])
  }
  if (fallbackModels) changes.fallbackModels = fallbackModels.map(full)
  if (models) changes.models = models.map((own: Dict) => ({ ...own, model: full(own.model) }))
  if (aliases) {
    const pairs = Object.entries<string>(aliases).map(([alias, name]) => [alias, full(name)])
    changes.aliases = Object.fromEntries(pairs)
  }
  return changes
}

function changesFor(ctx: Context, provider: Provider, hasNewKey: boolean): Dict {
  const [entry] = entriesOf(ctx, HOST)
  const written: Provider[] = entry?.written.providers ?? []
  const { id, type, baseURL, apiKey } = provider
  const key = hasNewKey ? { apiKey } : {}
  const index = savedProviders(ctx).findIndex((it) => it.id === id)
  if (index >= 0)
    return { providers: written.map((it, at) => (at === index ? { ...it, ...key } : it)) }

  // These include a provider that comes from the environment.
  const [only, ...others]: Provider[] = entry?.fork?.config.providers ?? []
  return {
    ...(entry && only && others.length === 0 && withFullNames(entry.written, only.id)),
    providers: [...written, { id, type, baseURL, ...key }],
  }
}

/** Has the model say a word, and makes it the default if it does. */
export async function setModel(
  ctx: Context,
  form: ServiceForm,
  name: string,
  locale: string,
): Promise<ModelTest> {
  refuseExpressions([form, name])
  refuseUnlessWritable(ctx)
  if (!isOwnHost(ctx, (await ctx.agentdir.status.setup()).host)) throw new Refusal('setup-no-host')
  const provider = providerFor(ctx, form)
  const test = await Promise.race([
    ctx.agentdir.models.test(`${provider.id}:${name}`, { provider, locale }),
    sleep(MAX_TEST_MS, TOO_SLOW, { ref: false }),
  ])
  if (!test.ok) return test
  const changes = changesFor(ctx, provider, Boolean(form.apiKey.trim()))
  await saveEntry(ctx, HOST, { ...changes, chatModel: test.model })
  return test
}
