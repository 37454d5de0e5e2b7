import assert from 'node:assert/strict'
import type { Page } from 'playwright-core'
import { callTool, textsOf } from '../support/model'
import { chatInSandbox, pick, postInSandbox, useSite } from './support'

const QUESTION = 'What is <img src=x onerror=alert(1)> for?'
const OUTPUT = '<img src=x onerror=alert(2)>'
/** Windows allows no `<` in a name, but HTML would turn this entity into one. */
const FILE = '&lt;img src=x&gt;.md'

const button = (page: Page, name: string) => page.getByRole('button', { name, exact: true })
const link = (page: Page, name: string) => page.getByRole('link', { name, exact: true })
const step = (page: Page, name: string) => page.locator('[aria-current=step]', { hasText: name })

async function logIn(page: Page, password: string) {
  await page.getByText('用户密码登录').click()
  await page.getByPlaceholder('用户名').fill('admin')
  await page.getByPlaceholder('密码').fill(password)
  await page.keyboard.press('Enter')
  await page.getByText('欢迎回来').waitFor()
}

async function openAgentdir(page: Page) {
  await page.locator('.layout-activity a[href^="/agentdir"]').click()
  await page.mouse.move(600, 0) // The icon's tooltip covers the first tab.
  await link(page, 'Agents').click()
}

async function save(page: Page, file: string, text: string) {
  await page.getByTitle(file, { exact: true }).first().click()
  await page.getByRole('textbox', { name: file }).press('Control+a')
  await page.keyboard.insertText(text)
  await button(page, 'Save').click()
  await page.getByText('Saved', { exact: true }).waitFor()
}

describe('a newcomer', () => {
  const site = useSite({ agents: {} })

  it('gets from the login to the trace of a first answer, without a terminal', async () => {
    const page = await site.open('/agentdir', { loggedIn: false })
    await logIn(page, site.bot.password!)
    await openAgentdir(page)

    // Create an agent.
    await step(page, 'Create an agent').waitFor()
    await button(page, 'New agent').click()
    await page.getByRole('dialog').getByLabel('Name').fill('helper')
    await button(page, 'Create').click()
    await page.getByText('Running', { exact: true }).waitFor()

    // Break a file, and mend it.
    await link(page, 'Files').click()
    await save(page, 'agent.acl', 'agent { tool_budget = }')
    await page.locator('.cm-lint-marker-error').waitFor()
    await page.getByText('The last good version is still serving').waitFor()
    await save(page, 'agent.acl', 'agent { tool_budget = 3 }')
    await page.getByText('The last good version is still serving').waitFor({ state: 'detached' })
    await save(page, 'instructions.md', 'You explain markup.')

    await button(page, 'New file').click()
    await page.getByRole('textbox', { name: 'Path' }).fill(FILE)
    await button(page, 'OK').click()
    await button(page, FILE).waitFor()

    // Bind it. Koishi knows a sandbox chat once something has been said there.
    await link(page, 'Agents').click()
    await link(page, 'Channels').click()
    await link(page, 'Open the sandbox').click()
    await postInSandbox(page, 'Anyone there?')
    await openAgentdir(page)
    await link(page, 'Channels').click()
    await pick(page, page.locator('.picker'), 'helper')
    await page.getByText('chosen for this channel').waitFor()

    // Say hello.
    await page.locator('.layout-activity a[href^="/sandbox"]').click()
    site.model.script(callTool('evalJsCode', { code: `return '${OUTPUT}'` }), 'It shows a picture.')
    assert.equal(await chatInSandbox(page, QUESTION), 'It shows a picture.')
    assert.match(textsOf(site.model.requests[0]!, 'system').join(), /You explain markup\./)

    // Open the trace.
    await openAgentdir(page)
    await link(page, 'Ledger').click()
    await page.locator('.ledger-row', { hasText: QUESTION }).click()
    const trace = page.getByRole('dialog')
    await trace.getByText(QUESTION).waitFor()
    await trace.getByText('evalJsCode', { exact: true }).click()
    await trace.getByText(OUTPUT, { exact: true }).waitFor()
    assert.equal(await page.locator('img[src=x]').count(), 0)
  })
})
