import type {
  CheckOptions,
  ModelList,
  ModelProblem,
  ModelSettings,
  ModelTest,
  ProviderSettings,
} from '@agentdir/host-api'
import { withDeadline } from '@agentdir/kit'
import { APICallError } from '@ai-sdk/provider'
import { Config } from '../config'
import { toError } from '../errors'
import { textIn } from './answer'
import { callModel } from './call'
import { Models } from './catalog'
import { diagnose, failureIn, ModelError } from './failure'
import { localize, problemOf, SettingError } from './problems'
import { PROTOCOLS } from './providers'
import { fetchFor } from './proxy'
import { accessTo } from './settings'

const LIST_TIMEOUT_MS = 15_000
/** Services quote the ends of a key that they refuse, as in `sk-ab****wxyz`. */
const STARRED_KEY = /[\w-]{0,40}\*{2,}[\w-]*/g

/** Google has its own form. All others share OpenAI's. */
interface Listing {
  data?: { id: string }[] | null
  models: { name: string }[]
}

/** The host's models as they would be with these settings, which leave no trace. */
function withUnsaved(saved: Models, provider?: ProviderSettings, own?: ModelSettings): Models {
  const { config } = saved
  try {
    const unsaved = Config({
      ...config,
      providers: provider ? [{ id: 'new', ...provider }] : config.providers,
      aliases: provider ? {} : config.aliases,
      models: own ? [own] : [],
      chatModel: undefined,
      fallbackModel: undefined,
      fallbackModels: [],
      visionModel: undefined,
      transcriptionModel: undefined,
      embeddingModel: undefined,
      imageModel: undefined,
      maxRetries: 0,
    } as Config)
    return new Models(saved.ctx, unsaved, saved.logger)
  } catch (error) {
    // Only the name is kept, as the schema's message quotes the value.
    const field = /^\$\.\w+\[\d+\]\.(\w+)/.exec(toError(error).message)?.[1] ?? 'providers'
    throw new SettingError('bad-value', field)
  }
}

function namesIn(body: string, url: string): string[] {
  try {
    const { data, models } = JSON.parse(body) as Listing
    // Ollama has `null` for a list until a model is pulled.
    if (data !== undefined) return data?.map(({ id }) => id) ?? []
    return models.map(({ name }) => name.replace(/^models\//, ''))
  } catch {
    throw failureIn(body, url)
  }
}

async function fetchNames({ ctx, config }: Models, id?: string): Promise<string[]> {
  const provider = config.providers.find((it) => id === undefined || it.id === id)
  if (!provider) {
    const known = config.providers.map((it) => it.id).join(', ') || '-'
    throw new SettingError('no-provider', 'providers', { id: `${id}`, name: `${id}`, known })
  }
  const { baseURL, keys, headers, secrets } = accessTo(provider)
  const { path, headers: keyHeaders } = PROTOCOLS[provider.type].listing(keys[0])
  const request = { url: baseURL + path, requestBodyValues: {} }
  const late = (): Error => new Error(`timed out after ${LIST_TIMEOUT_MS / 1000} s`)
  const deadline = { ms: LIST_TIMEOUT_MS, late }
  try {
    const { status, body } = await withDeadline(deadline, async (signal) => {
      const init = { method: 'GET', headers: { ...keyHeaders, ...headers }, signal }
      const response = await fetchFor(ctx, baseURL, provider.proxy)(request.url, init)
      return { status: response.status, body: await response.text() }
    }).catch((error: unknown) => {
      throw new APICallError({
        ...request,
        message: toError(toError(error).cause ?? error).message,
      })
    })
    if (status === 200) return namesIn(body, request.url).sort()
    throw new APICallError({ ...request, message: '', statusCode: status, responseBody: body })
  } catch (cause) {
    throw diagnose(cause, provider.id, secrets)
  }
}

function problemIn(error: unknown, locale?: string, modelId?: string): ModelProblem {
  if (!(error instanceof ModelError)) throw error
  const problem = localize(problemOf(error, modelId), locale)
  problem.detail &&= problem.detail.replace(STARRED_KEY, '***')
  return problem
}

/** The names of the models that a provider offers. */
export async function listModels(
  saved: Models,
  provider: string | ProviderSettings,
  { locale }: CheckOptions = {},
): Promise<ModelList> {
  try {
    const models = await (typeof provider === 'string'
      ? fetchNames(saved, provider)
      : fetchNames(withUnsaved(saved, provider)))
    return { ok: true, models }
  } catch (error) {
    return { ok: false, problem: problemIn(error, locale) }
  }
}

/** Has a model say a word. A saved one is called even while it rests, and an answer ends the rest. */
export async function testModel(
  saved: Models,
  wanted: string | ModelSettings,
  { provider, locale }: CheckOptions & { provider?: ProviderSettings } = {},
): Promise<ModelTest> {
  const [name, own] = typeof wanted === 'string' ? [wanted] : [wanted.model, wanted]
  let modelId: string | undefined
  try {
    const models = provider || own ? withUnsaved(saved, provider, own) : saved
    const { model, fullId } = models.resolveTyped(name, 'model')
    modelId = model.modelId
    models.profileOf(model).health.keys.wake()
    const start = performance.now()
    const { content, usage } = await callModel(
      models,
      {
        model,
        system: 'This is a test of the connection.',
        tools: [],
        messages: [{ role: 'user', content: 'Answer with the word OK.' }],
      },
      new AbortController().signal,
    )
    const ms = Math.round(performance.now() - start)
    return { ok: true, model: fullId, text: textIn(content), ms, usage }
  } catch (error) {
    return { ok: false, problem: problemIn(error, locale, modelId) }
  }
}
