import assert from 'node:assert/strict'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import type { Page } from 'playwright-core'
import { writeFiles } from '../support/files'
import { textsOf, toolsOf } from '../support/model'
import { pick, useSite } from './support'

const ACL =
  '\ufeff# 我的设置\r\nwill {\r\n  names = ["Old"] # as on the poster\r\n  later = 1\r\n}\r\n'
const persona = { 'instructions.md': 'You help.' }

const field = (page: Page, key: string) => page.locator(`[data-setting="${key}"]`)
const box = (page: Page, key: string) => page.locator(`[id="setting-${key}"]`)

async function save(page: Page, outcome = 'Saved.') {
  await page.getByRole('button', { name: 'Save', exact: true }).click()
  await page.getByRole('status').getByText(outcome).waitFor()
}

describe("an agent's settings", () => {
  const site = useSite({
    agents: { helper: { ...persona, 'agent.acl': ACL }, bare: persona },
    plugins: { agentdir: { bindings: [{ agent: 'helper', platform: 'sandbox' }] } },
  })
  const aclOf = (agent: string) => readFileSync(join(site.root, agent, 'agent.acl'), 'utf8')
  const lastRequest = () => site.model.requests.at(-1)!

  it('change what the bot does, everywhere or in one channel, and nothing else in the file', async () => {
    site.model.otherwise('Here.')
    const page = await site.open('/agentdir?agent=helper&view=settings')
    await page.getByLabel('Names', { exact: true }).fill('小骰\n"A\\n" ${b}')
    await page.getByLabel('Quiet hours').fill('at night')
    await field(page, 'reminders').locator('.el-switch').click()
    await save(page, 'Nothing was saved')
    await field(page, 'will.quiet_hours').getByText('Enter two different times').waitFor()
    assert.equal(aclOf('helper'), ACL)

    await page.getByLabel('Quiet hours').fill('')
    await save(page)
    const names = String.raw`["小骰", "\"A\\n\" ${'${b}'}"]`
    assert.equal(aclOf('helper'), `${ACL.replace('["Old"]', names)}\r\nreminders {}\r\n`)
    assert.equal(await site.say('小骰在吗', { channel: '#' }), 'Here.')
    assert.ok('reminder' in toolsOf(lastRequest()))

    await page.locator('.scope').click()
    await page.locator('.el-select-dropdown:visible').getByText('#').click()
    await page.getByLabel('Extra instructions').fill('No spoilers here.')
    await field(page, 'will.keywords').getByText('Different here').click()
    await page.getByLabel('Keywords').fill('dragon')
    await save(page)
    assert.equal(await site.say('a dragon!', { channel: '#', user: 'Bob' }), 'Here.')
    assert.match(textsOf(lastRequest()).join(), /No spoilers here\./)
    await site.say('hello')
    assert.doesNotMatch(textsOf(lastRequest()).join(), /No spoilers/)
  })

  it('meet a missing, changed or broken file, and a choice that needs approval', async () => {
    const page = await site.open('/agentdir?agent=bare&view=settings')
    await field(page, 'moderation').locator('.el-switch').click()
    await pick(page, field(page, 'replies.long').locator('.el-select'), 'As a picture')
    await box(page, 'budget.money.CNY.agent').pressSequentially('０。05')
    await save(page)
    assert.match(aclOf('bare'), /moderation \{\}[^]*long = "image"[^]*agent = 0\.05\n/)

    await page.getByLabel('Description').fill('Mine')
    await page.getByLabel('Time zone').fill('Asia/Tokyo')
    await page.getByRole('link', { name: 'only once you approve it' }).click()
    await page.getByText('are not saved').waitFor()
    writeFiles(join(site.root, 'bare'), {
      'agent.acl': 'agent { description = "Theirs"  model = env("MODEL") } # new',
    })
    await page.goBack()
    await field(page, 'agent.description').getByText('It is now: Theirs').waitFor()
    await page.getByRole('link', { name: 'not in use' }).waitFor()
    await save(page, 'Nothing was saved')
    await page.getByRole('button', { name: 'Keep mine' }).click()
    await field(page, 'agent.model').getByRole('button', { name: 'Remove it' }).click()
    await save(page)
    assert.match(
      aclOf('bare'),
      /^agent \{ description = "Mine" +timezone = "Asia\/Tokyo" *\} # new$/,
    )

    writeFiles(join(site.root, 'bare'), { 'agent.acl': '\nagent {' })
    await page.getByRole('link', { name: 'agent.acl:2' }).waitFor()
    assert.ok(await page.getByLabel('Description').isDisabled())
  })
})
