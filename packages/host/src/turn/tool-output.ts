import type { ChannelResources, ToolModelOutput, ToolOutputPart } from '@agentdir/host-api'
import { imageTypeOf } from '@agentdir/kit'
import type { JSONValue } from '@ai-sdk/provider'
import type { ImagePart, TextPart, ToolResultPart } from '@ai-sdk/provider-utils'

/** A tool's result as the model gets it. */
export interface ToolOutput {
  output: ToolResultPart['output']
  /** For a user message after the results: OpenAI-compatible endpoints take no image in those. */
  images: (TextPart | ImagePart)[]
}

export function errorOutput(message: string): ToolOutput {
  return { output: { type: 'error-text', value: message }, images: [] }
}

export function plainOutput(value: unknown): ToolOutput {
  if (typeof value === 'string') return { output: { type: 'text', value }, images: [] }
  // A copy, so that the history holds what a restart would read, and a cycle fails here.
  const copy = JSON.parse(JSON.stringify(value) ?? 'null') as JSONValue
  return { output: { type: 'json', value: copy }, images: [] }
}

/** Keeps each image as an asset, and leaves only its address in the result. */
async function contentOutput(
  parts: ToolOutputPart[],
  resources: ChannelResources,
): Promise<ToolOutput> {
  const lines: string[] = []
  const images: ToolOutput['images'] = []
  for (const part of parts) {
    if (part.type === 'text') {
      lines.push(part.text)
      continue
    }
    const bytes = Buffer.from(part.data ?? '', 'base64')
    const mediaType = imageTypeOf(bytes, part.mediaType)
    if (!mediaType) {
      lines.push(`[left out: ${part.mediaType ?? part.type} cannot be shown]`)
      continue
    }
    const label = `image asset://${await resources.assets.put(bytes)}`
    if (resources.imageInput) {
      lines.push(`[${label}]`)
      images.push(
        { type: 'text', text: `[${label}, from the tool result above]` },
        { type: 'image', image: bytes.toString('base64'), mediaType },
      )
    } else {
      lines.push(`[${label}, which you cannot see: image input is off]`)
    }
  }
  return { output: { type: 'text', value: lines.join('\n') }, images }
}

/** For what a tool's `toModelOutput` returned. */
export async function shapedOutput(
  shaped: ToolModelOutput,
  resources: ChannelResources,
): Promise<ToolOutput> {
  return shaped.type === 'content'
    ? contentOutput(shaped.value, resources)
    : plainOutput(shaped.value)
}
