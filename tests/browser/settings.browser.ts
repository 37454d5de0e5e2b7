import assert from 'node:assert/strict'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { until } from '../support/wait'
import { useSite } from './support'

describe("the plugin's form", () => {
  const agentdir = { operators: ['onebot:1'], permissions: [{ tool: 'write', who: 'admin' }] }
  const site = useSite({ plugins: { agentdir } })

  it('keeps what was typed and names what is wrong with it, while the agents go on', async () => {
    const page = await site.open('/plugins/agents')
    const inputOf = (name: string) =>
      page.locator('.k-schema-item', { hasText: name }).locator('input:not([readonly])').last()
    async function save(operator: string, who: string) {
      await inputOf('operators').fill(operator)
      await inputOf('permissions[0].who').fill(who)
      await page.locator('.layout-header .menu-item').nth(1).click()
    }

    await save('731204503', 'admn')
    // From their start, since the log below the form has the same words after a date.
    await page
      .getByText(/^\s*agentdir\.operators\[0]: "731204503" makes nobody an operator/)
      .waitFor()
    await page.getByText(/^\s*agentdir\.permissions\[0]\.who: "admn"/).waitFor()
    await until(() => readFileSync(join(site.dir, 'koishi.yml'), 'utf8').includes("'731204503'"))
    assert.match(await site.say('roll 1d1+41'), /42/)
    const home = await site.open('/agentdir')
    await home.getByText('Nobody may use "write"').waitFor()

    await save('onebot:731204503', 'admin')
    await page.getByText('Correct these').waitFor({ state: 'detached' })
    await home.getByText('Correct these').waitFor({ state: 'detached' })
    await home.locator('.agentdir').getByText('dicey').first().waitFor()
  })
})
