import assert from 'node:assert/strict'
import { readFileSync } from 'node:fs'
import type { Page } from 'playwright-core'
import { SANDBOX } from '../../packages/cli/tests/console'
import { callTool } from '../support/model'
import { faintTexts, overflowing } from './looks'
import { useSite } from './support'

const LONG = 'the-tabletop-club-assistant-for-wednesday-evenings'

/** Read as text, since only Vite can import that file. */
const VIEWS = [
  ...readFileSync('packages/console/client/page/views.ts', 'utf8').matchAll(
    /\{ name: '([\w-]+)', of: '(bot|agent)'/g,
  ),
].map(([, name, of]) => `/agentdir?view=${name}${of === 'agent' ? `&agent=${LONG}` : ''}`)

const STEPS = ['agent', 'platform', 'binding'].map((step) => `/agentdir?view=setup&step=${step}`)

const agents = {
  [LONG]: {
    'instructions.md': '# Club\n\nYou help.',
    'prompts/recap.md': 'Recap.',
    'scripts/roll.js': 'const run = () => 4',
    'agent.acl': `scripts "roll" { path = "scripts/roll.js"  allowed_tools = ["state"]
        inputs = { n = { type = "integer", default = 2 } } }
      schedules "recap" { cron = "0 9 1 1 *"  prompt = "prompts/recap.md"  direct = true }
      http "example.invalid" {}
      reminders {}`,
  },
  broken: { 'instructions.md': 'You help.', 'agent.acl': 'agent {' },
}

/** Goes there as a link does, and waits until all calls are answered and nothing moves. */
async function visit(page: Page, address: string, pending: Set<string>) {
  await page.evaluate((to) => {
    history.pushState(history.state, '', to)
    dispatchEvent(new PopStateEvent('popstate', { state: history.state }))
  }, address)
  for (let quiet = 0; quiet < 3; quiet = pending.size > 0 ? 0 : quiet + 1) {
    await page.evaluate(() => new Promise(requestAnimationFrame))
  }
}

function watchCalls(page: Page) {
  const pending = new Set<string>()
  page.on('websocket', (socket) => {
    socket.on('framesent', ({ payload }) => pending.add(JSON.parse(String(payload)).id))
    socket.on('framereceived', ({ payload }) =>
      pending.delete(JSON.parse(String(payload)).body?.id),
    )
  })
  return pending
}

describe('the looks of the page', () => {
  const site = useSite({
    agents,
    plugins: { agentdir: { bindings: [{ agent: LONG, platform: SANDBOX }] } },
  })

  for (const dark of [false, true]) {
    it(`are readable and fit a phone in every view, ${dark ? 'dark' : 'light'}`, async () => {
      site.model.script(callTool('reminder', { when: '2h', text: 'Stretch' }), 'Set.')
      await site.say('Remind me')
      const page = await site.open('/agentdir', {
        dark,
        width: 390,
        locale: dark ? 'zh-CN' : 'en-US',
      })
      const pending = watchCalls(page)
      await page.reload()
      await page.locator('.agentdir').waitFor()
      await page.addStyleTag({ content: '* { transition: none !important }' })

      assert.ok(VIEWS.length >= 8)
      const flaws: string[] = []
      for (const address of [...VIEWS, ...STEPS]) {
        await visit(page, address, pending)
        const tab = address.replace(/&step=.*/, '')
        await page.locator(`.agentdir nav a.current[href="${tab}"]`).waitFor()
        for (const check of [faintTexts, overflowing]) {
          const found = await page.locator('.agentdir').evaluate(check)
          flaws.push(...found.map((flaw) => `${address}: ${flaw}`))
        }
      }
      assert.deepEqual([...new Set(flaws)], [])

      const rows = await page
        .locator('.agentdir nav > a')
        .evaluateAll((tabs) => new Set(tabs.map((tab) => tab.getBoundingClientRect().top)).size)
      assert.equal(rows, 1)

      // The checks do see a flaw.
      await page.addStyleTag({ content: '.setup p { width: 500px; color: #777c !important }' })
      for (const check of [faintTexts, overflowing]) {
        assert.notDeepEqual(await page.locator('.agentdir').evaluate(check), [])
      }
    })
  }

  it('fit the login form on a phone', async () => {
    const page = await site.open('/login', { loggedIn: false, width: 390 })
    await page.locator('input[type=password]').waitFor()
    assert.deepEqual(await page.locator('.page-login').evaluate(overflowing), [])
  })

  it('keep no dialog or drawer after Back', async () => {
    const page = await site.open('/sandbox')
    await page.locator('a[href^="/agentdir"]').first().click()
    await page.getByRole('button', { name: 'New agent' }).first().click()
    await page.getByRole('dialog').waitFor()
    await page.goBack()
    await page.getByRole('dialog').waitFor({ state: 'hidden' })

    await page.goForward()
    await page.evaluate(() => history.replaceState(history.state, '', '?view=ledger&turn=gone'))
    await page.goBack()
    await page.goForward()
    await page.getByRole('dialog').waitFor()
    await page.goBack()
    await page.getByRole('dialog').waitFor({ state: 'hidden' })
  })
})
