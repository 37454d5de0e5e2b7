import { matchesTool } from '@agentdir/directory'
import type { Source } from '@agentdir/sandbox'
import { ownSource } from '../../kernel/code/programs'
import { bullet, isShortEnough, MAX_FOUND, searchCatalogue } from '../../kernel/gate/catalogue'
import type { ModuleContext } from '../../kernel/gate/toolbox'
import { Refusal } from '../../kernel/util/tool-errors'
import type { Connection } from './connection'
import { gateName, mayReach, MODULE_PREFIX } from './names'
import type { McpServers } from './servers'
import { signatureOf } from './signature'
import type { RemoteTool } from './tool-list'

const MAX_SUMMARY_TOOLS = 8
/** A module that exports `then` cannot be awaited. */
const RESERVED = ['description', 'default', 'then']

const USAGE =
  'Each function is async, takes one object, and throws if the tool fails. ' +
  'A result with pictures is { text, images }: return it to see them.'

const PRELUDE = `import { tool } from 'agentdir'
const bind = (name) => async (input) => {
  const { exitCode, output, metadata } = await tool(name, input)
  if (exitCode !== 0) throw new Error(output)
  return metadata.value
}`

type NamedTool = [functionName: string, tool: RemoteTool]

/** One line for each server that code may import, from what is known without connecting. */
export function summarizeModules(connections: Connection[], allowed: readonly string[]): string[] {
  return connections
    .filter(({ server }) => mayReach(allowed, server.name))
    .map(({ server: { name }, toolList }) => {
      const names = [...functionsOf(name, toolList?.tools ?? [], allowed).keys()]
      const shown =
        names.length > MAX_SUMMARY_TOOLS ? [...names.slice(0, MAX_SUMMARY_TOOLS), '…'] : names
      const contents = shown.length > 0 ? ` with ${shown.join(', ')}` : ''
      return bullet(MODULE_PREFIX + name, `an MCP server${contents}`)
    })
}

/**
 * The module `mcp/<server>`: a `description`, and a function for each tool that the code may call.
 * As `mcp/<server>?<keywords>`, it describes only the functions that match best.
 */
export async function loadServerModule(
  servers: McpServers,
  address: string,
  { turn, signal, allowed }: ModuleContext,
): Promise<Source> {
  const [server = '', ...keywords] = address.split('?')
  const query = keywords.join(' ').trim()
  const connection = servers.require(turn.agent, server)
  if (!mayReach(allowed, server)) {
    throw new Refusal(
      `this code may not use "${server}"; it may call: ${allowed.join(', ')}`,
      'not-allowed',
    )
  }
  const { tools } = await turn.waits.during(connection.tools(signal))
  const functions = [...functionsOf(server, tools, allowed)]
  const contents = query
    ? await describeFound(functions, tools, query)
    : describeAll(server, functions)
  const description = `${USAGE}\n\n${contents}`

  const code = [
    PRELUDE,
    `export const description = ${JSON.stringify(description)}`,
    ...functions.flatMap(([name, tool], index) => [
      `const f${index} = bind(${JSON.stringify(gateName(server, tool.name))})`,
      `export { f${index} as ${name} }`,
    ]),
  ]
  return ownSource(MODULE_PREFIX + address, code.join('\n'))
}

function describeAll(server: string, functions: NamedTool[]): string {
  const listing = functions.map(describeFunction).join('\n\n')
  if (isShortEnough(listing)) return listing
  const search = `(await import('${MODULE_PREFIX}${server}?<keywords or names>')).description`
  const names = functions.map(([name]) => name).join(', ')
  return `For the signatures that you need, return ${search}\nThe functions: ${names}`
}

/** Functions that the query names, or else those that match its words. */
async function describeFound(
  functions: NamedTool[],
  tools: RemoteTool[],
  query: string,
): Promise<string> {
  const words = query.split(/[\s,]+/)
  const named = functions.filter(([name]) => words.includes(name))
  if (named.length === words.length) return named.map(describeFunction).join('\n\n')

  const byTool = new Map(functions.map((entry) => [entry[1], entry]))
  const ranked = (await searchCatalogue(tools, query)).map((tool) => byTool.get(tool))
  const found = [...new Set([...named, ...ranked])].filter((entry) => entry !== undefined)
  const listing = found.slice(0, MAX_FOUND).map(describeFunction).join('\n\n')
  return listing || 'No function matches. Try other words, in English too.'
}

function describeFunction([name, tool]: NamedTool): string {
  return `${name}${signatureOf(tool)}\n${tool.description}`.trim()
}

/** By the name of the function: `get-sum` is `get_sum`. */
function functionsOf(
  server: string,
  tools: RemoteTool[],
  allowed: readonly string[],
): Map<string, RemoteTool> {
  const functions = new Map<string, RemoteTool>()
  const ownNames = new Set(tools.map(({ name }) => name))
  for (const tool of tools) {
    if (!allowed.some((pattern) => matchesTool(pattern, gateName(server, tool.name)))) continue
    const isTaken = (name: string): boolean =>
      RESERVED.includes(name) || functions.has(name) || (name !== tool.name && ownNames.has(name))
    let name = tool.name.replace(/[^\w\p{Script=Han}]/gu, '_').replace(/^(?=\d|$)/, '_')
    while (isTaken(name)) name += '_'
    functions.set(name, tool)
  }
  return functions
}
