import assert from 'node:assert/strict'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import type { Page } from 'playwright-core'
import { writeFiles } from '../support/files'
import { until } from '../support/wait'
import { pick, useSite } from './support'

const persona = (name: string) => ({ 'instructions.md': `You are ${name}.` })
const stepOf = (page: Page, name: string) => page.locator('[aria-current=step]', { hasText: name })

describe('getting started', () => {
  const site = useSite({ agents: {}, model: false })

  it('leads from an empty bot to its first answer, and then goes away', async () => {
    const page = await site.open()
    await page.getByRole('link', { name: "Open the host's settings" }).click()
    await page.waitForURL('**/plugins/host')
    await page.goBack()

    // With one provider, any name would be taken for one of its models.
    const providers = ['main', 'spare'].map((id) => ({ id, baseURL: site.model.baseURL }))
    const setModel = (chatModel: string) =>
      site.socket.call('manager/reload', '', 'agentdir-host:host', { providers, chatModel })
    await setModel('mian:chat')
    await page.getByText('cannot use the model "mian:chat"').waitFor()
    await setModel('main:chat')
    await stepOf(page, 'Create an agent').waitFor()

    writeFiles(join(site.root, 'helper'), persona('helper'))
    await page.getByRole('link', { name: 'Pick a channel' }).click()
    await page.getByText('Koishi knows no channel yet').waitFor()
    await site.socket.post('anyone there?')
    await pick(page, page.locator('.picker'), 'helper')
    await page.getByText('chosen for this channel').waitFor()

    await page.goBack()
    const link = page.getByRole('link', { name: 'Open the sandbox' })
    assert.equal(await link.getAttribute('href'), '/sandbox')
    site.model.script('Hello.')
    assert.equal(await site.say('hello'), 'Hello.')
    await page.getByText('Get started').waitFor({ state: 'detached' })
  })
})

describe('agents and channels', () => {
  const bindings = [
    { agent: 'helper', platform: 'sandbox' },
    { agent: 'gone', channelId: 731204503, guildId: [123456, 'abc'] },
  ]
  const site = useSite({
    agents: {
      helper: { ...persona('helper'), 'agent.acl': 'agent { description = "<b>Kind</b>" }' },
      other: persona('other'),
    },
    plugins: { agentdir: { bindings } },
  })

  it('finds an agent, and links a new error to its line', async () => {
    const page = await site.open()
    await page.getByLabel('Search agents').fill('kind')
    await page.getByText('<b>Kind</b>').waitFor()
    assert.equal(await page.locator('.card').count(), 1)
    await page.locator('.card').click()
    await page.getByText('Prompt cost').waitFor()

    writeFiles(join(site.root, 'helper'), { 'agent.acl': '\n\nagent {' })
    await page.getByText('the last good version runs').waitFor()
    await page.getByRole('link', { name: 'agent.acl:3' }).click()
    await page.waitForURL(/view=files.*file=agent\.acl&line=3/)
  })

  it('shows what a choice beats, and a pause', async () => {
    await site.say('/agentdir.pause')
    const page = await site.open('/agentdir?view=channels')
    const row = page.locator('li', { hasText: 'Sandbox / Alice' })
    await row.getByRole('button', { name: 'Resume' }).click()
    await row.getByText('Paused').waitFor({ state: 'detached' })

    await pick(page, row.locator('.picker'), 'other')
    await row.getByText('beats helper · rule 1: platform sandbox').waitFor()
    await pick(page, row.locator('.picker'), 'Follow the rules')
    await row.getByRole('link', { name: 'helper' }).waitFor()

    await page.getByLabel('Search by name').fill('nobody')
    await page.getByText('No channel matches').waitFor()
  })

  it('lists the agents in the form, which keeps a missing one and bare numbers', async () => {
    const page = await site.open('/plugins/agents')
    const field = (name: string) => page.locator('.k-schema-item', { hasText: name })
    await field('bindings[1].agent').waitFor()
    const values = await page
      .locator('.k-schema-item input')
      .evaluateAll((inputs: HTMLInputElement[]) => inputs.map(({ value }) => value))
    for (const value of ['gone', '731204503', '123456', 'abc']) {
      assert.ok(values.includes(value), `the form lacks ${value}`)
    }

    await pick(page, field('bindings[0].agent').locator('.el-select'), 'other')
    await page.locator('.layout-header .menu-item').nth(1).click()
    const stored = () => readFileSync(join(site.dir, 'koishi.yml'), 'utf8')
    await until(() => stored().includes('agent: other'))
    assert.match(stored(), /agent: gone[^]*731204503[^]*123456/)
  })
})
