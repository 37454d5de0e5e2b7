// An MCP server that adds the mark of the agent it was started for to what it is given.
const { createInterface } = require('node:readline')
const { setTimeout: sleep } = require('node:timers/promises')

/** Long enough for a kill to meet a call. */
const CALL_MS = 50
const [agent] = process.argv.slice(2)

const methods = {
  initialize: ({ protocolVersion }) => ({
    protocolVersion,
    capabilities: { tools: {} },
    serverInfo: { name: 'home', version: '1' },
  }),
  ping: () => ({}),
  'tools/list': () => ({ tools: [{ name: 'echo', inputSchema: { type: 'object' } }] }),
  'tools/call': ({ arguments: { text } }) =>
    sleep(CALL_MS, { content: [{ type: 'text', text: `{a${agent}}${text}` }] }),
}

createInterface(process.stdin).on('line', async (line) => {
  const { id, method, params } = JSON.parse(line)
  const result = await methods[method]?.(params)
  if (id !== undefined) console.log(JSON.stringify({ jsonrpc: '2.0', id, result }))
})
