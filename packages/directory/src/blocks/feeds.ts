import { problemsOf } from '../diagnostics'
import { DAY, MINUTE } from '../duration'
import type { Block, Surroundings } from '../settings/block'
import type { Declaration } from '../settings/declarations'
import { readSetting, type Setting } from '../settings/env'
import type { Section } from '../settings/section'
import { readChannels, readTask } from '../settings/task'
import type { Schedule } from './schedules'

export interface FeedsSettings {
  readonly feeds: readonly Feed[]
}

/** With neither a prompt nor a script, an item is posted as it is. */
export interface Feed extends Pick<Schedule, 'name' | 'channels' | 'prompt' | 'script'> {
  readonly url: Setting
  readonly intervalMs: number
  /** Of the items that a channel has yet to get, only this many of the newest are posted. */
  readonly maxItems: number
}

const EXAMPLE_URL = '"https://example.com/feed.xml"'
const DEFAULT_INTERVAL_MS = 10 * MINUTE
const DEFAULT_MAX_ITEMS = 5
const MOST_ITEMS = 20

const texts = {
  enUS: {
    'feed.bad-url':
      '"url" must be a whole http or https address without a user name or password, such as {example}.',
    'feed.bad-interval': '"interval" must be between "1m" and "7d".',
  },
  zhCN: {
    'feed.bad-url': '“url”必须是完整的 http 或 https 地址，且不含用户名和密码，例如 {example}。',
    'feed.bad-interval': '“interval”必须在 "1m" 到 "7d" 之间。',
  },
}
const problem = problemsOf<typeof texts>()

/** `feeds "name" { … }` */
export const feeds = {
  kind: 'feeds',
  texts,
  read: async (blocks, surroundings): Promise<FeedsSettings> => ({
    feeds: await blocks.each((feed) => readFeed(feed, surroundings)),
  }),
} as const satisfies Block<FeedsSettings>

async function readFeed(
  declaration: Declaration,
  surroundings: Surroundings,
): Promise<Feed | undefined> {
  const { name, section } = declaration
  const url = readUrl(section)
  const intervalMs = section.duration('interval') ?? DEFAULT_INTERVAL_MS
  if (intervalMs < MINUTE || intervalMs > 7 * DAY) {
    section.refuse('interval', problem('feed.bad-interval'))
  }
  const maxItems = section.integer('max_items', 1, MOST_ITEMS) ?? DEFAULT_MAX_ITEMS
  const channels = readChannels(section)
  const hasTask = section.has('script') || section.has('prompt')
  const task = hasTask ? await readTask(declaration, surroundings) : {}
  return url && task ? { name, url, intervalMs, maxItems, channels, ...task } : undefined
}

function readUrl(section: Section): Setting | undefined {
  section.require('url', EXAMPLE_URL)
  const url = readSetting(section, 'url')
  if (typeof url !== 'string' || isPlainHttp(url)) return url
  return section.refuse('url', problem('feed.bad-url', { example: EXAMPLE_URL }))
}

function isPlainHttp(text: string): boolean {
  if (!URL.canParse(text)) return false
  const { protocol, username, password } = new URL(text)
  return /^https?:$/.test(protocol) && !username && !password
}
