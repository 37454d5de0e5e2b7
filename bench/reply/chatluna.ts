// ChatLuna as a subject. It is no dependency of ours, so the benchmark installs it for itself.
import { existsSync, mkdirSync, writeFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { join } from 'node:path'
import spawn from 'cross-spawn'
import { type Context, Logger } from 'koishi'

const PLUGIN = 'koishi-plugin-chatluna'
const OPENAI_CODE = '@chatluna/v1-shared-adapter'
const PACKAGES = [`${PLUGIN}@1.3.36`, `${OPENAI_CODE}@1.0.36`]
/** Below our `node_modules`, so that it runs on the same Koishi as we do. */
const FOLDER = join(__dirname, '../../node_modules/.cache/chatluna')
const PROVIDER = 'bench'
const MODEL = 'gpt-4o-mini'
const CONTEXT_TOKENS = 128_000
const PATIENCE = { timeout: 60_000, maxRetries: 1 }

const load = createRequire(join(FOLDER, 'index.js'))

export function installChatLuna(): void {
  if (existsSync(join(FOLDER, 'package-lock.json'))) return
  console.error(`installing ${PACKAGES.join(' and ')}…`)
  mkdirSync(FOLDER, { recursive: true })
  const flags = ['--prefix', FOLDER, '--legacy-peer-deps', '--ignore-scripts', '--no-audit']
  const { status } = spawn.sync('npm', ['install', ...flags, ...PACKAGES], { stdio: 'inherit' })
  if (status !== 0) throw new Error('cannot install ChatLuna: see above')
}

/** It downloads its tokenizer's tables, unless it finds them in the temporary folder. */
function provideTokenizers(folder: string): void {
  process.env.TMPDIR = process.env.TEMP = folder
  const cache = join(folder, 'chatluna', 'tiktoken')
  mkdirSync(cache, { recursive: true })
  for (const name of ['o200k_base', 'cl100k_base', 'gpt2']) {
    const table = load(`js-tiktoken/ranks/${name}`)
    writeFileSync(join(cache, `${name}.json`), JSON.stringify(table.default ?? table))
  }
}

/** What one of its adapter plugins would do, with ChatLuna's own code for OpenAI's API. */
async function connect(ctx: Context, apiEndpoint: string): Promise<void> {
  // That code is written for a later ChatLuna, which has this one helper more.
  load(`${PLUGIN}/utils/langchain`).isChatLunaUserMessage ??= (message: { getType(): string }) =>
    message.getType() === 'human'
  const openai = load(OPENAI_CODE)
  const part = (name: string) => load(`${PLUGIN}/llm-core/platform/${name}`)
  const { ModelType, ModelCapabilities } = part('types')
  const config = { configMode: 'default', proxyMode: 'off', ...PATIENCE }
  const adapter = new (load(`${PLUGIN}/services/chat`).ChatLunaPlugin)(ctx, config, PROVIDER)
  const modelInfo = {
    name: MODEL,
    type: ModelType.llm,
    maxTokens: CONTEXT_TOKENS,
    capabilities: [ModelCapabilities.ToolCall],
  }

  class Requester extends part('api').ModelRequester {
    readonly logger = ctx.logger(PROVIDER)
    constructor() {
      super(ctx, adapter.platformConfigPool, config, adapter)
    }
    completionStreamInternal(request: unknown) {
      const context = openai.createRequestContext(ctx, this._config.value, config, adapter, this)
      return openai.completionStream(context, request)
    }
  }

  class Client extends part('client').PlatformModelClient {
    readonly platform = PROVIDER
    constructor() {
      super(ctx, adapter.platformConfigPool)
    }
    async refreshModels() {
      return [modelInfo]
    }
    _createModel(model: string) {
      const limits = { modelMaxContextSize: CONTEXT_TOKENS, maxTokenLimit: 44_800, ...PATIENCE }
      const settings = { model, modelInfo, llmType: 'openai', ...limits }
      return new (part('model').ChatLunaChatModel)({ ...settings, requester: new Requester() })
    }
  }

  const unlimited = { chatLimit: 1e9, concurrentMaxSize: 100 }
  const account = { platform: PROVIDER, apiEndpoint, apiKey: 'none', ...unlimited, ...PATIENCE }
  adapter.parseConfig(() => [account])
  adapter.registerClient(() => new Client())
  adapter.registerTool('double', { selector: () => true, createTool: doubleTool })
  await adapter.initClient()
}

function doubleTool(): unknown {
  const { z } = load('zod')
  const schema = z.object({ value: z.number() })
  const run = async ({ value }: { value: number }) => String(value * 2)
  const about = { name: 'double', description: 'Double a number', schema }
  return load('@langchain/core/tools').tool(run, about)
}

/** At its defaults, but with its empty preset, no "thinking" message, no log and raised limits. */
export function chatluna(app: Context, baseURL: string): Promise<void> {
  provideTokenizers(app.baseDir)
  // It logs each new member, at the level of errors.
  Logger.levels.chatluna = Logger.SILENT
  app.plugin(load(PLUGIN), {
    defaultModel: `${PROVIDER}/${MODEL}`,
    defaultPreset: 'empty',
    sendThinkingMessage: false,
  })
  return new Promise((resolve) => {
    app.inject(['chatluna'], (ctx) => void ctx.on('ready', () => resolve(connect(ctx, baseURL))))
  })
}
