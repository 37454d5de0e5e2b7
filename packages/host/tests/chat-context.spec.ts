import assert from 'node:assert/strict'
import { createServer } from 'node:http'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { h } from 'koishi'
import { imagesOf } from '../../../tests/adapters/server'
import { tempFolder } from '../../../tests/support/files'
import { textsOf } from '../../../tests/support/model'
import { listen } from '../../../tests/support/site'
import { Resources } from '../src/storage/resources'
import { ALICE_SCOPE, PNG, startHost } from './support'

const GROUP = { channelId: 'g' }

/** Serves a PNG at any path but those named here. */
async function startFiles() {
  const asked: string[] = []
  const server = createServer(({ url }, response) => {
    asked.push(url)
    if (url === '/slow') response.write(PNG)
    else if (url === '/expired') response.writeHead(404).end()
    else if (url === '/moved') response.writeHead(302, { location: '/a' }).end()
    else if (url === '/gbk') response.end(Buffer.from('f7bbd7d30d0ad5fdcec4', 'hex'))
    else if (url === '/wide') response.end(Buffer.from('\ufeff你好', 'utf16le'))
    else if (url === '/large') response.end(Buffer.concat([PNG, Buffer.alloc(20_000)]))
    else response.end(url === '/notes' ? 'one\n[two]' : PNG)
  })
  const host = await listen(server)
  const images = (...names) => names.map((name) => h.image(`http://${host}/${name}`)).join('')
  return { asked, host, images }
}

describe('host: what the model is shown of a chat', () => {
  it('bounds untriggered talk and images, and repeats each request’s start', async () => {
    const { asked, host, images } = await startFiles()
    const chat = { contextMessages: 2, maxAttachments: 2, privateHosts: [host] }
    const { model, say } = await startHost({}, { config: { chat } })
    model.otherwise('ok')
    for (const text of [images('old'), 'two', 'x'.repeat(5000), `four${images('a')}`]) {
      await say(text, GROUP)
    }
    assert.deepEqual(asked, [])
    await say('<at id="bot"/> first', GROUP)
    await say(`<at id="bot"/> second${images('expired')}`, GROUP)
    await say('<at id="bot"/> third', GROUP)
    const [first, second, third] = model.requests
    const said = textsOf(first, 'user').map((text) => /\n> (?:<at.*?> )?(\w+)/.exec(text)[1])
    assert.deepEqual(said, ['four', 'first'])
    assert.deepEqual(second.messages.slice(0, first.messages.length), first.messages)
    assert.deepEqual(third.messages.slice(0, second.messages.length), second.messages)
    assert.deepEqual(asked, ['/a', '/expired'])

    await say(`<at id="bot"/>${images('b', 'c', 'd')}`, GROUP)
    assert.equal(imagesOf(model.requests[3]).length, 2)
    assert.deepEqual(asked.slice(2).sort(), ['/c', '/d'])
  })

  it('answers although an attachment is slow, large or not to be fetched', async () => {
    const { host, images } = await startFiles()
    const folder = tempFolder({ 'a.png': PNG })
    const local = h.image(pathToFileURL(join(folder, 'a.png')).href)
    const limits = { maxAttachments: 9, maxDownloadSize: 0.01, downloadTimeout: 1 }
    const chat = { ...limits, privateHosts: [host], imageSources: [pathToFileURL(folder).href] }
    const { model, say, bot } = await startHost({}, { config: { chat } })
    model.script(String(local))
    const notes = h.file(`http://${host}/notes`, { file: 'notes.txt' })
    await say(`${images('slow', 'large', 'notes', 'moved')}${local}${notes}`)

    const [text] = textsOf(model.requests[0], 'user')
    assert.equal(text.match(/could not be loaded/g).length, 4)
    assert.match(text, /<file name="notes.txt"[^]*\]\n> one\n> \[two\]$/)
    assert.equal(imagesOf(model.requests[0]).length, 1)
    assert.equal(bot.sent[0].content, String(h.image(PNG, 'image/png')))
    assert.ok(textsOf(model.requests[0], 'system').join().includes(chat.imageSources[0]))
  })

  it('shows a text file that Windows saved as GBK or UTF-16', async () => {
    const { host } = await startFiles()
    const { model, say } = await startHost({}, { config: { chat: { privateHosts: [host] } } })
    model.otherwise('ok')
    await say(
      ['gbk', 'wide'].map((name) => h.file(`http://${host}/${name}`, { file: 'a.txt' })).join(''),
    )
    assert.match(textsOf(model.requests[0], 'user')[0], /\]\n> 骰子\n> 正文\n[^]*\]\n> 你好$/)
  })

  it('keeps assets and artifacts of all channels within the quota', async () => {
    const root = tempFolder()
    const open = (scope) => new Resources(root, true, 100_000).of(scope)
    const other = open({ ...ALICE_SCOPE, channelId: 'other' })
    const artifact = await other.artifacts.forTool('draw').put(Buffer.alloc(60_000))
    assert.ok(await other.open(artifact))

    const { assets } = open(ALICE_SCOPE)
    const id = await assets.put(Buffer.alloc(60_000))
    assert.equal(await other.open(artifact), undefined)
    await assert.rejects(assets.put(Buffer.alloc(200_000)), /exceeds chat.diskQuota/)
    assert.equal((await assets.get(id)).length, 60_000)
  })
})
