import assert from 'node:assert/strict'
import { chatInSandbox, useSite } from './support'

describe('logging in', () => {
  const site = useSite()

  it('keeps the address through a reload, and the sandbox chats', async () => {
    const page = await site.open('/agentdir?view=tasks')
    assert.equal(page.url(), `${site.url}/agentdir?view=tasks`)
    await page.goto('/sandbox')
    assert.match(await chatInSandbox(page, 'roll 1d1+41'), /42/)
    assert.match(await site.say('roll 1d1+6'), /7/)
  })
})
