import assert from 'node:assert/strict'
import dns from 'node:dns/promises'
import { once } from 'node:events'
import { createServer } from 'node:http'
import { mock } from 'node:test'
import { gzipSync } from 'node:zlib'
import { afterTest } from '../../../tests/support/cleanup'
import { PNG, startSuite } from '../../../tests/support/suite'
import { until } from '../../../tests/support/wait'

const SECRET = 'sk-test/0123456789'
const WITH_SECRET = 'headers = { Authorization = env("AGENTDIR_TEST_KEY") }'

async function serve(answer = (request, response) => response.end('hello')) {
  const requests = []
  const server = createServer(async (request, response) => {
    const body = Buffer.concat(await request.toArray()).toString()
    requests.push({ method: request.method, headers: request.headers, body })
    answer(request, response)
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  afterTest(() => server.close().closeAllConnections())
  const { port } = server.address()
  return { port, host: `127.0.0.1:${port}`, url: `http://127.0.0.1:${port}/`, requests }
}

const redirectTo = (location) => (_, response) => response.writeHead(302, { location }).end()

async function start(acl, trusted = ['web']) {
  process.env.AGENTDIR_TEST_KEY = `Bearer ${SECRET}`
  afterTest(() => delete process.env.AGENTDIR_TEST_KEY)
  const agents = { web: { 'agent.acl': `agent { eval_tools = ["http"] }\n${acl}` } }
  const suite = await startSuite({ agents, config: { trusted } })
  const run = (code) => suite.evaluate(`const { http } = await import('agentdir')\n${code}`)
  const get = (url, options = {}) => run(`return http('${url}', ${JSON.stringify(options)})`)
  return { ...suite, run, get }
}

/** Every name is at 127.0.0.1, and no name server is asked. */
function resolveToLoopback() {
  const lookup = mock.method(dns, 'lookup', async () => [{ address: '127.0.0.1', family: 4 }])
  afterTest(() => lookup.mock.restore())
}

describe('http', () => {
  it('sends JSON, and gives the status, headers and body', async () => {
    const server = await serve((_, response) => response.writeHead(201, { 'X-Id': '7' }).end('ok'))
    const { get } = await start(`http "${server.host}" {}`)
    const { status, headers, url, body } = JSON.parse(await get(server.url, { json: { a: '骰' } }))
    assert.deepEqual([status, headers['x-id'], url, body], [201, '7', server.url, 'ok'])
    const [sent] = server.requests
    assert.deepEqual([sent.method, sent.body], ['POST', '{"a":"骰"}'])
    assert.equal(sent.headers['content-type'], 'application/json')
  })

  it('decodes GBK and gzip, gives images in base64, and does not cut a long body', async () => {
    const gbk = Buffer.from('c4e3bac3', 'hex')
    const pages = {
      '/header': [{ 'content-type': 'text/plain; charset=GBK' }, gbk],
      '/undeclared': [{}, gbk],
      '/meta': [{}, Buffer.concat([Buffer.from('<meta charset="gb2312">'), gbk])],
      '/image': [{}, Buffer.from(PNG, 'base64')],
      '/long': [{ 'content-encoding': 'gzip' }, gzipSync('x'.repeat(100_000))],
    }
    const server = await serve(({ url }, out) =>
      out.writeHead(200, pages[url][0]).end(pages[url][1]),
    )
    const { run } = await start(`http "${server.host}" {}`)
    const result = await run(`const body = async (path) => (await http('${server.url}' + path)).body
      return [await body('header'), await body('meta'), await body('image'), (await body('long')).length]`)
    assert.deepEqual(JSON.parse(result), ['你好', '<meta charset="gb2312">你好', PNG, 100_000])
    assert.equal(await run(`return (await http('${server.url}undeclared')).body`), '你好')
  })

  it('says whether a host was not asked for or not yet approved', async () => {
    const [asked, other] = [await serve(), await serve()]
    const { get, operate } = await start(`http "${asked.host}" {}`, [])
    assert.match(await get(asked.url), /awaiting the operator's approval. Do not retry/)
    assert.equal(asked.requests.length, 0)
    await operate('agentdir.approve web')
    assert.match(await get(asked.url), /hello/)
    assert.match(await get(other.url), /has not asked for the host/)
    assert.equal(other.requests.length, 0)
  })

  it('rejects bad input before it connects', async () => {
    const { host, url, requests } = await serve()
    const { get } = await start(`http "${host}" {}`)
    assert.match(await get(`ftp://${host}/`), /only http and https/)
    assert.match(await get(`http://me:word@${host}/`), /user name or password/)
    assert.match(await get('/path'), /whole URL/)
    assert.match(await get(url, { headers: { Host: 'other' } }), /"Host" cannot be set/)
    assert.match(await get(url, { body: '', json: 1 }), /not both/)
    assert.equal(requests.length, 0)
  })

  it('checks each redirect, and leaves the secret behind', async () => {
    const [granted, other] = [await serve(), await serve()]
    const targets = { '/a': granted.url, '/b': other.url, '/c': '/c', '/d': granted.url + SECRET }
    const first = await serve((request, response) =>
      redirectTo(targets[request.url])(request, response),
    )
    const { get } = await start(
      `http "${first.host}" { ${WITH_SECRET} }\nhttp "${granted.host}" {}`,
    )
    assert.equal(JSON.parse(await get(`${first.url}a`, { body: 'x' })).url, granted.url)
    assert.match(await get(`${first.url}b`), /has not asked for the host/)
    assert.match(await get(`${first.url}c`), /redirected more than 5 times/)
    assert.match(await get(`${first.url}d`), /redirects with its secret/)
    const seen = granted.requests.map(({ method, headers }) => [method, headers.authorization])
    assert.deepEqual(seen, [['GET', undefined]])
    assert.equal(other.requests.length, 0)
  })

  it('attaches the granted header, and hides its echo', async () => {
    const server = await serve(({ url, headers }, response) => {
      response.writeHead(url === '/' ? 200 : 401, { 'x-echo': headers.authorization })
      response.end(`bad key ${SECRET} ${encodeURIComponent(SECRET)}`)
    })
    const { get } = await start(`http "${server.host}" { ${WITH_SECRET} }`)
    const { headers, body } = JSON.parse(await get(server.url, { headers: { AUTHORIZATION: 'x' } }))
    assert.equal(server.requests[0].headers.authorization, `Bearer ${SECRET}`)
    assert.deepEqual([headers['x-echo'], body], ['[redacted]', 'bad key [redacted] [redacted]'])
    assert.match(await get(`${server.url}no`), /HTTP 401 .*: bad key \[redacted] \[redacted]/)

    delete process.env.AGENTDIR_TEST_KEY
    assert.match(await get(server.url), /AGENTDIR_TEST_KEY, which the operator has not set/)
  })

  it('reaches a private address by name only when that address is granted too', async () => {
    resolveToLoopback()
    const [closed, open] = [await serve(), await serve()]
    const { get } = await start(`http "api.localhost" {}
      http "key.localhost" { ${WITH_SECRET} }
      http "${open.host}" {}`)
    assert.match(await get(`http://api.localhost:${closed.port}/`), /127.0.0.1: not a public/)
    assert.match(await get(`http://key.localhost:${open.port}/`), /not sent in clear/)
    assert.match(await get(`http://api.localhost:${open.port}/`), /hello/)
    assert.deepEqual([closed.requests.length, open.requests.length], [0, 1])
  })

  it('limits the size, also after decompression', async () => {
    const large = Buffer.alloc(5 * 1024 * 1024)
    const server = await serve(({ url }, response) => {
      if (url === '/') return response.end(large)
      response.writeHead(200, { 'content-encoding': 'gzip' }).end(gzipSync(large))
    })
    const { get } = await start(`http "${server.host}" {}`)
    assert.match(await get(server.url), /larger than 4194304 bytes/)
    assert.match(await get(`${server.url}zipped`), /larger than 4194304 bytes/)
  })

  it('hangs up when its run ends', async () => {
    let waiting
    const server = await serve(({ url }, response) => {
      if (url === '/slow') waiting = response
      else until(() => waiting, 'the slow request').then(() => response.end())
    })
    const { run } = await start(`http "${server.host}" {}`)
    await run(`http('${server.url}slow'); await http('${server.url}')`)
    await until(() => waiting.destroyed, 'the connection to close')
  })
})
