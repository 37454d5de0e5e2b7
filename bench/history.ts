// How long `searchChat` takes over 100,000 messages of one channel, and for how long it holds the
// bot's thread. It uses the built packages, so build first.
import { loadavg } from 'node:os'
import { monitorEventLoopDelay } from 'node:perf_hooks'
import { takeCleanup } from '../tests/support/cleanup'
import { tempFolder } from '../tests/support/files'
import { writePastChat } from '../tests/support/past-chat'
import { startSuite } from '../tests/support/suite'

const MESSAGES = 100_000
const SPAN_MS = 13 * 24 * 60 * 60 * 1000
const RUNS = 5
const TALK = ['今晚八点开团，有人来吗？', '哈哈哈哈', 'I can bring the map of the old mine', '+1']
const SEARCHES = {
  'A turn whose search is refused': { from: 'never' },
  'A word said once': { query: '火锅' },
  'An English word said once': { query: 'hotpot' },
  'A word in every fourth message': { query: '开团' },
  'Two words that nobody said': { query: '密码 password' },
  'One of 97 members': { member: '成员42' },
  'The last day': { from: '24h' },
  Everything: { from: '14d' },
}

async function main() {
  const baseDir = tempFolder()
  const start = Date.now() - SPAN_MS
  const messages = Array.from({ length: MESSAGES }, (_, index) => ({
    at: Math.floor(start + (SPAN_MS * index) / MESSAGES),
    name: `成员${index % 97}`,
    text: index === 7 ? '周六吃火锅 hotpot' : `${TALK[index % TALK.length]} ${index}`,
  }))
  writePastChat(baseDir, 'scribe', messages.splice(0))
  const agents = { scribe: { 'agent.acl': 'history {}' } }
  const { use, app } = await startSuite({ agents, baseDir, platform: 'mock' })

  /** The time is the gate's own record of the call. CPU and stall are the whole turn's. */
  async function measure(input: object, run: number) {
    const delay = monitorEventLoopDelay({ resolution: 1 })
    delay.enable()
    const before = process.cpuUsage()
    const found = await use('searchChat', input, { channelId: 'group', userId: `asker-${run}` })
    const { user, system } = process.cpuUsage(before)
    delay.disable()
    const { rows } = await app.agentdir.ledger.list({ outcome: 'replied', limit: 1 })
    const { record } = await app.agentdir.ledger.get(rows[0].turnId)
    const ms = record.kind === 'turn' ? record.calls[0].ms : NaN
    return {
      ms,
      cpu: (user + system) / 1000,
      stall: delay.max / 1e6,
      found: /^(About )?\d+/.exec(found)?.[0],
    }
  }

  const first = await measure({ query: '火锅' }, 0)
  console.log(`The first search after a start: ${first.ms} ms`)
  const rows: Record<string, object> = {}
  for (const [name, input] of Object.entries(SEARCHES)) {
    const runs: (typeof first)[] = []
    for (let run = 0; run < RUNS; run++) runs.push(await measure(input, run))
    const median = (key: 'ms' | 'cpu' | 'stall') =>
      Math.round(runs.map((it) => it[key]).sort((a, b) => a - b)[RUNS >> 1])
    rows[name] = {
      found: runs[0].found,
      ms: median('ms'),
      'CPU ms': median('cpu'),
      'longest stall': median('stall'),
    }
  }
  console.table(rows)
  console.log(`Medians of ${RUNS} runs. Load: ${loadavg()[0].toFixed(1)}`)
}

void main().finally(() => takeCleanup()())
