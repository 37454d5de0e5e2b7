import assert from 'node:assert/strict'
import { once } from 'node:events'
import { createServer as createHttpServer } from 'node:http'
import { json } from 'node:stream/consumers'
import { afterTest } from '../../../tests/support/cleanup'
import { until } from '../../../tests/support/wait'
import { portableName, portableSchema } from '../src/kernel/gate/portable'
import { signatureOf } from '../src/features/mcp/signature'
import { connect, fixtureProgram } from './fixtures/mcp'
import { createServer } from './fixtures/mcp-server.cjs'

function connectToProgram(idleMs?: number) {
  const program = fixtureProgram()
  const { command, args } = program
  const env = { TOKEN: { env: 'TOKEN' } }
  return { program, ...connect({ transport: 'stdio', command, args, env }, idleMs) }
}

/** The fixture on loopback, over streamable HTTP at /mcp and over server-sent events at /sse. */
async function startRemote() {
  const remote = {
    session: 'first',
    token: 'hunter22',
    requests: 0,
    refusals: 0,
    stream: undefined,
  }
  const answer = createServer()
  const server = createHttpServer(async (request, response) => {
    const { url, method, headers } = request
    remote.requests += 1
    if (headers.authorization !== remote.token) return response.writeHead(401).end()
    if (url === '/sse') {
      remote.stream = response.writeHead(200, { 'content-type': 'text/event-stream' })
      return response.write('event: endpoint\ndata: /messages\n\n')
    }
    if (method !== 'POST') return response.writeHead(405).end()
    const session = headers['mcp-session-id']
    if (session && session !== remote.session) return response.writeHead(404).end()

    const message = await json(request)
    const { status } = message.params?.arguments ?? {}
    if (status) {
      remote.refusals += 1
      return response.writeHead(status).end('not with hunter22')
    }
    const reply = JSON.stringify(await answer(message))
    if (reply && url === '/messages') remote.stream.write(`data: ${reply}\n\n`)
    if (!reply || url === '/messages') return response.writeHead(202).end()
    response.writeHead(200, {
      'content-type': 'application/json',
      ...(remote.session && { 'mcp-session-id': remote.session }),
    })
    response.end(reply)
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  afterTest(() => server.close().closeAllConnections())
  const at = (transport, path) => {
    const url = `http://127.0.0.1:${server.address().port}${path}`
    return connect({ transport, url, headers: { Authorization: { env: 'TOKEN' } } })
  }
  return { remote, at }
}

describe('an MCP connection', () => {
  it('explains a crash to the operator alone, and starts the program again', async () => {
    const { call, world, program, connection } = connectToProgram()
    await assert.rejects(call('crash'), /^ToolError: the MCP server "notes" failed during "crash"/)
    assert.deepEqual(world.warnings, ['the program ended (code 3)\ncannot log in with [redacted]'])
    await until(() => program.alive().length === 0)
    assert.deepEqual(await Promise.all([call('count'), call('count')]), ['1', '2'])
    assert.equal(connection.state, 'connected')
  })

  it('ends a program that hangs, and starts it again', async () => {
    const { call, program, connection } = connectToProgram()
    await call('count')
    connection.server.toolTimeoutSeconds = 0.1
    await assert.rejects(call('count', { hang: true }), /timed out/)
    assert.equal(connection.problem, 'it stopped answering')
    await until(() => program.alive().length === 0)
    connection.server.toolTimeoutSeconds = 60
    assert.equal(await call('count'), '1')
  })

  it('lists direct tools anew after a restart, and keeps the old list meanwhile', async () => {
    const { command, args } = fixtureProgram()
    const { call, connection } = connect({
      transport: 'stdio',
      command,
      args,
      env: {},
      direct: ['gr*'],
    })
    await call('grow')
    await call('grown')
    await connection.restart()
    assert.ok(connection.toolList.find('grown'))
    await until(() => !connection.toolList.find('grown'))
    assert.equal(connection.state, 'connected')
  })

  it('does not repeat a call that a server without sessions rejects', async () => {
    const { remote, at } = await startRemote()
    remote.session = undefined
    await assert.rejects(at('streamable-http', '/mcp').call('echo', { status: 400 }), /HTTP 400/)
    assert.equal(remote.refusals, 1)
  })

  it('passes an abort on to the server', async () => {
    const { call } = connectToProgram()
    const turn = new AbortController()
    await call('count')
    const waiting = call('wait', { ms: 50_000 }, turn.signal)
    await call('count')
    turn.abort()
    await assert.rejects(waiting, { name: 'AbortError' })
    assert.equal(await call('cancelled'), '1')
  })

  it('closes when idle but never during a call, and keeps the list', async () => {
    const { call, program, connection } = connectToProgram(20)
    assert.equal(await call('wait', { ms: 100 }), 'waited')
    await until(() => program.alive().length === 0)
    assert.equal(connection.state, 'idle')
    assert.ok(connection.toolList.find('echo'))
    assert.equal(await call('count'), '1')
  })

  it('outlives the restart of a remote server', async () => {
    const { remote, at } = await startRemote()
    const streamable = at('streamable-http', '/mcp')
    assert.equal(await streamable.call('count'), '1')
    remote.session = 'second'
    assert.equal(await streamable.call('count'), '2')

    const sse = at('sse', '/sse')
    assert.equal(await sse.call('count'), '3')
    remote.stream.end()
    await until(() => sse.connection.state === 'unavailable')
    assert.equal(await sse.call('count'), '4')
  })

  for (const [transport, path] of [
    ['streamable-http', '/mcp'],
    ['sse', '/sse'],
  ]) {
    it(`fails only the call that ${transport} answers with 429, and all on 403`, async () => {
      const { call, connection, world } = (await startRemote()).at(transport, path)
      const waiting = call('wait', { ms: 100 })
      await assert.rejects(call('echo', { status: 429 }), /"echo" with HTTP 429\.$/)
      assert.equal(await waiting, 'waited')
      assert.equal(connection.state, 'connected')
      assert.match(world.warnings[0], /429.*not with \[redacted]/)
      await assert.rejects(call('echo', { status: 403 }), /failed during/)
      assert.equal(connection.state, 'unavailable')
    })

    it(`leaves a server alone for a while when ${transport} refuses its token`, async () => {
      const { remote, at } = await startRemote()
      const { call, connection, world } = at(transport, path)
      remote.token = 'another'
      for (let round = 0; round < 20; round++) await assert.rejects(call('count'), /unavailable/)
      assert.equal(remote.requests, 3)
      assert.match(connection.problem, /401/)

      remote.token = 'hunter22'
      world.now += 5000
      connection.refresh()
      await until(() => connection.state === 'connected')
    })
  }
})

describe('what providers get of an MCP tool', () => {
  it('is a short, plain name that no other tool has', () => {
    const long = 'x'.repeat(70)
    const names = ['a_b', 'a.b', 'a b', '笔记', '日记', `${long}1`, `${long}2`].map(portableName)
    assert.equal(new Set(names).size, 7)
    assert.equal(names[0], 'a_b')
    for (const name of names) assert.match(name, /^[\w-]{1,64}$/)
  })

  it('is a schema without unions, references or bare arrays', () => {
    const properties = {
      tags: { type: 'array' },
      limit: { type: ['null', 'integer'], enum: [1, 2] },
      mode: { anyOf: [{ type: 'null' }, { const: 'fast' }], description: 'How' },
      at: { allOf: [{ $ref: '#/$defs/at' }, { required: ['url'] }] },
      anything: true,
    }
    const $defs = { at: { properties: { url: { type: 'string', format: 'uri' } } } }
    assert.deepEqual(portableSchema({ type: 'object', properties, $defs, required: ['at', 'x'] }), {
      type: 'object',
      properties: {
        tags: { type: 'array', items: { type: 'string' } },
        limit: { type: 'integer', description: '(one of [1,2])' },
        mode: { type: 'string', enum: ['fast'], description: 'How' },
        at: {
          type: 'object',
          properties: { url: { type: 'string', description: '(format: "uri")' } },
          required: ['url'],
        },
        anything: { type: 'string' },
      },
      required: ['at'],
    })
  })

  it('is every listed value of the first type among alternatives', () => {
    const anyOf = [{ const: 'a' }, { const: 1 }, { enum: ['b', 'a'] }, { type: 'null' }]
    assert.deepEqual(portableSchema({ anyOf }), { type: 'string', enum: ['a', 'b'] })
    assert.deepEqual(portableSchema({ anyOf: [...anyOf, { type: 'string' }] }), { type: 'string' })
  })

  it('is bounded when the schema refers to itself', () => {
    const properties = Object.fromEntries([...'abcdefghij'].map((name) => [name, { $ref: '#' }]))
    assert.ok(JSON.stringify(portableSchema({ type: 'object', properties })).length < 50_000)
  })
})

describe('the signature of an MCP tool', () => {
  const typeOf = (inputSchema) =>
    signatureOf({ inputSchema }).slice(1, -'): Promise<string>'.length)

  it('shows unions, maps, tuples and values of any type', () => {
    const text = { type: 'string' }
    for (const [schema, expected] of [
      [{ anyOf: [{ const: 'a' }, { const: 'b' }, { enum: [1, null] }] }, '"a" | "b" | 1 | null'],
      [{ type: 'object', additionalProperties: text }, 'Record<string, string>'],
      [{ type: 'object' }, 'Record<string, unknown>'],
      [{ type: 'object', properties: {} }, '{}'],
      [{ prefixItems: [text, {}] }, '[string, unknown]'],
      [{ properties: { 'a b': { description: 'Any' } } }, '{ "a b"?: unknown /* Any */ }'],
      [
        { properties: { a: text }, oneOf: [{ required: ['a'] }, {}] },
        '{ a: string } | { a?: string }',
      ],
    ]) {
      assert.equal(typeOf(schema), expected)
    }
  })

  it('follows references, but not in circles or without end', () => {
    const node = { $ref: '#/$defs/node' }
    const $defs = { node: { properties: { next: node } } }
    assert.equal(
      typeOf({ properties: { a: { ...node }, b: { ...node } }, $defs }),
      '{ a?: { next?: unknown }, b?: { next?: unknown } }',
    )
    const levels = Array.from({ length: 20 }, (_, level) => ({
      properties: Object.fromEntries(
        [...'abcdefghij'].map((name) => [name, { $ref: `#/levels/${level + 1}` }]),
      ),
    }))
    assert.ok(typeOf({ $ref: '#/levels/0', levels }).length < 50_000)
  })
})
