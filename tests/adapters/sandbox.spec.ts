import assert from 'node:assert/strict'
import { randomUUID } from 'node:crypto'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { mock } from 'node:test'
import Console from '@koishijs/plugin-console'
import * as Sandbox from '@koishijs/plugin-sandbox'
import Server from '@koishijs/plugin-server'
import { h, Time } from 'koishi'
import { freePort } from '../../packages/cli/tests/command'
import { openConsole, SANDBOX } from '../../packages/cli/tests/console'
import { afterTest } from '../support/cleanup'
import { setClock } from '../support/clock'
import { callTool, textsOf } from '../support/model'
import { PNG, startSuite } from '../support/suite'
import { until } from '../support/wait'
import { ART_FILE, imagesOf, makeArt, MARKDOWN, PLAIN, withImage } from './server'
import { storedText } from './stored'

const GROUP = { channel: '#' }

/** The real sandbox, with a socket in the place of its page. */
async function startSandbox() {
  const port = await freePort()
  const config = { trusted: ['gm'], operators: ['sandbox:Olga'] }
  const suite = await startSuite({ agents: { gm: { 'agent.acl': 'reminders {}' } }, config })
  const { app } = suite
  const server = app.plugin(Server, { port })
  afterTest(() => server.dispose())
  app.plugin(Console, {})
  const sandbox = app.plugin(Sandbox, { fileServer: { enabled: false } })
  afterTest(() => sandbox.dispose())
  await until(
    () => app.get('server')?._http.listening && app.get('console')?.listeners['sandbox/response'],
    'the sandbox',
  )
  const origin = `http://localhost:${port}`
  const page = await openConsole({ port, headers: { origin } })
  afterTest(page.close)
  const shown = () => page.pushes.map(({ body }) => Object(body).content).join('\n')
  const target = { platform: SANDBOX, selfId: 'koishi', channel: { id: '@Alice', type: 1 } }
  const send = (content: h) => app.get('yesimbot').messenger.send(target, [content])
  return { ...suite, page, origin, shown, send }
}

const linkIn = (text: string) => /http:[^\s"<]+/.exec(text)?.[0]
const bytesOf = async (response: Response) => Buffer.from(await response.arrayBuffer())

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
