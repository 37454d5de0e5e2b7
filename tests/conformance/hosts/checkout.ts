import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { join, resolve } from 'node:path'
import type { Context } from 'koishi'
import { BASE_PATH, CHAT_MODEL, type Host, type HostOptions, MODEL_IDS, PROVIDER } from './host'
import { type Connect, connectProvider } from './provider'

/** As fast as YesImBot can be set. It still waits a quarter of a second for a paced segment. */
const PACING = { charactersPerSecond: 1_000_000, maxTotalDelayMs: 1 }

function readManifest(core: string) {
  const path = join(core, 'package.json')
  if (!existsSync(path)) {
    throw new Error(`YESIMBOT_CHECKOUT is not a checkout of YesImBot v4: ${path} is missing`)
  }
  return JSON.parse(readFileSync(path, 'utf8'))
}

/** Version numbers do not tell the generations apart. */
function detectGeneration(core: string, dependencies = {}) {
  if ('@yesimagent/core' in dependencies) return 'G3'
  return existsSync(join(core, 'src/channels/context.ts')) ? 'G2' : 'G1'
}

/** The checkout has a Koishi of its own, but a plugin must use the one that runs it. */
function requireWithOurKoishi(entry: string) {
  const theirs = createRequire(entry)
  const ours = createRequire(__filename)
  ours('koishi')
  theirs.cache[theirs.resolve('koishi')] = ours.cache[ours.resolve('koishi')]
  const exported = theirs(entry)
  return exported.default ?? exported
}

/** Aliases and modalities can be declared only in this file. */
function writeModelsFile(basePath: string, { imageInput, aliases = {} }: HostOptions) {
  const chat = imageInput ? { [CHAT_MODEL]: { modalities: { input: ['text', 'image'] } } } : {}
  mkdirSync(basePath, { recursive: true })
  writeFileSync(join(basePath, 'models.json'), JSON.stringify({ aliases, chat }))
}

/** At once, since YesImBot warns if it has read models.json first. The SDK may load later. */
function registerProvider(ctx: Context, generation: string, baseURL: string) {
  let connect: Connect
  ctx.on('ready', async () => void (connect = await connectProvider(generation, baseURL)))
  const unregister = ctx.get('yesimbot').model.register({
    id: PROVIDER,
    capabilities: { chat: true, embedding: false },
    chatModels: () => MODEL_IDS.map((id) => ({ id, toolCall: true })),
    embeddingModels: () => [],
    chat: (modelId: string) => connect(modelId),
  })
  ctx.on('dispose', unregister)
}

/** The real YesImBot, from a clone of its repository in which it has been built. */
export function checkoutHost(folder: string): Host {
  const core = resolve(folder, 'core')
  const manifest = readManifest(core)
  const entry = join(core, manifest.exports?.['.']?.require ?? manifest.main)
  if (!existsSync(entry)) {
    throw new Error(
      `YESIMBOT_CHECKOUT is not built: ${entry} is missing. ` +
        `Run "yarn install" and "yarn build" in ${resolve(folder)}`,
    )
  }
  const generation = detectGeneration(core, manifest.dependencies)
  const source = (path: string) => readFileSync(join(core, 'src', path), 'utf8')
  // Both of these changed somewhere within G2.
  const repliesByTool = source('agents/tools.ts').includes('send_message')
  const imagesOn = source('config.ts').includes('maxBytesPerImage') ? {} : true

  return {
    name: 'checkout',
    generation,
    repliesByTool,
    load(app, options) {
      // Absolute, since parts of YesImBot resolve it against the working directory.
      const basePath = join(app.baseDir, BASE_PATH)
      writeModelsFile(basePath, options)
      app.plugin(requireWithOurKoishi(entry), {
        basePath,
        chatModel: CHAT_MODEL,
        allowedChannels: [{ platform: '*', channelId: '*' }],
        imageInput: options.imageInput ? imagesOn : false,
        // Where the setting lives depends on whether replies are text or tool calls.
        pacing: PACING,
        reply: { pacing: PACING },
      })
      app.inject(['yesimbot'], (ctx) => registerProvider(ctx, generation, options.baseURL))
    },
  }
}
