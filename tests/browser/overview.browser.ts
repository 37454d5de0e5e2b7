import assert from 'node:assert/strict'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { writeFiles } from '../support/files'
import { until } from '../support/wait'
import { pick, useSite } from './support'

const persona = (name: string) => ({ 'instructions.md': `You are ${name}.` })

describe('getting started', () => {
  const site = useSite({ agents: {}, plugins: { 'agentdir-host': false } })

  it('says what to do where no host runs', async () => {
    const page = await site.open()
    await page.getByRole('button', { name: 'Set a model' }).click()
    await page.getByText('No host is running').waitFor()
    assert.equal(await page.getByLabel('API key').count(), 0)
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
