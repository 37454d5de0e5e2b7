import assert from 'node:assert/strict'
import { existsSync, readFileSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import type { Page } from 'playwright-core'
import { writeFiles } from '../support/files'
import { useSite } from './support'

const button = (page: Page, name: string) => page.getByRole('button', { name, exact: true })

describe('the files', () => {
  const site = useSite({
    agents: {
      helper: { 'instructions.md': 'You help.', 'notes/a.md': 'first', 'notes/b.md': 'other' },
      broken: { 'instructions.md': 'You wait.', 'agent.acl': '# one\r\nagent { tool_budget = }' },
    },
  })
  const onDisk = (path: string) => readFileSync(join(site.root, path), 'utf8')

  it('mends an agent that has never loaded, at the line of its error', async () => {
    const page = await site.open('/agentdir?agent=broken&view=files')
    await page.getByRole('link', { name: 'agent.acl:2' }).click()
    await page.locator('.cm-lint-marker-error').waitFor()
    await page.keyboard.press('Shift+End')
    await page.keyboard.insertText('agent { tool_budget = 3 }')
    await page.keyboard.press('Control+s')
    await page.getByText('The agent cannot start').waitFor({ state: 'detached' })
    assert.equal(onDisk('broken/agent.acl'), '# one\r\nagent { tool_budget = 3 }')
  })

  it('follows the disk, keeps drafts, and loses neither side of a conflict', async () => {
    const page = await site.open('/agentdir?agent=helper&view=files&file=notes/a.md')
    page.on('dialog', (dialog) => dialog.accept())
    const editor = page.getByRole('textbox', { name: 'notes/a.md' })
    await editor.getByText('first').waitFor()
    writeFiles(site.root, { 'helper/notes/a.md': 'second' })
    await editor.getByText('second').waitFor()

    await editor.fill('<b>mine</b>')
    await button(page, 'b.md').click()
    await page.getByRole('textbox', { name: 'notes/b.md' }).waitFor()
    await page.reload()
    writeFiles(site.root, { 'helper/notes/a.md': 'theirs' })
    await page.getByTitle('notes/a.md', { exact: true }).click()
    await page.getByRole('textbox', { name: 'The version on disk' }).getByText('theirs').waitFor()
    await page.keyboard.press('Control+s')
    assert.equal(await editor.innerText(), '<b>mine</b>')
    assert.equal(onDisk('helper/notes/a.md'), 'theirs')

    await button(page, 'Save mine').click()
    await page.getByText('Saved', { exact: true }).waitFor()
    assert.equal(onDisk('helper/notes/a.md'), '<b>mine</b>')
    await button(page, 'Versions').click()
    await page.getByRole('textbox', { name: 'The chosen version' }).getByText('theirs').waitFor()
    await button(page, 'Versions').click()

    await editor.fill('kept')
    rmSync(join(site.root, 'helper/notes/a.md'))
    await button(page, 'Create it again').click()
    await page.getByText('Saved', { exact: true }).waitFor()
    assert.equal(onDisk('helper/notes/a.md'), 'kept')
  })

  it('brings back text that was given up, and a save that the disk wrote over', async () => {
    const page = await site.open('/agentdir?agent=helper&view=files&file=notes/b.md')
    const editor = page.getByRole('textbox', { name: 'notes/b.md' })
    const chosen = page.getByRole('textbox', { name: 'The chosen version' })
    await editor.fill('saved here')
    await button(page, 'Save').click()
    await page.getByText('Saved', { exact: true }).waitFor()
    await editor.fill('given up')
    writeFiles(site.root, { 'helper/notes/b.md': 'from disk' })
    await button(page, 'Use the one on disk').click()
    await page.getByText('Your text is kept').waitFor()
    await page.reload()

    await button(page, 'Versions').click()
    await chosen.getByText('given up').waitFor()
    await page.locator('.pane .el-select').click()
    await page.locator('.el-select-dropdown:visible').getByText('saved here').click()
    await chosen.getByText('saved here').waitFor()
    await button(page, 'Restore this version').click()
    await editor.getByText('saved here').waitFor()
    assert.equal(onDisk('helper/notes/b.md'), 'saved here')
    await button(page, 'Versions').click()
    await chosen.getByText('from disk').waitFor()
  })

  it('creates, renames and deletes, and undoes deleting', async () => {
    const page = await site.open('/agentdir?agent=helper&view=files')
    async function name(path: string) {
      await page.getByRole('textbox', { name: 'Path' }).fill(path)
      await button(page, 'OK').click()
    }
    await button(page, 'New file').click()
    await name('instructions.md')
    await page.getByText('exists already').waitFor()
    await name('docs/c.md')
    await page.getByRole('textbox', { name: 'docs/c.md' }).fill('a draft')

    await button(page, 'docs').hover()
    await button(page, 'Rename docs').click()
    await name('papers')
    await page.getByRole('textbox', { name: 'papers/c.md' }).getByText('a draft').waitFor()
    await button(page, 'Save').click()
    await page.getByText('Saved', { exact: true }).waitFor()

    await button(page, 'papers').hover()
    await button(page, 'Delete papers').click()
    await page.getByText('There is no such file').waitFor()
    await button(page, 'Undo').click()
    await page.getByRole('textbox', { name: 'papers/c.md' }).waitFor()

    await button(page, 'Delete agent').click()
    await button(page, 'Delete').click()
    await page.getByRole('heading', { name: 'Deleted agents' }).waitFor()
    await page.waitForURL('**/agentdir')
    assert.ok(!existsSync(join(site.root, 'helper')))
    await button(page, 'Restore').click()
    await page.getByRole('heading', { name: 'Deleted agents' }).waitFor({ state: 'detached' })
    assert.equal(onDisk('helper/papers/c.md'), 'a draft')
  })
})
