import assert from 'node:assert/strict'
import { readdirSync } from 'node:fs'
import { join } from 'node:path'
import { heard, LEDGER } from '../../packages/core/tests/fixtures/ledger'
import { callTool } from '../support/model'
import { PNG, scriptAgent } from '../support/suite'
import { until } from '../support/wait'
import { useSite } from './support'

const MARKUP = '<img src=x onerror=alert(1)>'
const DRAW = `async function run(ctx) {
  await ctx.tool('ls', {})
  return { note: '${MARKUP}', __image: { base64: '${PNG}' } }
}`
const earlier = Array.from({ length: 70 }, (_, index) => heard(index, `old talk ${index}`))

describe('the ledger', () => {
  const site = useSite({
    agents: { painter: { 'instructions.md': 'You paint.', ...scriptAgent(DRAW, ['ls']) } },
    plugins: { agentdir: { bindings: [{ agent: 'painter' }], budget: { agent: 50_000 } } },
    files: {
      [`${LEDGER}/1-${Date.now()}-ab.v1.jsonl`]: earlier
        .map((it) => `${JSON.stringify(it)}\n`)
        .join(''),
    },
  })

  it('shows a new turn, opens its trace, and saves it as a test', async () => {
    const page = await site.open('/agentdir?view=ledger')
    await page.getByText('old talk 69').waitFor()
    site.model.script(callTool('runScript', { name: 'job' }), 'Here it is.')
    await site.say('draw a dot')
    await page.locator('.ledger-row', { hasText: /draw a dot.*Here it is/ }).click()
    assert.match(page.url(), /turn=/)

    await page.reload()
    const drawer = page.getByRole('dialog')
    await drawer.getByText('Delivered').waitFor()
    assert.deepEqual(await drawer.locator('.tool').allInnerTexts(), ['runScript', 'job', 'ls'])
    await drawer.getByText('job', { exact: true }).click()
    await drawer.getByText(MARKUP).waitFor()
    const image = drawer.locator('img')
    assert.equal(await image.getAttribute('src'), `data:image/png;base64,${PNG}`)
    await page.getByText('budgets 50K').waitFor()

    await drawer.getByRole('button', { name: 'Save as a test' }).click()
    await drawer.getByText('Tried, and saved as').waitFor()
    assert.equal(readdirSync(join(site.root, 'painter/tests')).length, 1)
  })

  it('filters in the address, pages, and says why it stayed quiet', async () => {
    const page = await site.open('/agentdir?view=ledger&agent=aide', { width: 390 })
    await page.locator('[data-filter=outcome]').click()
    await page.getByRole('option', { name: 'Failed' }).click()
    await page.getByText('Nothing matches').waitFor()
    assert.match(page.url(), /outcome=failed/)

    await page.goBack()
    await page.getByRole('button', { name: 'Load older' }).click()
    await page.getByText('old talk 0').click()
    assert.equal(await page.locator('.ledger-row').count(), earlier.length)
    await page.getByRole('dialog').getByText('it was not addressed to the agent').waitFor()
  })

  it('describes its chart with a budget only where it draws one', async () => {
    const page = await site.open('/agentdir?view=ledger')
    await page.getByRole('img', { name: /budgets 50K/ }).waitFor()
    // An agent that is gone has no budget.
    await page.goto('/agentdir?view=ledger&agent=aide')
    await page
      .getByRole('img', { name: 'No tokens spent in the last 30 days', exact: true })
      .waitFor()
  })

  it('holds new rows back from a reader', async () => {
    const page = await site.open('/agentdir?view=ledger&outcome=quiet')
    const row = page.getByText('old talk 40')
    await row.scrollIntoViewIfNeeded()
    const before = await row.boundingBox()
    await site.socket.post('small talk', { channel: '#' })
    const button = page.getByRole('button', { name: 'Show 1 new' })
    await button.waitFor()
    assert.deepEqual(await row.boundingBox(), before)
    await button.click()
    await until(async () =>
      /small talk/.test(await page.locator('.ledger-row').first().innerText()),
    )
  })
})

describe('cost in money', () => {
  const price = { currency: 'CNY', input: 2, output: 8 }
  const site = useSite({
    agents: { painter: { 'instructions.md': 'You paint.' } },
    plugins: {
      agentdir: {
        bindings: [{ agent: 'painter' }],
        budget: { money: { CNY: { agent: 0.4 }, USD: { member: 1 } } },
      },
      'agentdir-host': { models: [{ model: 'env:from-env', price }] },
    },
  })

  before(async () => {
    const usage = (prompt_tokens: number, completion_tokens: number) => {
      return { content: 'Here.', usage: { prompt_tokens, completion_tokens } }
    }
    site.model.script(usage(30_000, 5000), usage(0, 0))
    await site.say('counted')
    await site.say('guessed')
  })

  for (const locale of ['en-US', 'zh-CN'] as const) {
    it(`is in the rows, the chart, the trace and the card, in ${locale}`, async () => {
      const page = await site.open('/agentdir?view=ledger', { locale })
      await page.locator('.ledger-row', { hasText: /guessed.*≈ 0\.00\d+ CNY/ }).waitFor()
      await page.locator('.el-radio-button', { hasText: 'CNY' }).click()
      await page.getByRole('img', { name: /0\.4 CNY; .*≈ 0\.1\d* CNY/ }).waitFor()
      await page.locator('.ledger-row', { hasText: /counted.* · 0\.1 CNY/ }).click()
      await page.getByRole('dialog').getByText('0.1 CNY').waitFor()

      await page.goto('/agentdir')
      await page.locator('.card', { hasText: /≈ 0\.00\d+ CNY/ }).waitFor()
      await page.goto('/agentdir?agent=painter')
      // The only cap for members is in a currency that no model has.
      await page.getByText(/do not count every model|费用上限没有覆盖/).waitFor()
    })
  }
})
