import assert from 'node:assert/strict'
import { execFileSync } from 'node:child_process'
import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { unzipSync } from 'fflate'
import { hookedAgent } from '../../packages/core/tests/webhooks-setup'
import { tempFolder, writeFiles } from '../support/files'
import { until } from '../support/wait'
import { holdCalls, useSite } from './support'

const TYPED = 'correct horse battery'

const asking = (argument: string) => ({
  'instructions.md': 'You help.',
  'agent.acl': `http "api.example.com" { headers = { Authorization = env("STATUS_KEY") } }
    mcp_servers "notes" { command = "notes-server"  args = ["${argument}"] }
    web {}`,
})

describe('approvals, values and sharing', () => {
  const site = useSite({ agents: { helper: asking('<b>one</b>') } })

  it('approves the program that was shown, though the file has changed', async () => {
    const page = await site.open('/agentdir?agent=helper&view=access')
    const row = page.getByRole('listitem').filter({ hasText: 'Run a program' })
    await row.getByRole('button', { name: 'Approve' }).click()
    writeFiles(join(site.root, 'helper'), asking('two'))
    await row.getByText('notes-server two').waitFor()
    await page.getByRole('dialog').getByText('notes-server "<b>one</b>"').waitFor()
    await page.getByRole('button', { name: 'Let it run' }).click()
    await page.getByText('edited meanwhile').waitFor()
    await row.getByText('Not approved').waitFor()

    writeFiles(join(site.root, 'helper'), asking('<b>one</b>'))
    await row.getByRole('button', { name: 'Withdraw' }).click()
    await row.getByText('Not approved').waitFor()
  })

  it('says what opening links allows, and approves it', async () => {
    const page = await site.open('/agentdir?agent=helper&view=access')
    const row = page.getByRole('listitem').filter({ hasText: 'Open public links' })
    await row.getByText('not at links that it makes up').waitFor()
    await row.getByRole('button', { name: 'Approve' }).click()
    await row.getByRole('button', { name: 'Withdraw' }).click()
    await row.getByText('Not approved').waitFor()
  })

  it('takes a value, and sends it back neither to the page nor in an export', async () => {
    const page = await site.open('/agentdir?agent=helper&view=access')
    const frames: string[] = []
    page.on('websocket', (socket) => {
      socket.on('framereceived', ({ payload }) => frames.push(String(payload)))
    })
    await page.reload()
    await page.getByLabel('Value of STATUS_KEY').fill(TYPED)
    await page.keyboard.press('Enter')
    await page.getByText('Set here', { exact: true }).waitFor()
    assert.equal(await page.getByLabel('Value of STATUS_KEY').inputValue(), '')

    await page.getByRole('link', { name: 'Summary' }).click()
    const downloading = page.waitForEvent('download')
    await page.getByRole('button', { name: 'Export' }).click()
    const files = unzipSync(readFileSync(await (await downloading).path()))
    assert.deepEqual(Object.keys(files).sort(), ['helper/agent.acl', 'helper/instructions.md'])
    await page.getByText('not in the zip: STATUS_KEY').waitFor()
    assert.ok(frames.some((frame) => frame.includes('"stored"')))
    assert.ok(!frames.join().includes(TYPED))
  })

  it('creates an agent, after refusing a name that is taken', async () => {
    const page = await site.open()
    await page.getByRole('button', { name: 'New agent' }).first().click()
    await page.getByRole('dialog').getByLabel('Name').fill('helper')
    await page.keyboard.press('Enter')
    await page.getByText('already exists').waitFor()
    await page.getByRole('dialog').getByLabel('Name').fill('小助手')
    await page.keyboard.press('Enter')
    await page.waitForURL((url) => url.searchParams.get('agent') === '小助手')
    assert.ok(existsSync(join(site.root, '小助手/instructions.md')))
  })

  it('installs a character card, and gives a skill to an agent', async () => {
    const page = await site.open()
    const dialog = page.getByRole('dialog')
    const choose = (name: string, text: string) =>
      dialog.locator('[type=file]').setInputFiles({ name, mimeType: '', buffer: Buffer.from(text) })
    const install = () => page.getByRole('button', { name: 'Install', exact: true }).last().click()

    await install()
    await choose('empty.json', '')
    await dialog.getByText('Found no agent').waitFor()
    const data = { name: 'Mira', description: 'A librarian.' }
    await choose('card.json', JSON.stringify({ spec: 'chara_card_v2', data }))
    await dialog.getByText('asks for nothing').waitFor()
    await install()
    await page.waitForURL(/agent=Mira/)

    await page.goBack()
    await install()
    await choose('SKILL.md', '---\nname: dice\ndescription: Rolls\n---\nRoll.')
    await dialog.getByText('Choose an agent').click()
    await page.getByRole('option', { name: 'Mira' }).click()
    await dialog.getByText('Mira uses the skill').waitFor()
    await install()
    await page.waitForURL(/agent=Mira/)
    assert.ok(existsSync(join(site.root, 'Mira/skills/dice/SKILL.md')))
  })

  for (const held of ['stageRepository', 'stagedItems']) {
    it(`discards a source whose dialog is closed during ${held}`, async () => {
      const page = await site.open()
      const { calls, release } = await holdCalls(page, held)
      const dialog = page.getByRole('dialog')
      await page.getByRole('button', { name: 'Install', exact: true }).first().click()
      await dialog.getByLabel('git URL').fill(pathToFileURL(tempFolder()).href)
      await page.keyboard.press('Enter')
      await until(() => calls.includes(held))
      await dialog.getByRole('button', { name: 'Cancel' }).click()
      await dialog.waitFor({ state: 'detached' })
      release()
      await until(() => calls.includes('discardStaged'), 'the source to be discarded')
    })
  }

  it('installs from git what was previewed, and replaces only when told to', async () => {
    const cwd = join(tempFolder(), 'helper')
    const git = (...args: string[]) =>
      execFileSync('git', ['-c', 'user.name=t', '-c', 'user.email=t@example.com', ...args], { cwd })
    writeFiles(cwd, asking('previewed'))
    git('init', '--quiet')
    git('add', '.')
    git('commit', '-m', 'First')

    const page = await site.open()
    const dialog = page.getByRole('dialog')
    await page.getByRole('button', { name: 'Install', exact: true }).first().click()
    await dialog.getByLabel('git URL').fill(pathToFileURL(cwd).href)
    await page.keyboard.press('Enter')
    await dialog.getByText('notes-server previewed').waitFor()
    writeFiles(cwd, asking('pushed-later'))
    git('commit', '-am', 'Second')

    assert.ok(await dialog.getByRole('button', { name: 'Install' }).isDisabled())
    await dialog.getByText('Install it all the same').click()
    await dialog.getByRole('button', { name: 'Install' }).click()
    await page.waitForURL(/view=access/)
    await page.getByText('notes-server previewed').waitFor()
  })
})

describe("a feature's request", () => {
  const files = { 'instructions.md': 'You announce.', ...hookedAgent() }
  const site = useSite({ agents: { news: files } })

  it('is shown with its terms, and approved', async () => {
    const page = await site.open('/agentdir?agent=news&view=summary')
    const title = 'Post what is sent to /agentdir/webhooks/news/git'
    await page.getByText(title).waitFor()
    await page.getByRole('link', { name: 'Review' }).click()
    const row = page.getByRole('listitem').filter({ hasText: title })
    await row.getByText('secret = env(TEST_HOOK)').waitFor()
    await row.getByRole('button', { name: 'Approve' }).click()
    await row.getByRole('button', { name: 'Withdraw' }).waitFor()
  })
})
