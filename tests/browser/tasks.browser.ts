import assert from 'node:assert/strict'
import type { Page } from 'playwright-core'
import { SANDBOX } from '../../packages/cli/tests/console'
import { afterTest } from '../support/cleanup'
import { callTool, textsOf } from '../support/model'
import { latch, until } from '../support/wait'
import { useSite } from './support'

const helper = {
  'instructions.md': 'You help.',
  'prompts/recap.md': 'Recap.',
  'scripts/wipe.js': "const run = () => 'wiped'",
  'agent.acl': `agent { timezone = "Asia/Shanghai" }
    scripts "wipe" { path = "scripts/wipe.js"  allowed_tools = ["state"] }
    permissions "wipe" { confirm = "caller" }
    schedules "recap" { cron = "0 9 1 1 *"  prompt = "prompts/recap.md"  direct = true }
    reminders {}`,
}

const panel = (page: Page, name: string) =>
  page.locator('.ad-panel').filter({ has: page.getByRole('heading', { name }) })

describe('a run that was refused', () => {
  const guarded = {
    'instructions.md': 'You help.',
    'scripts/wipe.js': "const run = () => 'wiped'",
    'agent.acl': `scripts "wipe" { path = "scripts/wipe.js"  allowed_tools = ["state"] }
      permissions "wipe" { confirm = true }
      schedules "nightly" { cron = "0 9 1 1 *"  script = "wipe"  direct = true }`,
  }
  const site = useSite({
    agents: { guarded },
    plugins: { agentdir: { bindings: [{ agent: 'guarded', platform: SANDBOX }] } },
  })

  it('is listed without the advice for the model', async () => {
    site.model.script('Hi.')
    await site.say('Hello')
    const page = await site.open('/agentdir?view=tasks')
    await page.getByRole('button', { name: 'Run now' }).click()
    await page.getByRole('button', { name: 'Decline' }).click()
    await panel(page, 'Recent runs')
      .getByText('It needed a confirmation, and got none.', { exact: true })
      .waitFor()
    await panel(page, 'Recent runs').getByText('Refused', { exact: true }).waitFor()
  })
})

describe('the tasks', () => {
  const site = useSite({
    agents: { helper },
    plugins: { agentdir: { bindings: [{ agent: 'helper', platform: SANDBOX }] } },
  })
  const heard = (text: string) => until(() => JSON.stringify(site.socket.pushes).includes(text))

  it('show a confirmation as it comes, and settle it', async () => {
    const page = await site.open('/agentdir?view=tasks')
    await page.getByText('No agent is at work').waitFor()
    site.model.script(
      callTool('runScript', { name: 'wipe', inputs: { what: '<b>all</b>' } }),
      'Gone.',
    )
    await site.socket.post('Wipe it')
    await panel(page, 'Waiting for a yes').getByText('what: "<b>all</b>"').waitFor()
    await page.getByRole('button', { name: 'Approve' }).click()
    await heard('Gone.')
    assert.deepEqual(textsOf(site.model.requests.at(-1)!, 'tool'), ['wiped'])
    await panel(page, 'Waiting for a yes').waitFor({ state: 'detached' })
  })

  it('run a schedule, stop its turn, and pause it', async () => {
    const page = await site.open('/agentdir?view=tasks')
    const schedules = panel(page, 'Schedules')
    const { open, opened } = latch()
    afterTest(open)
    site.model.script(() => opened.then(() => 'Too late.'))
    await schedules.getByText(/Jan 1, 09:00 .*Asia\/Shanghai/).waitFor()
    await schedules.getByRole('button', { name: 'Run now' }).click()
    await page.getByRole('button', { name: 'Stop' }).click()
    await panel(page, 'Recent runs').getByText('Interrupted').waitFor()
    await schedules.getByRole('button', { name: 'Pause' }).click()
    await schedules.getByRole('button', { name: 'Resume' }).click()
    await schedules.getByText('Next:').waitFor()
  })

  it('run, pause and cancel a reminder', async () => {
    const page = await site.open('/agentdir?view=tasks')
    const reminders = panel(page, 'Reminders')
    site.model.script(callTool('reminder', { when: '2h', text: 'Stretch' }), 'Set.')
    await site.socket.post('Remind me')
    await reminders.getByRole('button', { name: 'Run now' }).click()
    await heard('⏰ Stretch')
    await reminders.getByRole('button', { name: 'Pause' }).click()
    await reminders.getByText('Paused').waitFor()
    await reminders.getByRole('button', { name: 'Cancel' }).click()
    await page.getByRole('button', { name: 'Cancel it' }).click()
    await reminders.getByText('No reminders').waitFor()
  })
})
