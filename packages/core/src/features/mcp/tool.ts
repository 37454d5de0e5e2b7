import { ANY_OBJECT, type Tool, type ToolContext } from '../../kernel/gate/tool'
import { Refusal, ToolError } from '../../kernel/util/tool-errors'
import { gateName, type ToolAddress } from './names'
import { type McpOutput, toOutput } from './result'
import type { McpServers } from './servers'
import { signatureOf } from './signature'
import { isDirect } from './tool-list'

type Input = Record<string, unknown>

/** A server's tool as the gate knows it. Nothing is connected until the gate has let a call pass. */
export function mcpTool(servers: McpServers, address: ToolAddress): Tool<Input> {
  return {
    name: gateName(address.server, address.tool),
    // The server checks the rest. Its patterns could stall the bot's thread if they ran here.
    schema: ANY_OBJECT,
    async run(input, context) {
      const { output, images, metadata } = await call(servers, address, input, context)
      return { output, images, metadata }
    },
  }
}

/** The same for the model, which on a host that freezes its tools may hold an outdated offer. */
export function directTool(servers: McpServers, address: ToolAddress): Tool<Input> {
  return {
    ...mcpTool(servers, address),
    async run(input, context) {
      const { server } = servers.require(context.turn.agent, address.server)
      if (!isDirect(server, address.tool)) {
        throw new Refusal('this tool is no longer offered. Do not retry.', 'unavailable')
      }
      const { inFull, images } = await call(servers, address, input, context)
      return { output: inFull, images }
    },
  }
}

async function call(
  servers: McpServers,
  { server, tool }: ToolAddress,
  input: Input,
  { turn, signal }: ToolContext,
): Promise<McpOutput> {
  const connection = servers.require(turn.agent, server)
  // The server has a time limit of its own, which may be longer than that of calling code.
  const result = await turn.waits.during(connection.call(tool, input, signal)).catch((error) => {
    throw signal.aborted ? new ToolError(`"${tool}" was cancelled`) : error
  })
  const listed = connection.toolList?.find(tool)
  const output = toOutput(result, Boolean(listed?.outputSchema), connection.secrets)
  if (!result.isError) return output
  const usage = listed ? `\nUsage: ${tool}${signatureOf(listed)}` : ''
  throw new ToolError(`"${tool}" failed: ${output.inFull}${usage}`)
}
