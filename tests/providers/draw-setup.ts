import { reloadHost } from '../adapters/stored'
import { scriptAgent, startSuite } from '../support/suite'
import { type IMAGE_SERVICES, startImages } from './images'

type Service = (typeof IMAGE_SERVICES)[number]
type Options = { blocks?: string; config?: object; baseDir?: string }

/** An agent that draws, also for the command `paint`. */
export function painter(blocks = 'draw { per_member = 2 }') {
  const files = scriptAgent(
    'const run = (ctx, { prompt }) => ctx.drawPicture(prompt)',
    ['drawPicture'],
    'command = "paint"\ninputs = { prompt = { type = "string" } }',
  )
  return { ...files, 'agent.acl': `${files['agent.acl']}\n${blocks}` }
}

export async function addImageModel({ app }, service: Service) {
  const images = await startImages(service)
  await reloadHost(app, (config) => ({
    ...config,
    providers: [...config.providers, { ...images.provider, headers: { 'x-team': 'secret-team' } }],
    imageModel: images.model,
    models: [{ model: images.model, price: { currency: 'CNY', picture: 0.06 } }],
  }))
  return images
}

export async function startPainter(service: Service, { blocks, ...options }: Options = {}) {
  const config = {
    trusted: ['gm'],
    rateLimit: { messages: 1000, commands: 1000 },
    ...options.config,
  }
  const suite = await startSuite({ agents: { gm: painter(blocks) }, ...options, config })
  const { state } = await addImageModel(suite, service)
  const pictures = () => suite.bot.sent.filter(({ content }) => content.includes('<img')).length
  return { ...suite, state, pictures }
}
