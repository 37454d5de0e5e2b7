import assert from 'node:assert/strict'
import { readdirSync, readFileSync } from 'node:fs'
import { createServer } from 'node:http'
import { join, relative } from 'node:path'
import { json } from 'node:stream/consumers'
import { MODEL_TOOLS } from '@agentdir/directory'
import Ajv from 'ajv'
import fc from 'fast-check'
import { portableSchema } from '../../packages/core/src/kernel/gate/portable'
import { listen } from '../support/site'
import { AGENT } from '../surface/acl'
import { offerEverywhere } from './everywhere'
import type { Json } from './service'

const SEED = 20260728
const type = fc.constantFrom('object', 'array', 'string', 'number', 'integer', 'boolean', 'null')
const value = fc.constantFrom('a', 'b', '', 0, 1.5, true, null, [], {})
const key = fc.constantFrom('a', 'b', 'type', 'properties', 'enum', 'a.b', 'constructor')
const few = <T>(item: fc.Arbitrary<T>) => fc.array(item, { maxLength: 3 })

/** Any keywords side by side, whether or not they make sense together. */
const { keywords, fields } = fc.letrec<Record<string, unknown>>((tie) => ({
  schema: fc.oneof({ maxDepth: 3 }, tie('leaf'), tie('keywords')),
  leaf: fc.oneof(fc.boolean(), fc.record({ type }), fc.record({ enum: few(value) })),
  fields: fc.dictionary(key, tie('schema'), { maxKeys: 3 }),
  keywords: few(
    fc.oneof(
      ...Object.entries({
        type: fc.oneof(type, few(type)),
        enum: few(value),
        const: value,
        default: value,
        description: value,
        format: fc.constant('uri'),
        minimum: fc.integer(),
        nullable: fc.boolean(),
        $ref: fc.constantFrom('#', '#/$defs/a', '#/definitions/b', '#/properties/a', 'other.json'),
        properties: tie('fields'),
        patternProperties: tie('fields'),
        additionalProperties: tie('schema'),
        required: few(key),
        items: fc.oneof(tie('schema'), few(tie('schema'))),
        prefixItems: few(tie('schema')),
        anyOf: few(tie('schema')),
        oneOf: few(tie('schema')),
        allOf: few(tie('schema')),
        not: tie('schema'),
      }).map(([name, content]) => fc.record({ [name]: content })),
    ),
  ).map((parts) => Object.assign({}, ...parts)),
}))
const inputSchema = fc
  .tuple(keywords, fields, fields, fields)
  .map(([rest, properties, $defs, definitions]) => ({
    ...(rest as object),
    ...{ type: 'object', properties, $defs, definitions },
  }))

/** An MCP server on loopback that only lists tools. */
async function serve(tools: object[]) {
  const server = createServer(async (request, response) => {
    if (request.method !== 'POST') return response.writeHead(405).end()
    const { id, method, params } = (await json(request)) as Json
    if (id === undefined) return response.writeHead(202).end()
    const serverInfo = { name: 'generated', version: '1' }
    const greeting = { ...params, capabilities: { tools: {} }, serverInfo }
    const result = method === 'initialize' ? greeting : { tools }
    response.writeHead(200, { 'content-type': 'application/json' })
    response.end(JSON.stringify({ jsonrpc: '2.0', id, result }))
  })
  return `http://${await listen(server)}/mcp`
}

describe('every provider accepts', () => {
  it('all of our own tools', async () => {
    const files = readdirSync(AGENT, { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile())
      .map(({ parentPath, name }) => join(parentPath, name))
      .map((path) => [relative(AGENT, path), readFileSync(path, 'utf8')])
    const offered = await offerEverywhere(Object.fromEntries(files))
    assert.deepEqual(offered, [...MODEL_TOOLS, 'read'].sort())
  })

  it('MCP tools with generated schemas and odd names', async () => {
    const names = ['1st', 'a.b c', '笔记', 'x'.repeat(70)]
    const tools = fc
      .sample(inputSchema, { seed: SEED, numRuns: 120 })
      .map((inputSchema, at) => ({ name: names[at % names.length] + at, inputSchema }))
    let acl = ''
    for (const from of [0, 40, 80]) {
      const url = await serve(tools.slice(from, from + 40))
      acl += `mcp_servers "from${from}" { url = "${url}"  direct = "*" }\n`
    }
    const offered = await offerEverywhere({ 'agent.acl': acl }, { trusted: true })
    assert.equal(offered.filter((name) => /^mcp__[\w-]{1,59}$/.test(name)).length, tools.length)
  })

  it('an agent whose servers have more direct tools than fit', async () => {
    const tool = (_, at) => ({ name: `t${at}`, inputSchema: { type: 'object' } })
    const url = await serve(Array.from({ length: 40 }, tool))
    const acl = [...'abcd'].map((name) => `mcp_servers "${name}" { url = "${url}"  direct = "*" }`)
    const offered = await offerEverywhere({ 'agent.acl': acl.join('\n') }, { trusted: true })
    assert.ok(offered.includes('evalJsCode') && offered.includes('mcp__c__t39'))
  })
})

describe('any schema, once reduced,', () => {
  const words = { type: 'array', items: { type: 'string', minLength: 1 }, minItems: 1 }
  const only = (type, properties = {}, required = []) => ({
    properties: { type, description: { type: 'string' }, ...properties },
    required: ['type', ...required],
    additionalProperties: false,
  })
  const isInSubset = new Ajv({ strict: false }).compile({
    type: 'object',
    anyOf: [
      only({ enum: ['number', 'integer', 'boolean'] }),
      only({ const: 'string' }, { enum: { ...words, uniqueItems: true } }),
      only({ const: 'array' }, { items: { $ref: '#' } }, ['items']),
      only(
        { const: 'object' },
        { properties: { additionalProperties: { $ref: '#' } }, required: words },
      ),
    ],
  })

  it('has one type for each value and only the keywords of that type, and stays so', () => {
    const property = fc.property(inputSchema, (schema) => {
      const reduced = portableSchema(schema)
      assert.ok(isInSubset(reduced), JSON.stringify(reduced))
      assert.deepEqual(portableSchema(reduced), reduced)
    })
    fc.assert(property, { seed: SEED, numRuns: 1000 })
  })
})
