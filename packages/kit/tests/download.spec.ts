import assert from 'node:assert/strict'
import dns from 'node:dns/promises'
import { once } from 'node:events'
import { createServer } from 'node:http'
import type { AddressInfo } from 'node:net'
import { mock } from 'node:test'
import { afterTest } from '../../../tests/support/cleanup'
import { until } from '../../../tests/support/wait'
import { addressesOf, downloadAttachment, sendRequest } from '../src'

async function serve() {
  const asked: string[] = []
  const server = createServer(({ url }, response) => {
    asked.push(url)
    const location = url === '/loop' ? url : new URL(url, origin).searchParams.get('to')
    if (location) response.writeHead(302, { location }).end()
    else if (url === '/slow') response.on('close', () => asked.push('closed')).write('h')
    else response.writeHead(url === '/gone' ? 404 : 200).end('hello')
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  afterTest(() => server.close().closeAllConnections())
  const { port } = server.address() as AddressInfo
  const origin = `http://127.0.0.1:${port}`
  return { asked, port, host: `127.0.0.1:${port}`, origin }
}

/** Every name is at 127.0.0.1, and no name server is asked. */
function resolveToLoopback() {
  const lookup = mock.method(dns, 'lookup', async () => [{ address: '127.0.0.1', family: 4 }])
  afterTest(() => lookup.mock.restore())
}

/** The file's text, or the code of the error. */
function fetchAs(link: string, { platform = 'discord', endpoint = '', ...rules } = {}) {
  const bot = { platform, selfId: '1', config: { endpoint } }
  const limits = { maxBytes: 100, timeoutMs: 20_000, privateHosts: [], ...rules }
  return downloadAttachment(bot, link, limits).then(String, (error) => error.code)
}

describe('downloading an attachment', () => {
  it('refuses a private address, however it is written, and other schemes', async () => {
    const { asked, port, host, origin } = await serve()
    const links = [origin, `http://localhost:${port}`, `http://0x7f.1:${port}`, `ftp://${host}`]
    for (const link of [...links, 'file:///a.png', 'a.png']) {
      assert.equal(await fetchAs(link), 'refused', link)
    }
    assert.deepEqual(asked, [])
  })

  it('takes a listed host, and checks each redirect again', async () => {
    const [listed, other] = [await serve(), await serve()]
    const away = `${listed.origin}/?to=${other.origin}`
    assert.equal(await fetchAs(listed.origin, { privateHosts: [listed.host] }), 'hello')
    assert.equal(await fetchAs(away, { privateHosts: [listed.host] }), 'refused')
    assert.deepEqual(other.asked, [])
    assert.equal(await fetchAs(away, { privateHosts: ['127.0.0.1'] }), 'hello')
  })

  it('takes the adapter’s server, and its other ports on QQ alone', async () => {
    const [adapter, other] = [await serve(), await serve()]
    const endpoint = `ws://${adapter.host}`
    assert.equal(await fetchAs(adapter.origin, { endpoint }), 'hello')
    assert.equal(await fetchAs(other.origin, { endpoint }), 'refused')
    assert.equal(await fetchAs(other.origin, { endpoint, platform: 'onebot' }), 'hello')
  })

  it('gives Koishi’s proxy the hosts of QQ and Discord, and no other', async () => {
    resolveToLoopback()
    const http = async () => ({ status: 200, headers: new Headers(), data: [Buffer.from('far')] })
    for (const host of ['gchat.qpic.cn', 'gzc-download.ftn.qq.com', 'cdn.discordapp.com']) {
      assert.equal(await fetchAs(`https://${host}/a`, { http }), 'far', host)
    }
    const { port } = await serve()
    for (const host of ['gchat.qpic.cn.example.com', 'notqpic.cn', `gchat.qpic.cn:${port}`]) {
      assert.equal(await fetchAs(`https://${host}/a`, { http }), 'refused', host)
    }
  })

  it('reads inline data, and the internal files of its own bot', async () => {
    const http = { file: async () => ({ data: new TextEncoder().encode('own').buffer }) }
    assert.equal(await fetchAs(`base64://${btoa('inline')}`), 'inline')
    assert.equal(await fetchAs(`data:text/plain;base64,${btoa('x'.repeat(101))}`), 'too-large')
    assert.equal(await fetchAs('internal:discord/1/a', { http }), 'own')
    for (const path of ['discord/2/a', 'discord/1/_api/a', 'discord/1/../2/a']) {
      assert.equal(await fetchAs(`internal:${path}`, { http }), 'refused', path)
    }
  })

  it('says which limit a link broke, and leaves no connection open', async () => {
    const { asked, origin: endpoint } = await serve()
    assert.equal(await fetchAs(endpoint, { endpoint, maxBytes: 4 }), 'too-large')
    assert.equal(await fetchAs(`${endpoint}/gone`, { endpoint }), 'status')
    assert.equal(await fetchAs(`${endpoint}/loop`, { endpoint }), 'redirects')
    assert.equal(await fetchAs(`${endpoint}/slow`, { endpoint, timeoutMs: 1000 }), 'late')
    await until(() => asked.includes('closed'), 'the connection to close')
  })
})

describe('a request', () => {
  it('goes to the address that was checked, without a second look-up', async () => {
    resolveToLoopback()
    const url = new URL(`http://files.invalid:${(await serve()).port}/`)
    const addresses = await addressesOf(url, ['127.0.0.1'])
    const { signal } = new AbortController()
    const answer = await sendRequest({ url, method: 'GET', headers: {} }, addresses, signal)
    assert.equal(String(await answer.toArray()), 'hello')
  })
})
