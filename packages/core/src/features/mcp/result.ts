import { isDeepStrictEqual } from 'node:util'
import { isRecord, type Secrets } from '@agentdir/kit'
import type { CallToolResult, ContentBlock } from '@modelcontextprotocol/client'
import { decodeImage, type Image, MAX_IMAGES } from '../../kernel/code/images'
import type { ToolOutput } from '../../kernel/gate/tool'
import { ToolError } from '../../kernel/util/tool-errors'
import { mapLeaves, parseOrKeep } from '../../kernel/util/values'

export interface McpOutput extends ToolOutput {
  /** For the model: the text, and the structured result unless the text repeats it. */
  inFull: string
}

/**
 * A result in our terms. `metadata.value` is what a module's function returns: the structured
 * result if the tool declares one, else the text, and with pictures `{ text, images }`.
 */
export function toOutput(
  result: CallToolResult,
  isStructured: boolean,
  secrets: Secrets,
): McpOutput {
  const images: Image[] = []
  const structured = redactAll(result.structuredContent, secrets)
  const json = JSON.stringify(structured) ?? ''
  const lines = result.content.map((block) => render(block, images)).filter(Boolean)
  const text = secrets.redact(lines.join('\n'))
  const output = text || json
  const inFull = [text, repeats(result, lines) ? '' : json].filter(Boolean).join('\n')

  const markers = images.map(({ bytes }) => ({
    __image: { base64: Buffer.from(bytes).toString('base64') },
  }))
  // Code may parse a text that is JSON, so nothing is added to that.
  const forCode = parseOrKeep(output) === output ? inFull : output
  const plain = isStructured ? (structured ?? forCode) : forCode
  const value = markers.length > 0 ? { text: forCode, images: markers } : plain
  const metadata = { value, ...(structured !== undefined && { structured }) }
  return { output, inFull, images, metadata }
}

/** Whether the content says the same as the structured result, or as its only field. */
function repeats({ content, structuredContent }: CallToolResult, lines: string[]): boolean {
  if (content.length === 0) return false
  const parsed = lines.map(parseOrKeep)
  const said = [...parsed, parsed, ...lines, lines, lines.join('\n'), content]
  // Servers wrap what is not an object, as in `{ result: [1, 2] }`.
  const fields = isRecord(structuredContent) ? Object.values(structuredContent) : []
  const meant = [structuredContent, ...(fields.length === 1 ? fields : [])]
  return meant.some((value) => said.some((it) => isDeepStrictEqual(it, value)))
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
