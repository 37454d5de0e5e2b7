// The process of one subject: a real Koishi with a SQLite file, which does as its parent asks.
import assert from 'node:assert/strict'
import { randomUUID } from 'node:crypto'
import { readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { Session } from 'node:inspector/promises'
import { dirname, join } from 'node:path'
import { setImmediate, setTimeout as sleep } from 'node:timers/promises'
import SQLiteDriver from '@koishijs/plugin-database-sqlite'
import { App, h, Logger } from 'koishi'
import pLimit from 'p-limit'
import { PLATFORM, SELF_ID, TimingBot } from './bot'
import { type SubjectName, SUBJECTS } from './subjects'

/** A message that wants a plain reply, one that takes a script, or one that is not for the bot. */
export interface Line {
  kind: 'repeat' | 'double' | 'chatter'
  channelId: string
  userId: string
  padding?: string
}

/** In milliseconds. `each` runs up to the reply, or to the last middleware if none is due. */
export interface Timing {
  each: number[]
  total: number
  cpu: number
}

/** Longer than anything is written behind. */
const SETTLE_MS = 2500

const app = new App({ delay: { message: 0, character: 0, broadcast: 0 } })
const inspector = new Session()
let bot: TimingBot
let lastTicket = 0
let lastUserId = 0

/** Throws unless exactly the right reply comes. */
async function say({ kind, channelId, userId, padding = '' }: Line): Promise<number> {
  // As from an adapter, each message comes from the event loop.
  await setImmediate()
  const ticket = ++lastTicket
  const mention = kind === 'chatter' ? '' : h.at(SELF_ID)
  const content = `${mention} ${kind} ${ticket} ${padding}`.trim()
  const { replies, finishedAfter } = await bot.receive({ channelId, userId, content })

  const due = { repeat: [`ticket ${ticket}`], double: [`ticket ${ticket * 2}`], chatter: [] }
  const texts = replies.map(({ text }) => text)
  assert.deepEqual(texts, due[kind], `wrong replies in ${channelId}: ${JSON.stringify(texts)}`)
  return replies[0]?.after ?? finishedAfter
}

const actions = {
  async start(subject: SubjectName, baseDir: string, modelUrl: string): Promise<void> {
    // tsx turns source maps on, and ours would then lie on the heap, as they do in no real bot.
    process.setSourceMapsEnabled(false)
    Logger.levels.base = Logger.ERROR
    app.baseDir = baseDir
    app.plugin(SQLiteDriver, { path: 'koishi.db' })
    app.plugin(TimingBot)
    await Promise.all([SUBJECTS[subject](app, modelUrl), app.start()])
    while (!app.get('database') || !app.bots[0]?.isActive) await sleep(10)
    await app.lifecycle.flush()
    bot = app.bots[0] as TimingBot
  },

  /** Makes Koishi's own rows for new channels and members, each of which would cost it a commit. */
  async enrol(channelIds: string[], userIds: string[]): Promise<void> {
    const platform = PLATFORM
    const channels = channelIds.map((id) => ({ platform, id, guildId: id, assignee: SELF_ID }))
    const users = userIds.map(() => ({ id: ++lastUserId, authority: 1 }))
    const bindings = users.map(({ id }, at) => ({ platform, pid: userIds[at]!, aid: id, bid: id }))
    await app.database.withTransaction(async (database) => {
      await database.upsert('channel', channels)
      await database.upsert('user', users)
      await database.upsert('binding', bindings)
    })
  },

  async talk(lines: Line[], inFlight = 1): Promise<Timing> {
    const limit = pLimit(inFlight)
    const [start, cpuBefore] = [performance.now(), process.cpuUsage()]
    const each = await Promise.all(lines.map((line) => limit(say, line)))
    const { user, system } = process.cpuUsage(cpuBefore)
    assert.equal(bot.strays, 0, 'a reply came that no message was waiting for')
    return { each, total: performance.now() - start, cpu: (user + system) / 1000 }
  },

  /** In MiB. */
  async heap(): Promise<number> {
    await sleep(SETTLE_MS)
    gc!()
    // What `fetch` has registered for finalization is let go of in a later task.
    await sleep(100)
    gc!()
    return process.memoryUsage().heapUsed / 2 ** 20
  },

  /** Puts copies of a channel's messages into an earlier day, and has every channel opened anew. */
  async lengthenHistory(channelId: string, count: number): Promise<void> {
    const root = join(app.baseDir, 'data', 'agentdir-host')
    const paths = readdirSync(root, { recursive: true, encoding: 'utf8' })
    const today = join(
      root,
      paths.find((it) => it.includes(channelId) && it.endsWith('.jsonl'))!,
    )
    const lines = readFileSync(today, 'utf8').trim().split('\n')
    const copies = Array.from({ length: count }, (_, index) => {
      const { format, entry } = JSON.parse(lines[index % lines.length]!)
      entry.id = entry.data.id = randomUUID()
      return `${JSON.stringify({ format, entry })}\n`
    })
    const twoDaysAgo = new Date(Date.now() - 2 * 86_400_000).toISOString().slice(0, 10)
    writeFileSync(join(dirname(today), `${twoDaysAgo}.jsonl`), copies.join(''))
    app.get('yesimbot').agent.refresh()
  },

  async startProfile(): Promise<void> {
    inspector.connect()
    await inspector.post('Profiler.enable')
    await inspector.post('Profiler.setSamplingInterval', { interval: 200 })
    await inspector.post('Profiler.start')
  },

  async saveProfile(path: string): Promise<void> {
    const { profile } = await inspector.post('Profiler.stop')
    writeFileSync(path, JSON.stringify(profile))
    inspector.disconnect()
  },
}

export type Actions = typeof actions

// An action that fails ends the process with its error, and with it the benchmark.
process.on('message', ([name, ...inputs]: [keyof Actions, ...unknown[]]) => {
  const action = actions[name] as (...inputs: unknown[]) => Promise<unknown>
  void action(...inputs).then((result) => process.send!({ result }))
})
process.on('disconnect', () => process.exit())
