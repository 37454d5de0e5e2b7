import { ANY_OBJECT, type Tool } from '../../kernel/gate/tool'
import { Refusal, ToolError } from '../../kernel/util/tool-errors'
import { gateName, type ToolAddress } from './names'
import { toOutput } from './result'
import type { McpServers } from './servers'
import { signatureOf } from './signature'
import { isDirect } from './tool-list'

type Input = Record<string, unknown>

/** A server's tool as the gate knows it. Nothing is connected until the gate has let a call pass. */
export function mcpTool(servers: McpServers, { server, tool }: ToolAddress): Tool<Input> {
  return {
    name: gateName(server, tool),
    // The server checks the rest. Its patterns could stall the bot's thread if they ran here.
    schema: ANY_OBJECT,
    async run(input, { turn, signal }) {
      const connection = servers.require(turn.agent, server)
      // The server has a time limit of its own, which may be longer than that of calling code.
      const result = await turn.waits
        .during(connection.call(tool, input, signal))
        .catch((error) => {
          throw signal.aborted ? new ToolError(`"${tool}" was cancelled`) : error
        })
      const listed = connection.toolList?.find(tool)
      const output = toOutput(result, Boolean(listed?.outputSchema), connection.secrets)
      if (!result.isError) return output
      const usage = listed ? `\nUsage: ${tool}${signatureOf(listed)}` : ''
      throw new ToolError(`"${tool}" failed: ${output.output}${usage}`)
    },
  }
}

/** The same for the model, which on a host that freezes its tools may hold an outdated offer. */
export function directTool(servers: McpServers, address: ToolAddress): Tool<Input> {
  const { server, tool } = address
  const inner = mcpTool(servers, address)
  return {
    ...inner,
    async run(input, context) {
      if (isDirect(servers.require(context.turn.agent, server).server, tool))
        return inner.run(input, context)
      throw new Refusal('this tool is no longer offered. Do not retry.')
    },
  }
}
