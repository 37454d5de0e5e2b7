import assert from 'node:assert/strict'
import { once } from 'node:events'
import { createServer } from 'node:http'
import { join } from 'node:path'
import { buffer } from 'node:stream/consumers'
import { afterTest } from '../../../tests/support/cleanup'
import { scriptAgent, startSuite } from '../../../tests/support/suite'
import { until } from '../../../tests/support/wait'
import { withoutStrayNulls } from '../src/features/mcp/nulls'
import { connect, using } from './fixtures/mcp'
import { createHandler } from './fixtures/mcp-modern.cjs'

async function serve() {
  const handler = createHandler()
  const server = createServer(async (request, response) => {
    const { method, headers } = request
    const body = method === 'POST' ? await buffer(request) : undefined
    const answer = await handler.fetch(new Request(url, { method, headers, body }))
    response.writeHead(answer.status, Object.fromEntries(answer.headers))
    for await (const chunk of answer.body ?? []) response.write(chunk)
    response.end()
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  afterTest(() => handler.close().finally(() => server.close().closeAllConnections()))
  const url = `http://127.0.0.1:${server.address().port}/mcp`
  return url
}

async function start() {
  const gm = scriptAgent(
    `const run = async (ctx, input) => {
      const { output, metadata } = await ctx.tool('mcp__notes__answer', input)
      return { output, metadata }
    }`,
    ['mcp__notes'],
  )
  gm['agent.acl'] += `\nmcp_servers "notes" { url = "${await serve()}"  direct = "*" }`
  const suite = await startSuite({ agents: { gm }, config: { trusted: ['gm'] } })
  await until(() => suite.app.agentdir.mcpStatus('gm')[0].state === 'connected')
  const run = (tool, input) => suite.evaluate(using('notes', `m.${tool}(${JSON.stringify(input)})`))
  return { ...suite, run }
}

describe('an MCP server that speaks only the 2026-07-28 spec', () => {
  const args = [join(__dirname, 'fixtures/mcp-modern.cjs')]
  const blocks = {
    stdio: async () => ({ command: process.execPath, args, env: {} }),
    'streamable-http': async () => ({ url: await serve(), headers: {} }),
  }
  for (const [transport, block] of Object.entries(blocks)) {
    it(`answers over ${transport}, announces new tools, and outlasts a late call`, async () => {
      const { call, connection, world } = connect({ transport, ...(await block()) })
      assert.equal(await call('search', { limit: 1 }), '{"limit":1}')
      await call('grow')
      await until(() => (connection.refresh(), connection.toolList.find('grown')))
      assert.equal(await call('grown'), 'new')

      connection.server.toolTimeoutSeconds = 0.5
      await assert.rejects(call('stall'), /timed out/)
      assert.equal(connection.state, 'connected')
      assert.deepEqual(world.warnings, [])
    })
  }
})

describe('the structured result of an MCP tool', () => {
  const result = (structuredContent, ...texts) => ({
    content: texts.map((text) => ({ type: 'text', text })),
    structuredContent,
  })

  it('follows the text, unless the text repeats it', async () => {
    const { use, run, runJob } = await start()
    const found = result({ ids: [7], more: false }, 'Found one.')
    const inFull = 'Found one.\n{"ids":[7],"more":false}'
    for (const [answer, expected] of [
      [found, inFull],
      [result({ a: 1 }), '{"a":1}'],
      [result({ a: 1, b: 2 }, '{ "b": 2, "a": 1 }'), '{ "b": 2, "a": 1 }'],
      [result({ a: 1 }, 'Here:', '{"a":1}'), 'Here:\n{"a":1}'],
      [result({ content: 'A file.' }, 'A file.'), 'A file.'],
      [result({ result: [1, 2] }, '1', '2'), '1\n2'],
    ]) {
      assert.equal(await use('mcp__notes__answer', answer), expected)
    }
    assert.ok((await use('mcp__notes__answer', { ...found, isError: true })).includes(inFull))
    assert.equal(await run('answer', found), inFull)

    assert.deepEqual(JSON.parse(await runJob(found)), {
      output: 'Found one.',
      metadata: { value: inFull, structured: found.structuredContent },
    })
    assert.deepEqual(JSON.parse(await runJob(result({ more: false }, '[7]'))), {
      output: '[7]',
      metadata: { value: '[7]', structured: { more: false } },
    })
  })
})

describe('null as an argument of an MCP tool', () => {
  it('reaches the server only where it is allowed, from the model and from code', async () => {
    const { use, run } = await start()
    const input = { limit: null, owner: null, filters: [{ tag: null }] }
    assert.equal(await use('mcp__notes__search', input), '{"owner":null,"filters":[{}]}')
    assert.equal(await run('search', input), '{"owner":null,"filters":[{}]}')
  })

  const text = { type: 'string' }
  const $defs = { text, maybe: { type: ['string', 'null'] }, loop: { $ref: '#/$defs/loop' } }
  const isKept = (a) => 'a' in withoutStrayNulls({ a: null }, { properties: { a }, $defs })

  it('is kept however the schema allows it', () => {
    for (const schema of [
      {},
      true,
      { ...text, nullable: true },
      { enum: ['a', null] },
      { const: null },
      { anyOf: [text, { type: 'null' }] },
      { $ref: '#/$defs/maybe' },
      { $ref: '#/$defs/loop' },
    ]) {
      assert.ok(isKept(schema), JSON.stringify(schema))
    }
    for (const schema of [{}, { properties: { a: text }, required: ['a'] }]) {
      assert.deepEqual(withoutStrayNulls({ a: null }, schema), { a: null })
    }
  })

  it('is left out however the schema forbids it', () => {
    for (const schema of [
      { ...text, default: null },
      { enum: ['a'] },
      { oneOf: [text, { type: 'integer' }] },
      { allOf: [{ $ref: '#/$defs/maybe' }, { $ref: '#/$defs/text' }] },
    ]) {
      assert.ok(!isKept(schema), JSON.stringify(schema))
    }
  })

  it('is found in alternatives, maps, tuples and schemas that recur', () => {
    const self = { $ref: '#' }
    const properties = {
      a: text,
      either: { anyOf: [{ type: 'null' }, self] },
      map: { additionalProperties: self },
      pair: { prefixItems: [text, self] },
    }
    const stray = { a: null }
    const input = { either: { either: stray }, map: { key: stray }, pair: [null, stray] }
    assert.deepEqual(withoutStrayNulls(input, { properties }), {
      either: { either: {} },
      map: { key: {} },
      pair: [null, {}],
    })
  })
})
