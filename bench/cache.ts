// Measures how much of a busy group's input a provider's prompt cache serves, as docs/benchmarks.md
// describes. It runs the built plugins, so build first.   npm run bench -- cache
import { cpSync } from 'node:fs'
import { join } from 'node:path'
import { type Answer, type Request, type ServiceName, startProvider } from '../tests/providers'
import { takeCleanup } from '../tests/support/cleanup'
import { setClock } from '../tests/support/clock'
import { type Files, tempFolder, writeFiles } from '../tests/support/files'
import { PNG, startSuite } from '../tests/support/suite'

const TURNS = 200
const TARGET = 0.85
/** Four hours before midnight in the guild's time zone. The last turn is 6 hours 40 minutes later. */
const START = Date.parse('2026-03-06T20:00:00+08:00')
const MS_PER_TURN = 120_000

const RULES: Record<string, ServiceName> = {
  "Anthropic's breakpoints": 'anthropic',
  'Longest shared start': 'compatible',
}

const MEMBERS = ['小爱', '阿波', '老陈', '豆豆', '阿飞', '木木']
const ROLES = ['坦克', '治疗', '输出']
const ACTIVITIES = ['周五团本', '周六战场', '周日日常']
const TOPICS = ['请假', '装备分配', '新人', '迟到']
const CHATTER = [
  '哈哈哈哈',
  '今晚有人打本吗？我八点以后都在',
  '刚才那个首领的第二阶段也太难躲了，我连着倒了三次',
  '拍卖行的药水又涨价了，有没有会炼金的帮忙做几组',
  '我先去吃饭，一会儿回来',
  '新版本的天赋你们都怎么点的？我看攻略说法都不一样',
  '来了来了',
]
const SUMMARY = '大家在约周末的活动，几位成员报了名，也问了请假和装备分配的规矩。'.repeat(12)
const MOODS = ['开心', '加油', '无语', '晚安', '点赞']
/** Words of the talk above, so that the entries change from turn to turn. */
const LORE_KEYS = ['首领', '炼金', '天赋', '战场']
const LORE = '老会长留下过一段心得：先看清楚再动手，缺什么就在群里问，总有人帮得上忙。'.repeat(8)

/** What the example lacks. It has history, notes and knowledge. */
const LORE_AND_STICKERS: Files = Object.fromEntries([
  ...LORE_KEYS.map((key) => [`knowledge/${key}.md`, `---\nkeys: [${key}]\n---\n${key}：${LORE}`]),
  ...MOODS.map((mood) => [`stickers/${mood}.png`, Buffer.from(PNG.split(',').at(-1)!, 'base64')]),
])

/** The same numbers in every run (Park and Miller's generator). */
function seeded(): (below: number) => number {
  let state = 1
  return (below) => (state = (state * 48_271) % 2_147_483_647) % below
}

/** What a member asks, and the model's steps. */
function exchange(random: (below: number) => number): [string, ...Answer[]] {
  const pick = (items: string[]): string => items[random(items.length)]!
  const call = (name: string, input: object): Answer => ({ calls: [{ name, input }] })
  const [activity, role, topic] = [pick(ACTIVITIES), pick(ROLES), pick(TOPICS)]
  const kind = random(10)
  if (kind < 2) {
    const note = `${activity}常打${role}，一般 ${18 + random(5)} 点上线`
    return [`记一下，我${note}`, call('memory', { remember: note }), { text: '记住了。' }]
  }
  if (kind < 3) {
    return [
      `帮我报${activity}，${role}`,
      call('runScript', { name: 'roster' }),
      call('runScript', { name: 'sign-up', inputs: { activity, role } }),
      { text: `报好了，${activity}，${role}。` },
    ]
  }
  if (kind < 4) {
    const text = `会规里写了${topic}的办法，照那一条来就行，拿不准再问管理员。`
    return [`${topic}有什么规矩？`, call('searchKnowledge', { query: topic }), { text }]
  }
  if (kind < 5) {
    const text = '大家在聊打本和药水，没有要紧的事。'
    return ['我刚才错过了什么？', call('searchChat', { from: '1h' }), { text }]
  }
  const sticker = kind < 7 ? `[sticker: ${pick(MOODS)}]` : ''
  const text = `挺合适的，${activity}正缺${role}。${sticker}`
  return [`你觉得我${activity}打${role}怎么样？`, { text }]
}

async function measure(service: ServiceName) {
  const baseDir = tempFolder()
  cpSync(join(__dirname, '../agents/guild'), join(baseDir, 'agents/guild'), { recursive: true })
  writeFiles(join(baseDir, 'agents/guild'), LORE_AND_STICKERS)
  setClock(new Date(START).toISOString())
  const provider = await startProvider(service)
  const config = { bindings: [{ agent: 'guild' }] }
  const { ask } = await startSuite({ baseDir, provider, config })

  const random = seeded()
  const isSummary = ({ tools }: Request): boolean => tools.length === 0
  let steps: Answer[] = []
  provider.otherwise((request) =>
    isSummary(request) ? SUMMARY : { thinking: '先看看对方要什么。', ...steps.shift() },
  )
  function speak(content: string): Promise<string[]> {
    const member = random(MEMBERS.length)
    return ask(content, { channelId: 'guild', userId: `1000${member}`, name: MEMBERS[member] })
  }

  for (let turn = 0; turn < TURNS; turn++) {
    setClock(new Date(START + turn * MS_PER_TURN).toISOString())
    // Now and then there is more talk than the model is shown.
    const lines = turn % 25 === 24 ? 30 : random(7)
    for (let line = 0; line < lines; line++) await speak(CHATTER[random(CHATTER.length)]!)
    const [question, ...answers] = exchange(random)
    steps = [...answers]
    const replies = await speak(`<at id="bot"/> ${question}`)
    // A picture is a message without text.
    const shown = replies.map((reply) => reply || '[sticker]').join('')
    if (shown !== answers.at(-1)?.text?.replace(/\[sticker: .*\]/, '[sticker]')) {
      throw new Error(`turn ${turn + 1} on ${service} got: ${replies.join() || 'no reply'}`)
    }
  }

  const { answered, refusals } = provider
  const total = (field: 'input' | 'cached'): number =>
    answered.reduce((sum, { answer }) => sum + answer.usage[field], 0)
  return {
    requests: answered.length,
    summaries: answered.filter(({ request }) => isSummary(request)).length,
    withLore: answered.filter(({ request }) => JSON.stringify(request).includes(LORE)).length,
    refused: refusals.length,
    input: total('input'),
    cached: total('cached'),
  }
}

async function main(): Promise<void> {
  const rows: Record<string, object> = {}
  for (const [rule, service] of Object.entries(RULES)) {
    const figures = await measure(service).finally(() => takeCleanup()())
    const share = figures.cached / figures.input
    rows[rule] = { ...figures, share: `${(share * 100).toFixed(1)}%`, met: share >= TARGET }
    if (share < TARGET) process.exitCode = 1
  }
  console.table(rows)
}

main().catch((error: Error) => {
  console.error(error.message)
  process.exitCode = 1
})
