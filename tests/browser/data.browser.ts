import assert from 'node:assert/strict'
import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { agentdir, COUNTER } from '../../packages/cli/tests/command'
import { tempFolder } from '../support/files'
import { callTool } from '../support/model'
import { useSite } from './support'

const button = (within, name: string) => within.getByRole('button', { name, exact: true })

describe("an agent's data and name", () => {
  const site = useSite({
    agents: {
      counter: { ...COUNTER, 'agent.acl': `${COUNTER['agent.acl']}\nmemory {}\n` },
      other: { 'instructions.md': 'You help.' },
    },
    plugins: {
      agentdir: { bindings: [{ agent: 'counter', platform: ['sandbox'] }], trusted: ['counter'] },
    },
  })

  it('corrects and deletes state, and never over a newer value', async () => {
    const page = await site.open('/agentdir?agent=counter&view=data')
    const dialog = page.getByRole('dialog')
    async function correct(json: string) {
      await dialog.getByRole('textbox').fill(json)
      await button(dialog, 'Save').click()
    }
    await site.say('count')
    await button(page, 'Correct').click()
    await correct('forty')
    await dialog.getByText('That is not JSON').waitFor()
    await site.say('count')
    await correct('40')
    await dialog.getByText('A script has changed').waitFor()
    await page.keyboard.press('Escape')
    await page.locator('.value', { hasText: '2' }).waitFor()
    await button(page, 'Correct').click()
    await correct('40')
    await dialog.waitFor({ state: 'hidden' })
    assert.match(await site.say('count'), /41/)

    await page.locator('.value', { hasText: '41' }).waitFor()
    await button(page, 'Delete').click()
    await button(page.getByRole('tooltip'), 'Delete').click()
    await page.getByText('Its scripts have stored nothing.').waitFor()
  })

  it('finds, corrects and deletes a note', async () => {
    site.model.script(callTool('memory', { remember: 'likes tea' }), 'Noted.')
    await site.say('I like tea')
    const page = await site.open('/agentdir?agent=counter&view=data')
    await page.getByPlaceholder('Search by').fill('tea (')
    await page.getByText('Nothing matches.').nth(1).waitFor()
    await page.getByPlaceholder('Search by').fill('likes')
    await button(page, 'Correct').click()
    await page.getByRole('dialog').getByRole('textbox').fill('likes <b>coffee</b>')
    await button(page, 'Save').click()
    await page.locator('strong', { hasText: 'likes <b>coffee</b>' }).waitFor()
    assert.match(await site.say('agentdir.memory'), /coffee/)

    await button(page, 'Delete').click()
    await button(page.getByRole('tooltip'), 'Delete').click()
    await page.getByText('Nothing matches.').nth(1).waitFor()
  })

  it('renames an agent, which goes on counting', async () => {
    const before = Number(/\d+/.exec(await site.say('count')))
    const page = await site.open('/agentdir?agent=counter&view=files&file=instructions.md')
    await page.locator('.cm-content').fill('Not saved yet.')
    await page.getByRole('link', { name: 'Summary' }).click()
    const dialog = page.getByRole('dialog')
    await button(page, 'Rename').click()
    await dialog.getByRole('textbox').fill('other')
    await button(dialog, 'Rename').click()
    await dialog.getByText('There is an agent "other" already').waitFor()
    await dialog.getByRole('textbox').fill('tally')
    await button(dialog, 'Rename').click()
    await page.getByRole('heading', { name: 'tally', exact: true }).waitFor()
    await page.getByRole('link', { name: 'Files', exact: true }).click()
    await page.getByText('instructions.md').first().click()
    await page.getByText('Not saved yet.').waitFor()

    assert.match(await site.say('count'), new RegExp(`${before + 1}`))
    assert.doesNotMatch(readFileSync(join(site.dir, 'koishi.yml'), 'utf8'), /counter/)
  })

  it("gives a new agent nothing of a deleted one's, and restores that beside it", async () => {
    const before = Number(/\d+/.exec(await site.say('count')))
    const page = await site.open('/agentdir?agent=tally&view=files&file=instructions.md')
    await page.locator('.cm-content').fill('Not saved yet.')
    await button(page, 'Delete agent').click()
    await page.getByRole('tooltip').getByRole('button').last().click()
    await button(page, 'New agent').first().click()
    assert.doesNotMatch(await page.getByRole('dialog').innerText(), /skill/)
    await page.getByRole('dialog').getByRole('textbox').fill('tally')
    await page.keyboard.press('Enter')
    await page.getByRole('heading', { name: 'tally', exact: true }).waitFor()
    assert.doesNotMatch(await page.evaluate<string>('JSON.stringify(sessionStorage)'), /Not saved/)
    await page.getByRole('link', { name: 'Notes and state' }).click()
    await page.getByText('Its scripts have stored nothing.').waitFor()
    assert.doesNotMatch(readFileSync(join(site.dir, 'koishi.yml'), 'utf8'), /tally$/m)

    await page.locator('nav').getByRole('link', { name: 'Agents' }).click()
    await button(page, 'Restore').click()
    await page.getByRole('heading', { name: 'tally-old' }).waitFor()
    assert.match(await site.say('count'), new RegExp(`${before + 1}`))
  })

  it('downloads a backup that restores, from an address that works once', async () => {
    const page = await site.open()
    const [download] = await Promise.all([
      page.waitForEvent('download'),
      button(page, 'Download a backup').click(),
    ])
    const dir = join(tempFolder(), 'restored')
    const { code, stderr } = await agentdir(['restore', await download.path(), '--dir', dir])
    assert.equal(code, 0, stderr)
    assert.match(download.suggestedFilename(), /^agentdir-.*\.zip$/)
    assert.ok(existsSync(join(dir, 'agents/other')) && existsSync(join(dir, 'data/koishi.db')))
    const again = await fetch(download.url(), { headers: { 'accept-language': 'zh-CN,zh;q=0.9' } })
    assert.equal(again.status, 403)
    assert.match(await again.text(), /只能用一次/)
  })
})
