import assert from 'node:assert/strict'
import { randomUUID } from 'node:crypto'
import { mock } from 'node:test'
import { h, Time } from 'koishi'
import { SANDBOX } from '../../packages/cli/tests/console'
import { afterTest } from '../support/cleanup'
import { setClock } from '../support/clock'
import { callTool, textsOf } from '../support/model'
import { until } from '../support/wait'
import { bytesOf, GROUP, linkIn, startSandbox } from './sandbox-setup'
import { ART_FILE, makeArt } from './server'
import { storedText } from './stored'

describe("Koishi's sandbox", () => {
  it('gets a reminder with the name of its member', async () => {
    const { page, model, shown } = await startSandbox()
    setClock('2026-03-04T02:00:00Z')
    model.script(callTool('reminder', { when: '1h', text: 'tea' }), 'Noted.')
    await page.say('<at id="koishi"/> remind me', GROUP)
    setClock('2026-03-04T03:00:01Z')
    await until(() => shown().includes('⏰'), 'the reminder')
    assert.match(shown(), /<at id="Alice" name="Alice"\/> ⏰ tea/)
  })

  it('forgets a message that is deleted', async () => {
    const { page, model, baseDir } = await startSandbox()
    model.otherwise('Fine.')
    await page.say('my secret')
    const { id } = Object(page.pushes.find(({ body }) => Object(body).content === 'my secret').body)
    await page.call('sandbox/delete-message', SANDBOX, 'Alice', '@Alice', id)
    await page.say('and now?')
    assert.match(textsOf(model.requests[1], 'user')[0], /<recalled/)
    await until(() => !storedText(baseDir).includes('my secret'), 'it to leave the disk')
  })

  it('takes what is typed for markup, knows operators, and gets a long reply whole', async () => {
    const { page, model } = await startSandbox()
    const long = 'word '.repeat(1500).trim()
    model.script(long)
    const olga = { ...GROUP, user: 'Olga' }
    assert.equal(await page.say('<at id="koishi"/> is <at id="Bob"/> <b>in</b>?', olga), long)
    const [heard] = textsOf(model.requests[0], 'user')
    assert.match(heard, /admin="yes".*\n.* is <at id="Bob"\/> in\?/)
    assert.doesNotMatch(heard, /group=/)
  })

  it('gets a published file as its name and an address', async () => {
    const suite = await startSandbox()
    await suite.page.say('agentdir')
    const offer = await makeArt(suite, { platform: SANDBOX, selfId: 'koishi', channelId: '#' })
    await suite.page.say('<at id="koishi"/> agentdir.document', GROUP)
    await offer()
    await suite.page.post('<at id="koishi"/> agentdir.publish', GROUP)
    const [line] = await until(() => /wall\.art: http.*/.exec(suite.shown()), 'the file')
    const response = await fetch(linkIn(line))
    assert.equal(response.headers.get('content-disposition'), 'attachment; filename="wall.art"')
    assert.deepEqual(await bytesOf(response), ART_FILE)
  })

  it('serves no file as a page, under no other address, and for a day', async () => {
    const { app, page } = await startSandbox()
    const html = Buffer.from('<script>alert(1)</script>')
    app.command('file').action(() => h.file(html, 'text/html', { title: 'a.html' }))
    const link = linkIn(await page.say('file'))
    assert.notEqual(linkIn(await page.say('file')), link)
    const { headers } = await fetch(link)
    assert.equal(headers.get('content-type'), 'application/octet-stream')
    assert.equal(headers.get('x-content-type-options'), 'nosniff')
    assert.match(headers.get('content-security-policy'), /^sandbox;/)
    assert.equal((await fetch(new URL(randomUUID(), link))).status, 404)

    const tomorrow = Date.now() + Time.day + Time.minute
    const clock = mock.method(Date, 'now', () => tomorrow)
    afterTest(() => clock.mock.restore())
    assert.equal((await fetch(link)).status, 404)
  })

  it('does not count as delivered a file that it cannot offer', async () => {
    const { page, send } = await startSandbox()
    await page.say('agentdir')
    assert.deepEqual(await send(h.file('file:///maps/a.schem', { title: 'a.schem' })), {
      delivered: false,
      error: 'the sandbox cannot show a.schem',
    })
  })
})
