// How quick the console page is with 200 agents and 100,000 records in the ledger. It runs a real
// `agentdir start` and the Chromium on PATH, so build first.
import { randomUUID } from 'node:crypto'
import { loadavg } from 'node:os'
import { setTimeout as sleep } from 'node:timers/promises'
import type { Page } from 'playwright-core'
import { type Site, withSite } from '../tests/browser/support'
import type { Files } from '../tests/support/files'

const AGENTS = 200
const RECORDS = 100_000
const RECORDS_A_FILE = 2500
const SPAN_MS = 13 * 24 * 60 * 60 * 1000
const RUNS = 5
const PROBE_EVERY_MS = 5
const OLD_TURN = randomUUID()
const RARE_CHANNEL = '42424242'
const TALK = '今晚八点开团，有人来吗？I can bring the dice and the map of the old mine. '

const agentName = (index: number) => `agent-${String(index % AGENTS).padStart(3, '0')}`

/** Of each three records, one is a turn with two calls. Only the first is in the rare channel. */
function recordAt(index: number, at: number) {
  const channelId = index === 0 ? RARE_CHANNEL : String(700_000 + (index % 600))
  const caller = { id: String(10_000 + (index % 97)), name: '小爱', isAdmin: false, authority: 1 }
  const heading = {
    at,
    agent: agentName(index),
    channel: { platform: 'onebot', channelId, selfId: '1000', direct: false, guildId: channelId },
    caller,
    id: index === 0 ? OLD_TURN : randomUUID(),
  }
  if (index % 3 > 0) {
    const message = { id: String(index), senderId: caller.id, text: TALK, direct: false }
    return { ...heading, kind: 'decision', message, speak: false, reason: 'not-addressed' }
  }
  const call = { input: { dice: '2d6' }, output: TALK.repeat(8), at, ms: 40, outcome: 'ok' }
  return {
    ...heading,
    kind: 'turn',
    origin: 'message',
    outcome: 'done',
    delivery: 'delivered',
    ms: 1800,
    joiners: [],
    messages: [{ name: caller.name, text: TALK }],
    replies: [{ text: TALK.repeat(3), byModel: true, images: [] }],
    calls: [{ ...call, tool: 'runScript', calls: [{ ...call, tool: 'roll', calls: [] }] }],
    tokens: { input: 2400, cached: 2000, output: 90, charged: 990, estimated: false },
  }
}

function ledgerFiles(): Files {
  const start = Date.now() - SPAN_MS
  const timeOf = (index: number) => Math.floor(start + (SPAN_MS * index) / RECORDS)
  const files: Files = {}
  for (let first = 0; first < RECORDS; first += RECORDS_A_FILE) {
    const indexes = Array.from({ length: RECORDS_A_FILE }, (_, offset) => first + offset)
    const lines = indexes.map((index) => `${JSON.stringify(recordAt(index, timeOf(index)))}\n`)
    const name = `${first / RECORDS_A_FILE + 1}-${timeOf(first)}-ab.v1.jsonl`
    files[`data/agentdir/ledger/${name}`] = Buffer.from(lines.join(''))
  }
  return files
}

/** Goes to another address without loading the console again, as a link would. */
function navigate(page: Page, query: string) {
  return page.evaluate((address) => {
    history.pushState(history.state, '', address)
    dispatchEvent(new PopStateEvent('popstate', { state: history.state }))
  }, `/agentdir?${query}`)
}

/** The longest that a trivial request waited during `work`, which bounds any stall of the bot. */
async function longestWait(site: Site, work: Promise<unknown>) {
  let longest = 0
  let isOver = false
  const over = work.finally(() => (isOver = true))
  while (!isOver) {
    const start = performance.now()
    await (await fetch(`${site.url}/logo.png`, { method: 'HEAD' })).arrayBuffer()
    longest = Math.max(longest, performance.now() - start)
    await sleep(PROBE_EVERY_MS)
  }
  await over
  return longest
}

async function measure(site: Site, prepare: () => Promise<unknown>, act: () => Promise<unknown>) {
  const times: number[] = []
  const waits: number[] = []
  while (times.length < RUNS) {
    await prepare()
    const start = performance.now()
    const work = act().then(() => times.push(performance.now() - start))
    waits.push(await longestWait(site, work))
  }
  times.sort((a, b) => a - b)
  return {
    'median, ms': Math.round(times[RUNS >> 1]!),
    'slowest, ms': Math.round(times.at(-1)!),
    "bot's longest wait, ms": Math.round(Math.max(...waits)),
  }
}

async function run(site: Site) {
  const page = await site.open('/agentdir?view=tasks')
  // Playwright's own waiting backs off to half a second between looks.
  const shows = (text: string) =>
    page.waitForFunction((it) => document.body.textContent?.includes(it), text)
  const leave = () => navigate(page, 'view=tasks').then(() => sleep(300))
  const open = (query: string, text: string) => () => navigate(page, query).then(() => shows(text))

  const views = {
    'home view': open('view=agents', agentName(0)),
    'ledger view': open('view=ledger', 'Load older'),
    'filter with no match': open('view=ledger&outcome=stopped', 'Nothing matches'),
    'filter for the oldest record': open(`view=ledger&channel=${RARE_CHANNEL}`, '990 tokens'),
    'oldest turn': open(`view=ledger&turn=${OLD_TURN}`, 'Tokens charged'),
  }
  const results: Record<string, object> = {}
  await longestWait(site, sleep(500))
  for (const [name, act] of Object.entries(views)) results[name] = await measure(site, leave, act)

  await leave()
  await open('view=ledger&channel=%23', 'Nothing matches')()
  results['message to live row'] = await measure(
    site,
    () => sleep(500),
    async () => {
      const text = randomUUID()
      await site.socket.post(text, { channel: '#' })
      await shows(text)
    },
  )
  console.table(results)
}

async function main() {
  const names = Array.from({ length: AGENTS }, (_, index) => agentName(index))
  const agents = Object.fromEntries(names.map((name) => [name, { 'instructions.md': TALK }]))
  const files = ledgerFiles()
  const bytes = Object.values(files).reduce((sum, file) => sum + file.length, 0)
  console.log(`${AGENTS} agents, ${RECORDS} records in ${Math.round(bytes / 2 ** 20)} MiB`)
  await withSite({ agents, files, plugins: { agentdir: { bindings: [{ agent: names[0] }] } } }, run)
  console.log(`load average: ${loadavg().map((load) => load.toFixed(1))}`)
}

void main()
