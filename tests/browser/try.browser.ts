import assert from 'node:assert/strict'
import { writeFiles } from '../support/files'
import { PNG } from '../support/suite'
import { until } from '../support/wait'
import { holdCalls, useSite } from './support'

const helper = {
  'instructions.md': 'You help.',
  'agent.acl': `scripts "repeat" {
    path = "scripts/repeat.js"
    allowed_tools = ["state"]
    inputs = { word = { type = "string" }, times = { type = "integer", default = 2 } }
  }
  permissions "repeat" { confirm = true }`,
  'scripts/repeat.js': 'function run(ctx, { word, times }) { return word.repeat(times) }',
  'tests/hello.yml': `steps:
  - say: '@bot hello'
    model: [{ say: Hi }]
    expect: { silent: true }`,
}

describe('trying things, with no model and no binding', () => {
  const site = useSite({ agents: { helper }, model: false })

  it('runs a script from its form, once it is confirmed', async () => {
    const page = await site.open('/agentdir?agent=helper&view=try')
    const run = page.getByRole('button', { name: 'Run', exact: true }).first()
    await run.click()
    await page.getByText('Fill in "word"').waitFor()
    await page.getByLabel('word').fill('<i>')
    await page.getByLabel('times').fill('3')
    await run.click()
    await page.getByRole('button', { name: 'Approve' }).click()
    await page.getByText('<i><i><i>', { exact: true }).waitFor()
  })

  it('shows what code returns and prints, and stops code that goes on', async () => {
    const page = await site.open('/agentdir?agent=helper&view=try')
    const editor = page.getByRole('textbox', { name: 'Code' })
    await editor.fill(`console.log(6 * 7); return { __image: { base64: '${PNG}' } }`)
    await editor.press('Control+Enter')
    await page.getByText('42', { exact: true }).waitFor()
    const image = page.getByAltText('An image in the result')
    assert.equal(await image.evaluate((it: HTMLImageElement) => it.naturalWidth), 1)

    await editor.fill('while (true) {}')
    await editor.press('Control+Enter')
    await page.getByRole('button', { name: 'Stop' }).click()
    await page.getByText('Stopped', { exact: true }).waitFor()
  })

  it('stops a run whose view was left before the server had named it', async () => {
    const page = await site.open('/agentdir?agent=helper&view=try')
    const { calls, release } = await holdCalls(page, 'tryCode')
    const editor = page.getByRole('textbox', { name: 'Code' })
    await editor.fill('while (true) {}')
    await editor.press('Control+Enter')
    await until(() => calls.includes('tryCode'))
    await page.locator('.agentdir').getByRole('link', { name: 'Files' }).click()
    await editor.waitFor({ state: 'detached' })
    release()
    await until(() => calls.includes('stopTrial'), 'the run to be stopped')
  })

  it('leads from a failing test to its line', async () => {
    const page = await site.open('/agentdir?agent=helper&view=try')
    await page.getByRole('button', { name: 'Run tests' }).click()
    await page.getByText('0 of 1 passed').waitFor()
    await page.getByRole('link', { name: 'tests/hello.yml:4' }).click()
    await page.locator('.cm-activeLine', { hasText: 'silent: true' }).waitFor()
  })

  it('says what was refused, without the advice for the model', async () => {
    const page = await site.open('/agentdir?agent=helper&view=try')
    await page.getByLabel('word').fill('a')
    await page.getByLabel('word').press('Control+Enter')
    await page.getByRole('button', { name: 'Decline' }).click()
    assert.equal(
      await page.locator('.outcome pre').innerText(),
      'repeat: It needed a confirmation, and got none.',
    )
  })

  it('says that it takes no dropped file', async () => {
    const page = await site.open('/agentdir?agent=helper&view=try')
    const dataTransfer = await page.evaluateHandle(`{
      const dropped = new DataTransfer()
      dropped.items.add(new File(['dropped words'], 'a.js'))
      dropped
    }`)
    await page.locator('.cm-content').dispatchEvent('drop', { dataTransfer })
    await page.getByText('A file cannot be dropped here').waitFor()
    assert.doesNotMatch(await page.locator('.cm-content').innerText(), /dropped words/)
  })

  it('says when an earlier version ran, and when a result is out of date', async () => {
    const write = (files: Record<string, string>) => writeFiles(`${site.root}/helper`, files)
    const page = await site.open('/agentdir?agent=helper&view=try')
    await page.getByRole('button', { name: 'Run tests' }).click()
    await page.getByText('0 of 1 passed').waitFor()
    write({ 'tests/hello.yml': 'steps:\n  - say: @bot roll' })
    await page.getByText('The files have changed since this ran').waitFor()
    await page.getByRole('button', { name: 'Run tests' }).click()
    await page.getByText("Put it in quotes: '@bot roll'").waitFor()
    assert.equal(await page.getByText('The files have changed').count(), 0)

    write({ 'scripts/repeat.js': 'function run( {' })
    await page.getByText('until the bot restarts').waitFor()
    await page.getByLabel('word').fill('a')
    await page.getByLabel('word').press('Control+Enter')
    await page.getByRole('button', { name: 'Approve' }).click()
    await page.getByText('An earlier version ran').waitFor()
    assert.equal(await page.locator('.el-tag--success').count(), 0)
  })
})
