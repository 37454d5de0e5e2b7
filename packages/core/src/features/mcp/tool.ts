import { ANY_OBJECT, Refusal, type Tool, ToolError } from '../../kernel/gate/tool'
import { requireGrant } from '../../kernel/grants/granted'
import type { Turn } from '../../kernel/turn/turn'
import { type DirectTool, isDirect } from './catalogue'
import type { Connection } from './connection'
import { gateName } from './names'
import { toOutput } from './result'
import { signatureOf } from './signature'

type Input = Record<string, unknown>

/** Throws the Refusal that says why a turn cannot use a server. */
export function connectionFor(turn: Turn, server: string): Connection {
  const what = `the MCP server "${server}"`
  const [request] = requireGrant(turn, what, ({ kind, name }) => kind === 'mcp' && name === server)
  const connection = request?.kind === 'mcp' && turn.services.mcp.find(turn.agent, request.detail)
  if (connection) return connection
  throw new Refusal(`${what} was changed or removed during this turn. Do not retry.`)
}

/** A server's tool as the gate knows it. Nothing is connected until the gate has let a call pass. */
export function mcpTool(server: string, tool: string): Tool<Input> {
  return {
    name: gateName(server, tool),
    // The server checks the rest. Its patterns could stall the bot's thread if they ran here.
    schema: ANY_OBJECT,
    async run(input, { turn, signal }) {
      const connection = connectionFor(turn, server)
      // The server has a time limit of its own, which may be longer than that of calling code.
      const result = await turn.waits
        .during(connection.call(tool, input, signal))
        .catch((error) => {
          throw signal.aborted ? new ToolError(`"${tool}" was cancelled`) : error
        })
      const listed = connection.catalogue?.find(tool)
      const output = toOutput(result, Boolean(listed?.outputSchema), connection.secrets)
      if (!result.isError) return output
      const usage = listed ? `\nUsage: ${tool}${signatureOf(listed)}` : ''
      throw new ToolError(`"${tool}" failed: ${output.output}${usage}`)
    },
  }
}

/** The same for the model, which on a host that freezes its tools may hold an outdated offer. */
export function directTool({ server, tool }: DirectTool): Tool<Input> {
  const inner = mcpTool(server, tool)
  return {
    ...inner,
    async run(input, context) {
      if (isDirect(connectionFor(context.turn, server).server, tool))
        return inner.run(input, context)
      throw new Refusal('this tool is no longer offered. Do not retry.')
    },
  }
}
