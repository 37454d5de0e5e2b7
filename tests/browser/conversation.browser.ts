import assert from 'node:assert/strict'
import { readdirSync } from 'node:fs'
import { join } from 'node:path'
import { heard, LEDGER } from '../../packages/core/tests/fixtures/ledger'
import { AT_BOT, BOB, segment, SENDER, startOneBotProgram, text } from '../adapters/onebot-server'
import { callTool } from '../support/model'
import { PNG, scriptAgent } from '../support/suite'
import { until } from '../support/wait'
import { type SiteOptions, useSite } from './support'

const MARKUP = '<img src=x onerror=alert(1)>'
const PICTURE = `data:image/png;base64,${PNG}`
const COUNT = `async function run(ctx) {
  return 'visit ' + (await ctx.state.update('visits', (n) => (n ?? 0) + 1))
}`
const earlier = Array.from({ length: 60 }, (_, index) => ({
  ...heard(index, `old talk ${index}`),
  channel: { platform: 'onebot', channelId: '555' },
}))

describe('a QQ group in the console', () => {
  const job = scriptAgent(COUNT)
  const options: SiteOptions = {
    agents: {
      aide: {
        'instructions.md': 'You help.',
        ...job,
        'agent.acl': `${job['agent.acl']}\nreminders {}`,
      },
    },
    plugins: {
      agentdir: { bindings: [{ agent: 'aide' }], budget: { money: { CNY: { member: 0.5 } } } },
      'agentdir-host': {
        models: [{ model: 'env:from-env', price: { currency: 'CNY', input: 2, output: 8 } }],
      },
    },
    files: {
      [`${LEDGER}/1-${Date.now()}-ab.v1.jsonl`]: earlier
        .map((it) => `${JSON.stringify(it)}\n`)
        .join(''),
    },
  }
  let qq: Awaited<ReturnType<typeof startOneBotProgram>>
  before(async () => {
    qq = await startOneBotProgram()
    options.plugins!['adapter-onebot'] = { selfId: '20002', protocol: 'ws', endpoint: qq.server.ws }
  })
  const site = useSite(options)

  function post(sender: typeof BOB, ...message: object[]) {
    const message_id = qq.nextId()
    const from = { self_id: 20002, user_id: sender.user_id, sender, time: Date.now() / 1000 }
    qq.server.push({
      post_type: 'message',
      message_type: 'group',
      group_id: 555,
      message_id,
      message,
      ...from,
    })
    return message_id
  }

  async function ask(sender: typeof BOB, ...message: object[]) {
    const { length } = qq.state.sent
    post(sender, AT_BOT, ...message)
    await until(() => qq.state.sent.length > length, 'the answer')
  }

  before(async () => {
    await until(() => qq.state.actions.includes('get_login_info'), 'the adapter')
    const costing = (content: string, prompt_tokens: number) => ({
      content,
      usage: { prompt_tokens, completion_tokens: 5000 },
    })
    site.model.script(costing('A dot, <at id="10003"/>.', 30_000), costing('Hello.', 80_000))
    await ask(
      SENDER,
      text(' tell '),
      segment('at', { qq: '10003' }),
      segment('image', { url: PICTURE }),
    )
    await ask(BOB, text(' hi'))
    post(BOB, text(MARKUP), segment('image', { url: `${qq.server.http}/files/gone` }))
  })

  it('names the group and its members in rows and filters, and shows pictures', async () => {
    const page = await site.open('/agentdir?view=ledger')
    const row = page.locator('.ledger-row', {
      hasText: /小爱.*@aide tell @Bob.*A dot, @Bob\..*骰子屋/,
    })
    assert.equal(await row.locator('img').getAttribute('src'), PICTURE)
    await page.locator('.ledger-row', { hasText: MARKUP }).getByText('Picture not kept').waitFor()
    await page.locator('[data-filter=channel]').click()
    await page.getByRole('option', { name: '骰子屋 (onebot · 555)' }).waitFor()
  })

  it('shows spending by agent, group and member, against the caps', async () => {
    const page = await site.open('/agentdir?view=spending')
    const line = (scope: string, hasText: RegExp) =>
      page.locator(`[data-scope=${scope}] li`, { hasText }).waitFor()
    await line('agent', /aide.*0\.3 CNY\s*120,000 tokens/)
    await line('channel', /骰子屋.*0\.3 CNY/)
    await line('member', /Bob.*40% of 0\.5 CNY.*0\.2 CNY/)
    await page.getByText('30 days').click()
    await line('member', /小爱\s*10001 · aide\s*0\.1 CNY/)
  })

  it('shows the conversation from Channels, live and paged, without what was recalled', async () => {
    const page = await site.open('/agentdir?view=channels')
    await page
      .locator('li', { hasText: '骰子屋' })
      .getByRole('link', { name: 'Conversation' })
      .click()
    const lines = page.locator('.conversation li')
    await lines.last().getByText(MARKUP).waitFor()
    const [asked, answered, , , quiet] = (await lines.allInnerTexts()).slice(-5)
    assert.match(asked!, /小爱[^]*@aide tell @Bob[^]*Answered/)
    assert.match(answered!, /aide[^]*A dot, @Bob\.[^]*0\.1 CNY/)
    assert.match(quiet!, /Stayed quiet[^]*not addressed/)

    const message_id = post(
      BOB,
      segment('at', { qq: '10001' }),
      text(' a secret'),
      segment('image', { url: PICTURE }),
    )
    await lines.last().getByText('@小爱 a secret').waitFor()
    await page.getByRole('button', { name: 'Load older' }).click()
    await lines.first().getByText('old talk 0').waitFor()
    assert.equal(await lines.count(), earlier.length + 6)

    const recall = {
      notice_type: 'group_recall',
      group_id: 555,
      user_id: 10003,
      operator_id: 10003,
    }
    qq.server.push({ post_type: 'notice', self_id: 20002, message_id, ...recall })
    await until(async () => {
      const answer = await site.socket.call('agentdir/conversationPage', 'en-US', {
        channel: '555',
        limit: 1,
      })
      return !/secret|asset:/.test(JSON.stringify(answer))
    }, 'the recall')
  })

  it('finds an old row in its conversation', async () => {
    const page = await site.open('/agentdir?view=ledger&turn=m3', { locale: 'zh-CN', width: 390 })
    await page.getByRole('link', { name: '在对话中查看' }).click()
    await page.locator('.focus').getByText('old talk 3').waitFor()
    await page.getByRole('link', { name: '跳到最新' }).click()
    await page.getByText('A dot, @Bob.').waitFor()
  })

  it('names a reminder in Tasks and in the ledger, and offers no test of it', async () => {
    const reminder = { action: 'create', text: 'water the fern', when: '30m' }
    site.model.script(callTool('reminder', reminder), 'Will do.')
    await ask(BOB, text(' remind me'))
    const page = await site.open('/agentdir?view=tasks')
    await page
      .locator('li', { hasText: /water the fern.*骰子屋/ })
      .getByText('Run now')
      .click()
    await page.locator('li', { hasText: /reminder Bob: water the fern.*骰子屋/ }).waitFor()

    await page.getByRole('link', { name: 'Ledger' }).click()
    await page.locator('.ledger-row', { hasText: /Reminder · Bob\s*water the fern.*@Bob/ }).click()
    await page.getByText('This cannot be saved as a test.').waitFor()
    assert.equal(await page.getByRole('button', { name: 'Save as a test' }).count(), 0)
  })

  it('saves a test under another name, and does not blame chance for state', async () => {
    for (const words of [' first visit', ' second visit']) {
      site.model.script(callTool('runScript', { name: 'job' }), `Noted${words}.`)
      await ask(SENDER, text(words))
    }
    const page = await site.open('/agentdir?view=ledger')
    async function save(name: string) {
      await page.getByLabel('Name of the test').fill(name)
      await page.getByRole('button', { name: 'Save as a test' }).click()
    }
    await page.getByText('Noted second visit.').click()
    await save('visit')
    await page.getByText("starts without this channel's state").waitFor()
    await page.reload()
    await save('visit')
    await page.getByText('exists already').waitFor()
    await save('../再来')
    await page.getByText('Name the test with').waitFor()
    await save('再来')
    await page.getByText('Tried, and saved as').waitFor()
    assert.deepEqual(readdirSync(join(site.root, 'aide/tests')).sort(), ['visit.yml', '再来.yml'])
  })
})
