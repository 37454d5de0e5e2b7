import assert from 'node:assert/strict'
import { createServer } from 'node:http'
import * as ownHost from 'koishi-plugin-agentdir-host'
import { G1, type Host, OWN } from '../../../tests/conformance/hosts'
import { listen } from '../../../tests/support/site'
import { startSuite } from '../../../tests/support/suite'

async function serve() {
  const server = createServer((_, response) => response.end('hello'))
  return await listen(server)
}

async function start(host: Host) {
  const { app, bot } = await startSuite({ host })
  const download = (address: string, limits?: object) =>
    app.agentdir.download(bot.session(), `http://${address}/`, limits).then(String)
  return { bot, download }
}

describe('ctx.agentdir.download', () => {
  it('follows the host’s privateHosts, and the caller’s limits', async () => {
    const [listed, other] = [await serve(), await serve()]
    const load = (app) => void app.plugin(ownHost, { chat: { privateHosts: [listed] } })
    const { download } = await start({ ...OWN, load })
    assert.equal(await download(listed), 'hello')
    await assert.rejects(download(other), { name: 'DownloadError', code: 'refused' })
    await assert.rejects(download(listed, { maxBytes: 4 }), { code: 'too-large' })
    await assert.rejects(download(listed, { maxBytes: NaN }), /must be above 0/)
  })

  it('knows only the adapter’s server when the host names no others', async () => {
    const address = await serve()
    const { bot, download } = await start(G1)
    await assert.rejects(download(address), { code: 'refused' })
    bot.config.endpoint = `http://${address}`
    assert.equal(await download(address), 'hello')
  })
})
