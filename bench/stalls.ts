// Measures the longest that one message or reply holds the event loop, as docs/benchmarks.md
// describes. It runs the built plugins, so build first.   npm run bench -- stalls
import { setTimeout as sleep } from 'node:timers/promises'
import { startDiscord } from '../tests/adapters/discord'
import { AT_BOT, startOneBot, text } from '../tests/adapters/onebot-server'
import { takeCleanup } from '../tests/support/cleanup'
import { until } from '../tests/support/wait'

const TARGET_MS = 100
/** The most that Discord lets a member write, and about the most that ten messages hold. */
const MESSAGE_CHARS = 4000
const REPLY_CHARS = 16_000

const PIECES = [
  ...['\n', ' ', 'a', 'a ', '中', '1', '.', '。', '"', '“', '\\', '@', '&#', '$(', '{"'],
  ...['<', '<a>', '<a ', '<!--', '<:', '<@', '<message/>', '<at id="1"/>', '<think>'],
  ...['[', '[a](', '![', '*', '*a ', '_a', '`', '```\n', '~', '> ', '- ', '|-', '#', 'a.a/'],
]

const textOf = (piece: string, size: number): string => `x${piece.repeat(size / piece.length - 2)}x`

/**
 * The longest gap between the ticks of a timer. Of a gap's time on the clock and the process's time
 * on the processor, the smaller counts: other programs add to the one, and other threads to the other.
 */
async function longestHold(work: () => Promise<unknown>): Promise<number> {
  let [longest, clock, usage] = [0, performance.now(), process.cpuUsage()]
  const timer = setInterval(() => {
    const { user, system } = process.cpuUsage(usage)
    longest = Math.max(longest, Math.min(performance.now() - clock, (user + system) / 1000))
    ;[clock, usage] = [performance.now(), process.cpuUsage()]
  }, 1)
  await work()
  await sleep(20)
  clearInterval(timer)
  return longest
}

/** Each message has a new sender, since the bot takes a break from one who never pauses. */
let lastSender = 50_000

const PLATFORMS = {
  async OneBot() {
    const suite = await startOneBot()
    function ask(words: string): Promise<unknown> {
      const sender = { user_id: ++lastSender, nickname: 'Al' }
      const where = { message_type: 'group', group_id: 555, user_id: sender.user_id, sender }
      return suite.say([AT_BOT, text(` ${words}`)], where)
    }
    return { ...suite, ask }
  },
  async Discord() {
    const suite = await startDiscord()
    function ask(words: string): Promise<unknown> {
      const author = { id: String(++lastSender), username: 'al' }
      return suite.say(`<@20002> ${words}`, { author, mentions: [{ id: '20002' }] })
    }
    return { ...suite, ask }
  },
}

async function measure(platform: keyof typeof PLATFORMS): Promise<Record<string, object>> {
  const { app, fork, model, ask } = await PLATFORMS[platform]()
  const { agentdir } = app
  const budget = { agent: 1e9, channel: 1e9, member: 1e9 }
  fork.update({ ...fork.config, budget, sendLimit: { minute: 10_000 } })
  await until(() => app.get('agentdir') && app.agentdir !== agentdir)
  // The first turns load and compile code.
  model.otherwise('**Hello**, [friend](https://example.com).')
  for (let turn = 0; turn < 5; turn++) await ask('hello')

  const trials = {
    message: (piece: string) => ask(textOf(piece, MESSAGE_CHARS)),
    reply(piece: string) {
      model.script(textOf(piece, REPLY_CHARS))
      return ask('go')
    },
  }
  const rows: Record<string, object> = {}
  for (const [name, trial] of Object.entries(trials)) {
    const holds: { piece: string; first: number; ms: number }[] = []
    for (const piece of PIECES) {
      const asked = model.requests.length
      const hold = (): Promise<number> => longestHold(() => trial(piece))
      const first = await hold()
      // What the text costs comes again, and a garbage collection does not.
      holds.push({ piece, first, ms: first < TARGET_MS ? first : await hold() })
      if (model.requests.length === asked) throw new Error(`no turn for ${JSON.stringify(piece)}`)
    }
    holds.sort((one, other) => other.ms - one.ms)
    const { piece, ms } = holds[0]!
    const median = Math.round(holds[holds.length >> 1]!.ms)
    // A member waits through a first try too, so none is hidden.
    const retried = holds
      .filter(({ first }) => first >= TARGET_MS)
      .map((hold) => `${JSON.stringify(hold.piece)} ${Math.round(hold.first)}`)
      .join(', ')
    const met = ms < TARGET_MS
    rows[`${platform}, ${name}`] = { median, longest: Math.round(ms), piece, met, retried }
    if (ms >= TARGET_MS) process.exitCode = 1
  }
  return rows
}

async function main(): Promise<void> {
  const rows = {}
  for (const platform of ['OneBot', 'Discord'] as const) {
    Object.assign(rows, await measure(platform).finally(() => takeCleanup()()))
  }
  console.table(rows)
}

main().catch((error: Error) => {
  console.error(error.message)
  process.exitCode = 1
})
