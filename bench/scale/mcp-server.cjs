// An MCP server that lists the tools in the JSON file that it is given.
const { readFileSync } = require('node:fs')
const { createInterface } = require('node:readline')

const tools = JSON.parse(readFileSync(process.argv[2], 'utf8'))
const methods = {
  initialize: ({ protocolVersion }) => ({
    protocolVersion,
    capabilities: { tools: {} },
    serverInfo: { name: 'bench', version: '1' },
  }),
  'tools/list': () => ({ tools }),
}

createInterface(process.stdin).on('line', (line) => {
  const { id, method, params } = JSON.parse(line)
  if (id === undefined) return
  console.log(JSON.stringify({ jsonrpc: '2.0', id, result: methods[method]?.(params) ?? {} }))
})
