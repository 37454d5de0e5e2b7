import assert from 'node:assert/strict'
import { callTool } from '../support/model'
import { scriptAgent } from '../support/suite'
import { latch } from '../support/wait'
import { useSite } from './support'

const PEEK = `async function run(ctx) { await ctx.tool('ls', {}) }`

describe("the ledger's outcomes", () => {
  const site = useSite({
    agents: {
      aide: { 'instructions.md': 'You help.', ...scriptAgent(PEEK, ['state'], 'command = "peek"') },
    },
    plugins: { agentdir: { bindings: [{ agent: 'aide' }] } },
  })

  it('follows a running turn, and tells a refusal in the language of the page', async () => {
    await site.say('peek')
    const page = await site.open('/agentdir?view=ledger', { locale: 'zh-CN' })
    const answer = latch()
    site.model.script(callTool('teleport'), () => answer.opened.then(() => 'At last.'))
    const said = site.say('think long')
    const row = page.locator('.ledger-row', { hasText: 'think long' })
    await row.getByText('进行中').waitFor()
    answer.open()
    await said
    await row.getByText('At last.').waitFor()
    assert.equal(await row.count(), 1)

    await page.locator('.ledger-row', { hasText: /被拒绝.*peek/ }).click()
    const drawer = page.getByRole('dialog')
    await drawer.getByText('这段代码不能使用该工具').waitFor()
    assert.doesNotMatch(await page.locator('body').innerText(), /may not call/)
    assert.equal(await drawer.locator('.failed, .error').count(), 0)
  })
})
