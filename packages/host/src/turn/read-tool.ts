import type { AgentTool, ChannelResources, ToolModelOutput } from '@agentdir/host-api'
import { decodeAttached, decodeFile, excerptOf, imageTypeOf } from '@agentdir/kit'

const MAX_CHARACTERS = 30_000

interface ReadResult {
  uri: string
  filename?: string
  mediaType?: string
  text?: string
  /** In base64. */
  image?: string
}

async function read(
  resources: ChannelResources,
  input: unknown,
  signal?: AbortSignal,
): Promise<ReadResult> {
  const { uri, offset, find } = Object(input) as Record<string, unknown>
  const start = Number(offset ?? 0)
  if (typeof uri !== 'string' || !Number.isInteger(start)) {
    throw new Error('give "uri" as a string and, if needed, "offset" as a whole number')
  }

  const resource = await resources.openStrict(uri, signal)
  const { filename, mediaType } = resource
  const bytes = Buffer.from(resource.bytes)
  const imageType = imageTypeOf(resource.bytes, resource.mediaType)
  if (imageType) return { uri, filename, mediaType: imageType, image: bytes.toString('base64') }
  const isMembers = uri.startsWith('asset://')
  const text = isMembers ? decodeAttached(bytes) : decodeFile(bytes)
  if (text === undefined) {
    throw new Error(`${uri} is neither text nor an image (${bytes.length} bytes)`)
  }
  const wanted = { offset: start, find: [find ?? []].flat().join(' ') }
  const pageLength = Math.min(resource.pageLength ?? Infinity, MAX_CHARACTERS)
  const form = isMembers ? {} : { isMembers, pageLength }
  return { uri, filename, mediaType, text: excerptOf(text, wanted, form) }
}

function toModelOutput({ text = '', image, mediaType = '' }: ReadResult): ToolModelOutput {
  if (!image) return { type: 'text', value: text }
  return { type: 'content', value: [{ type: 'image-data', data: image, mediaType }] }
}

/** The host's one tool, which opens what the channel's readers and stores hold. */
export function readTool(resources: ChannelResources): AgentTool {
  const readers = resources.listReaders().map(({ prompt }) => prompt)
  return {
    name: 'read',
    description: ['Read text or images by URI.', ...readers].join('\n'),
    inputSchema: {
      jsonSchema: {
        type: 'object',
        properties: {
          uri: { type: 'string' },
          offset: { type: 'integer' },
          find: { type: 'string' },
        },
        required: ['uri'],
      },
    },
    execute: (input, { abortSignal }) => read(resources, input, abortSignal),
    toModelOutput: ({ output }) => toModelOutput(output as ReadResult),
  }
}
