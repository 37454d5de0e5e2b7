import type { AgentTool, InputSchema, ToolContext } from '@agentdir/host-api'
import type { SchemaObject } from 'ajv'
import { briefingOf, MODEL_TOOLS } from '../kernel/reply/briefing'
import { callFromModel } from '../kernel/gate/gate'
import type { Tool } from '../kernel/gate/tool'
import type { Image } from '../kernel/code/images'
import { directTool } from '../features/mcp/tool'
import { tidyInput } from '../kernel/gate/model-tool'
import type { Seat } from './seat'
import { NOTHING_TO_OFFER } from './told'

/** A host that freezes its list gets every fixed tool, since a later edit could not add one. */
export function hostTools(seat: Seat): AgentTool[] {
  const turn = seat.current()
  const descriptions = seat.told.toolDescriptions(turn)
  const fixed = MODEL_TOOLS.flatMap((tool): AgentTool | [] => {
    const description =
      descriptions.get(tool.name) ?? (seat.frozen && !tool.optional && NOTHING_TO_OFFER)
    if (!description) return []
    return {
      name: tool.name,
      description,
      inputSchema: toInputSchema(tool.schema),
      execute: (input, context) => execute(seat, tool.name, tool, tidyInput(input), context),
      ...(tool.waits && { waits: true, terminal: () => seat.listener?.waiting.isOver ?? false }),
    }
  })
  const direct = (turn ? briefingOf(turn).direct : []).map((offer): AgentTool => ({
    name: offer.name,
    description: offer.description,
    inputSchema: toInputSchema(offer.schema),
    execute: (input, context) => execute(seat, offer.name, directTool(offer), input, context),
  }))
  return [...fixed, ...direct]
}

/**
 * What the AI SDK's `jsonSchema()` returns, in versions 6 and 7. Its `validate` is unset: the gate
 * checks input, so that a model which keeps getting it wrong still spends its budget.
 */
function toInputSchema(schema: SchemaObject): InputSchema {
  const marked = { [Symbol.for('vercel.ai.schema')]: true }
  return { ...marked, jsonSchema: schema, validate: undefined }
}

async function execute(
  seat: Seat,
  offeredAs: string,
  tool: Tool,
  input: unknown,
  { turnId, abortSignal }: ToolContext,
): Promise<string> {
  const turn = turnId ? seat.enter(turnId).turn : seat.current()
  if (!turn) return 'Error: no agent serves this channel now. Answer without this tool.'

  const end = (): void => turn.end()
  abortSignal?.addEventListener('abort', end)
  try {
    const { text, images } = await callFromModel(turn, tool, input)
    const notes = await Promise.all(images.map((image) => keepImage(seat, offeredAs, image)))
    return [text, ...notes].join('\n')
  } finally {
    abortSignal?.removeEventListener('abort', end)
  }
}

async function keepImage(seat: Seat, tool: string, image: Image): Promise<string> {
  const { bytes, mediaType } = image
  const address = await seat.resources.artifacts.forTool(tool).put(bytes, { mediaType })
  const howToPost = `To post it in the chat, write <img src="${address}"/>`
  if (!seat.hasImageInput) return `[An image that you cannot be shown. ${howToPost}]`
  // Only YesImBot's own `read` knows whether its model would fail over an image.
  if (!seat.features?.anyImages) return `[An image. To look at it, read ${address} . ${howToPost}]`
  seat.running?.images.push(image)
  return `[An image, shown below. ${howToPost}]`
}
