import assert from 'node:assert/strict'
import { pathToFileURL } from 'node:url'
import type { Locator, Page } from 'playwright-core'
import { SANDBOX } from '../../packages/cli/tests/console'
import { tempFolder } from '../support/files'
import { callTool } from '../support/model'
import { until } from '../support/wait'
import { holdCalls, useSite } from './support'

const helper = {
  'instructions.md': 'You help.',
  'scripts/wipe.js': "const run = () => 'wiped'",
  'agent.acl': `scripts "wipe" { path = "scripts/wipe.js"  allowed_tools = ["state"] }
    permissions "wipe" { confirm = "caller" }
    reminders {}`,
}

async function middleOf(button: Locator) {
  await button.click({ trial: true })
  const { x, y, width, height } = (await button.boundingBox())!
  return [x + width / 2, y + height / 2] as const
}

/** From here on the page's time passes only when told to, however slow the machine is. */
async function stopClock(page: Page) {
  await page.clock.pauseAt(Date.now() + 5000)
}

describe('a click on the page', () => {
  const site = useSite({
    agents: { helper },
    plugins: { agentdir: { bindings: [{ agent: 'helper', platform: SANDBOX }] } },
  })

  async function openTasks() {
    const page = await site.open('/agentdir?view=tasks')
    await page.clock.install()
    const { calls } = await holdCalls(page, 'none')
    return { page, count: (name: string) => calls.filter((call) => call === name).length }
  }

  it('counts once when it is double, also on a button that turns into its opposite', async () => {
    site.model.script(callTool('reminder', { when: '2h', text: 'Stretch' }), 'Set.')
    await site.say('Remind me')
    const { page, count } = await openTasks()
    const run = await middleOf(page.getByRole('button', { name: 'Run now' }))
    const pause = await middleOf(page.getByRole('button', { name: 'Pause' }))
    await stopClock(page)

    await page.mouse.click(...pause)
    await page.getByRole('button', { name: 'Resume' }).waitFor()
    await page.clock.runFor(450)
    await page.mouse.click(...pause)
    await page.clock.runFor(1000)

    await page.mouse.click(...run)
    await page.locator('.el-message--success').waitFor({ state: 'attached' })
    await page.clock.runFor(450)
    await page.mouse.click(...run)

    await page.clock.resume()
    await page.getByRole('button', { name: 'Resume' }).click()
    await page.getByRole('button', { name: 'Pause' }).waitFor()
    assert.deepEqual([count('runReminder'), count('setReminderPaused')], [1, 2])
  })

  it("does not land on another member's request that slides under the pointer", async () => {
    const { page, count } = await openTasks()
    const requests = page.locator('.waiting li')
    for (const [index, member] of ['Ann', 'Bob', 'Cy'].entries()) {
      site.model.script(callTool('runScript', { name: 'wipe', inputs: {} }))
      await site.socket.call('sandbox/send-message', SANDBOX, member, `@${member}`, 'Wipe it')
      await requests.nth(index).waitFor()
    }
    site.model.script('Gone.', 'Kept.', 'Kept.')
    const approve = await middleOf(page.getByRole('button', { name: 'Approve' }).first())
    await stopClock(page)

    await page.mouse.click(...approve)
    await requests.nth(2).waitFor({ state: 'detached' })
    await page.clock.runFor(450)
    await page.mouse.click(...approve)
    await page.clock.runFor(1000)

    // Bob answers in the chat just as the operator is about to.
    await site.socket.call('sandbox/send-message', SANDBOX, 'Bob', '@Bob', 'no')
    await requests.nth(1).waitFor({ state: 'detached' })
    await page.clock.runFor(200)
    await page.mouse.click(...approve)

    await page.clock.resume()
    await requests.filter({ hasText: 'Cy' }).getByRole('button', { name: 'Decline' }).click()
    await requests.waitFor({ state: 'detached' })
    assert.equal(count('settleConfirmation'), 2)
  })

  it('is not what Enter in a field is, though the form has only just changed', async () => {
    const page = await site.open()
    await page.clock.install()
    const { calls } = await holdCalls(page, 'stageRepository')
    await page.getByRole('button', { name: 'Install', exact: true }).first().click()
    await page.getByLabel('git URL').fill(pathToFileURL(tempFolder()).href)
    await stopClock(page)

    await page.locator('.fetch').evaluate((button) => button.append('!'))
    await page.locator('.fetch[data-held]').waitFor()
    await page.getByLabel('git URL').press('Enter')
    await until(() => calls.includes('stageRepository'), 'the form to be sent')
  })
})
