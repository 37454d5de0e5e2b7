import assert from 'node:assert/strict'
import { rmSync } from 'node:fs'
import { createServer } from 'node:http'
import { join } from 'node:path'
import type { Page } from 'playwright-core'
import { writeFiles } from '../support/files'
import { listen } from '../support/site'
import { useSite } from './support'

const itemOf = (page: Page, text: string) => page.locator('.attention li', { hasText: text })

describe('what needs attention', () => {
  const site = useSite({
    agents: { helper: { 'instructions.md': 'You help.', 'tell.md': 'Tell of it.' } },
    plugins: {
      agentdir: { trusted: ['helper'], bindings: [{ agent: 'helper', platform: 'sandbox' }] },
    },
  })
  const write = (files: Record<string, string>) => writeFiles(join(site.root, 'helper'), files)

  it('has a model that refuses its key, until it answers', async () => {
    const page = await site.open('/agentdir', { locale: 'zh-CN' })
    await page.locator('.card').getByText('运行中', { exact: true }).waitFor()
    site.model.otherwise({ status: 401, error: { message: 'Incorrect API key provided' } })
    await site.say('hello')
    await page.locator('.card').getByText('模型调用失败').waitFor()
    assert.match(await itemOf(page, 'from-env').innerText(), /helper[^]*(密钥|apiKey)/)
    await page.getByRole('button', { name: '修改模型' }).click()
    await page.locator('.setup').getByText('env:from-env 调用失败').waitFor()
    await page.goBack()

    site.model.otherwise('OK')
    await page.getByRole('button', { name: '再试一次' }).click()
    await page.locator('.attention').waitFor({ state: 'detached' })
    await page.locator('.card').getByText('运行中', { exact: true }).waitFor()
  })

  it("forgets a model's wrong name once no agent asks for it", async () => {
    const page = await site.open()
    write({ 'agent.acl': 'agent { model = "nobody:chat" }' })
    await itemOf(page, 'no model named nobody:chat').getByRole('button').click()
    await page.getByText('The bot has no such model').waitFor()
    await page.getByLabel('Model', { exact: true }).fill('')
    await page.getByRole('button', { name: 'Save', exact: true }).click()
    await page.getByText('Saved.').waitFor()
    await page.goBack()
    await page.locator('.card').getByText('Running', { exact: true }).waitFor()
  })

  it('has a missing value, an unread document, a failing feed and a refused webhook', async () => {
    const server = createServer(({ url }, response) => {
      response.statusCode = url === '/new' ? 200 : 404
      response.end('<rss version="2.0"><channel><title>News</title></channel></rss>')
    })
    const origin = `http://${await listen(server)}`
    const acl = (path: string) => `
      feeds "news" { url = "${origin}${path}" }
      webhooks "git" { secret = env("HOOK_SECRET")  prompt = "tell.md" }`
    const post = (token: string) =>
      fetch(`${site.url}/agentdir/webhooks/helper/git`, {
        method: 'POST',
        headers: { authorization: `Bearer ${token}`, 'x-github-event': 'ping' },
        body: '{}',
      })

    const page = await site.open()
    site.model.otherwise('Hello.')
    await site.say('<at id="koishi"/> hello', { channel: '#' })
    write({ 'agent.acl': acl('/old'), 'knowledge/rules.pdf': 'no PDF' })
    await itemOf(page, 'The feed news').getByText('status 404').waitFor()
    await itemOf(page, 'knowledge/rules.pdf').waitFor()
    await itemOf(page, 'HOOK_SECRET').getByRole('button', { name: 'Enter the value' }).click()
    await page.waitForURL(/view=access&agent=helper/)
    await page.goBack()

    await site.socket.call(
      'agentdir/setVariable',
      'en-US',
      'helper',
      'HOOK_SECRET',
      'the-right-one',
    )
    await post('another')
    await itemOf(page, 'The webhook git').getByText('does not match').waitFor()
    await post('the-right-one')
    await itemOf(page, 'The webhook git').waitFor({ state: 'detached' })
    write({ 'agent.acl': acl('/new') })
    rmSync(join(site.root, 'helper/knowledge/rules.pdf'))
    await page.locator('.attention').waitFor({ state: 'detached' })
  })
})
