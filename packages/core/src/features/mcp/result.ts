import type { Secrets } from '@agentdir/kit'
import type { CallToolResult, ContentBlock } from '@modelcontextprotocol/client'
import { decodeImage, type Image, MAX_IMAGES } from '../../kernel/code/images'
import type { ToolOutput } from '../../kernel/gate/tool'
import { ToolError } from '../../kernel/util/tool-errors'
import { mapLeaves } from '../../kernel/util/values'

/**
 * A result in our terms. `metadata.value` is what a module's function returns: the structured
 * result if the tool declares one, else the text, and with pictures `{ text, images }`.
 */
export function toOutput(
  result: CallToolResult,
  isStructured: boolean,
  secrets: Secrets,
): ToolOutput {
  const images: Image[] = []
  const structured = redactAll(result.structuredContent, secrets)
  const lines = result.content.map((block) => render(block, images)).filter(Boolean)
  const output = secrets.redact(lines.join('\n')) || (JSON.stringify(structured) ?? '')

  const markers = images.map(({ bytes }) => ({
    __image: { base64: Buffer.from(bytes).toString('base64') },
  }))
  const plain = isStructured ? (structured ?? output) : output
  const value = markers.length > 0 ? { text: output, images: markers } : plain
  return { output, images, metadata: { value } }
}

/** A copy of JSON without secrets in any of its texts or keys. */
export function redactAll<Value>(value: Value, secrets: Secrets): Value {
  return mapLeaves(value, (leaf) => (typeof leaf === 'string' ? secrets.redact(leaf) : leaf))
}

function render(block: ContentBlock, images: Image[]): string {
  switch (block.type) {
    case 'text':
      return block.text
    case 'image':
      return collect(block.data, images)
    case 'resource_link':
      return `[${block.name}](${block.uri})`
    case 'resource': {
      const { resource } = block
      if ('text' in resource) return resource.text
      if (resource.mimeType?.startsWith('image/')) return collect(resource.blob, images)
      return `[Left out: the binary file ${resource.uri}]`
    }
    default:
      return `[Left out: ${block.type}]`
  }
}

/** The tool has run, so a picture that cannot be used must not turn its result into a failure. */
function collect(base64: string, images: Image[]): string {
  if (images.length >= MAX_IMAGES) return `[Left out: an image beyond the first ${MAX_IMAGES}]`
  try {
    images.push(decodeImage({ base64 }))
    return ''
  } catch (error) {
    if (error instanceof ToolError) return `[Left out: ${error.message}]`
    throw error
  }
}
