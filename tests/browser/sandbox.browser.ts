import assert from 'node:assert/strict'
import { readFileSync } from 'node:fs'
import { gunzipSync } from 'node:zlib'
import { callTool } from '../support/model'
import { chatInSandbox, postInSandbox, useSite } from './support'

const ACL = 'collaboration {}\nreminders {}\nuses { bridges = ["studio"] }'

describe("Koishi's sandbox page", () => {
  const site = useSite({
    agents: { builder: { 'instructions.md': 'You build.', 'agent.acl': ACL } },
    plugins: {
      agentdir: { bindings: [{ agent: 'builder' }], trusted: ['builder'] },
      'agentdir-studio': {},
    },
  })

  it('shows a mention by name', async () => {
    const page = await site.open('/sandbox')
    site.model.script('<at id="Alice"/> tea is ready')
    assert.equal(await chatInSandbox(page, 'hello'), '@Alice tea is ready')
  })

  it('shows a picture without storing it, and gives an address that downloads a file', async () => {
    const page = await site.open('/sandbox')
    const built = await postInSandbox(page, 'studio.fill 0 0 0 5 5 5 stone')
    await built.locator('img').evaluate((image: HTMLImageElement) => image.decode())
    const stored = await page.evaluate(() => localStorage.getItem('koishi.console.sandbox'))
    assert.ok(stored.includes('<img') && stored.length < 2000, `${stored.length} are stored`)

    const [, address] = /\.schem: (\S+)/.exec(await chatInSandbox(page, 'studio.export'))
    const downloading = page.waitForEvent('download')
    await page.evaluate((href) => location.assign(href), address)
    const download = await downloading
    assert.match(download.suggestedFilename(), /\.schem$/)
    assert.ok(gunzipSync(readFileSync(await download.path())).includes('minecraft:stone'))
  })

  it('is reached by a reminder after a reload, with nobody typing', async () => {
    const page = await site.open('/sandbox')
    site.model.script(callTool('reminder', { when: '2h', text: 'Stretch' }), 'Set.')
    await chatInSandbox(page, 'Remind me')
    await page.reload()
    await page.getByText('Set.').waitFor()
    // The button is off for as long as the bot is, and so is the reminder's own time.
    const tasks = await site.open('/agentdir?view=tasks')
    await tasks.getByRole('button', { name: 'Run now' }).click()
    await page.getByText('⏰ Stretch').waitFor()
  })

  it("is told from another browser's under Channels", async () => {
    await site.say('studio.fill 0 0 0 1 1 1 stone')
    const page = await site.open('/sandbox')
    site.model.script('Hi.')
    await chatInSandbox(page, 'hello')
    await page.goto('/agentdir?view=channels')
    await page.getByText('Another browser (k3x9)').waitFor()
    assert.equal(await page.getByText('This browser', { exact: true }).count(), 1)
  })
})
