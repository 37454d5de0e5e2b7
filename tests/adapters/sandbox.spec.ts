import assert from 'node:assert/strict'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { h } from 'koishi'
import { SANDBOX } from '../../packages/cli/tests/console'
import { textsOf } from '../support/model'
import { PNG } from '../support/suite'
import { until } from '../support/wait'
import { bytesOf, GROUP, linkIn, startSandbox } from './sandbox-setup'
import { imagesOf, MARKDOWN, PLAIN, withImage } from './server'

describe("Koishi's sandbox", () => {
  it('reads names, and gets plain text with names in its mentions', async () => {
    const { app, page, model, shown } = await startSandbox()
    model.script(`<at id="Alice"/> ${MARKDOWN.split('\n\n')[1]}`, MARKDOWN)
    const reply = await page.say('<at id="koishi"/> hi', GROUP)
    assert.equal(reply, '<at id="Alice" name="Alice"/> It is bold that a &lt; b.')

    app.command('call').action(() => h.at('Bob'))
    assert.equal(await page.say('call'), '<at id="Bob" name="Bob"/>')

    // The sandbox plugin loses a quote before it makes a session known.
    const quote = { id: 'q', content: 'because' }
    await page.call('sandbox/send-message', SANDBOX, 'Alice', '@Alice', 'why?', quote)
    await until(() => shown().includes(h.escape(PLAIN)), 'the answer')
    const [heard] = textsOf(model.requests[1], 'user')
    assert.match(heard, /sender="Alice" sender_id="Alice" time=.*\n> why\?$/)
  })

  it('reads a document that comes inside a message', async () => {
    const { page, model } = await startSandbox()
    const sheets = readFileSync(join(__dirname, '../../agents/helpdesk/knowledge/商店价目表.xlsx'))
    model.script('120.')
    await page.say(h.file(sheets, 'application/octet-stream', { title: 'a.xlsx' }).toString())
    assert.match(textsOf(model.requests[0], 'user')[0], /\n> \| 钻石 \| 120 /)
  })

  it("gets a picture as an address on the page's own origin", async () => {
    const { page, model, origin } = await startSandbox()
    model.script(withImage('IMAGE'))
    const reply = await page.say(`<img src="data:image/png;base64,${PNG}"/>`)
    assert.deepEqual(imagesOf(model.requests[0]), [PNG])
    assert.ok(reply.startsWith(`<img src="${origin}/`), reply)
    const response = await fetch(linkIn(reply))
    assert.equal(response.headers.get('content-type'), 'image/png')
    assert.equal((await bytesOf(response)).toString('base64'), PNG)
  })
})
