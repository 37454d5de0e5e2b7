import type { AgentTool, InputSchema, ToolContext } from '@agentdir/host-api'
import type { SchemaObject } from 'ajv'
import type { Image } from '../kernel/code/images'
import { portableSchema } from '../kernel/gate/portable'
import type { OfferedTool } from '../kernel/gate/toolbox'
import type { HostChannel } from './host-channel'
import { NOTHING_TO_OFFER } from './host-prompt'

/** By the original, since every turn offers the same tools again. */
const portableSchemas = new WeakMap<SchemaObject, SchemaObject>()

/** A host that freezes its list gets every fixed tool, since a later edit could not add one. */
export function hostTools(hosted: HostChannel): AgentTool[] {
  const { tools: descriptions, direct = [] } = hosted.briefing() ?? {}
  const agent = hosted.current()?.agent
  const fixed = (hosted.kernel?.tools.modelTools ?? []).flatMap((tool) => {
    const { name, waits } = tool
    const optional = tool.optional || (agent && tool.isDeclinedBy?.(agent))
    const description = descriptions?.get(name) ?? (hosted.frozen && !optional && NOTHING_TO_OFFER)
    return description ? { name, description, schema: tool.schema, waits } : []
  })
  const offered: OfferedTool[] = [...fixed, ...direct]
  hosted.prompt.noteTools(offered)
  return offered.map((tool) => ({
    name: tool.name,
    description: tool.description,
    inputSchema: toInputSchema(tool.schema),
    execute: (input, context) => execute(hosted, tool, input, context),
    ...(tool.waits && { waits: true, terminal: () => hosted.listener?.isOver ?? false }),
  }))
}

/**
 * What the AI SDK's `jsonSchema()` returns, in versions 6 and 7. Its `validate` is unset: the gate
 * checks input, so that a model which keeps getting it wrong still spends its budget.
 */
function toInputSchema(schema: SchemaObject): InputSchema {
  const marked = { [Symbol.for('vercel.ai.schema')]: true }
  const jsonSchema = portableSchemas.get(schema) ?? portableSchema(schema)
  portableSchemas.set(schema, jsonSchema)
  return { ...marked, jsonSchema, validate: undefined }
}

async function execute(
  hosted: HostChannel,
  offered: OfferedTool,
  input: unknown,
  { turnId, toolCallId, abortSignal }: ToolContext,
): Promise<string> {
  const turn = turnId ? hosted.enter(turnId).turn : hosted.current()
  hosted.running?.strayCalls.noteReached(toolCallId)
  const { kernel } = hosted
  if (!turn || !kernel) return 'Error: no agent serves this channel now. Answer without this tool.'

  const end = (): void => turn.end()
  abortSignal?.addEventListener('abort', end)
  try {
    const { text, images } = await kernel.steps.call(turn, offered, input)
    const notes = await Promise.all(
      images.map((image) => handImageToModel(hosted, offered.name, image)),
    )
    return [text, ...notes].join('\n')
  } finally {
    abortSignal?.removeEventListener('abort', end)
  }
}

async function handImageToModel(hosted: HostChannel, tool: string, image: Image): Promise<string> {
  const { bytes, mediaType } = image
  const address = await hosted.resources.artifacts.forTool(tool).put(bytes, { mediaType })
  const howToPost = `To post it in the chat, write <img src="${address}"/>`
  if (!hosted.hasImageInput) return `[An image that you cannot be shown. ${howToPost}]`
  // Only YesImBot's own `read` knows whether its model would fail over an image.
  if (!hosted.features?.anyImages)
    return `[An image. To look at it, read ${address} . ${howToPost}]`
  hosted.running?.images.push(image)
  return `[An image, shown below. ${howToPost}]`
}
