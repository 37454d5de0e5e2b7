import { problemsOf } from '../diagnostics'
import type { Block, Surroundings } from '../settings/block'
import type { Declaration } from '../settings/declarations'
import { readSetting } from '../settings/env'
import type { Section } from '../settings/section'
import { readChannels, readTask } from '../settings/task'
import type { Schedule } from './schedules'

export interface WebhooksSettings {
  readonly webhooks: readonly Webhook[]
}

export interface Webhook extends Pick<Schedule, 'channels' | 'direct' | 'prompt' | 'script'> {
  readonly name: string
  readonly secret: { readonly env: string }
  /** The kinds of event that it acts on, as the sender names them. Absent: all. */
  readonly events?: readonly string[]
  readonly perMinute: number
}

export const WEBHOOKS_PATH = '/agentdir/webhooks'

const DEFAULT_PER_MINUTE = 30
const HIGHEST_PER_MINUTE = 120

const texts = {
  enUS: {
    'webhook.written-secret':
      'A secret must not stand in the folder, which is shared and which the model can read. Write `secret = env("HOOK_SECRET")`.',
    'webhook.no-events': '"events" is empty, so nothing would be posted. Name some, or remove it.',
  },
  zhCN: {
    'webhook.written-secret':
      '密钥不能写在文件夹里：文件夹会被分享，模型也能读到。请写成 `secret = env("HOOK_SECRET")`。',
    'webhook.no-events': '“events”为空，因此不会发送任何内容。请写上事件名，或删除这一项。',
  },
}
const problem = problemsOf<typeof texts>()

/** `webhooks "name" { … }` */
export const webhooks = {
  kind: 'webhooks',
  texts,
  read: async (blocks, surroundings): Promise<WebhooksSettings> => ({
    webhooks: await blocks.each((webhook) => readWebhook(webhook, surroundings)),
  }),
} as const satisfies Block<WebhooksSettings>

/** Where on Koishi's server a webhook is. */
export function webhookPath(agent: string, name: string): string {
  return [WEBHOOKS_PATH, ...[agent, name].map(encodeURIComponent)].join('/')
}

async function readWebhook(
  declaration: Declaration,
  surroundings: Surroundings,
): Promise<Webhook | undefined> {
  const { name, section } = declaration
  const secret = readSecret(section)
  const events = section.texts('events')
  if (events?.length === 0) section.refuse('events', problem('webhook.no-events'))
  const perMinute = section.integer('per_minute', 1, HIGHEST_PER_MINUTE) ?? DEFAULT_PER_MINUTE
  const reach = { channels: readChannels(section), direct: section.boolean('direct') ?? false }
  const task = await readTask(declaration, surroundings)
  return secret && task && { name, secret, events, perMinute, ...reach, ...task }
}

function readSecret(section: Section): Webhook['secret'] | undefined {
  section.require('secret', 'env("HOOK_SECRET")')
  const secret = readSetting(section, 'secret')
  if (typeof secret !== 'string') return secret
  return section.refuse('secret', problem('webhook.written-secret'))
}
