import type { Script } from '@agentdir/directory'
import { head, isRecord } from '@agentdir/kit'
import type { SchemaObject } from 'ajv'
import { type Element, h } from 'koishi'
import { decodeImage, type Image, renderResult, toImage } from '../code/images'
import { scriptProgram } from '../code/programs'
import { normalizePath } from '../files/paths'
import type { FileTree } from '../files/tree'
import type { Turn } from '../turn/turn'
import { ToolError } from '../util/tool-errors'
import { objectSchema, type Tool } from './tool'

/** About what one QQ message can hold. */
const MAX_TEXT_CHARS = 4000
export const MAX_MENTIONS = 20

/** OneBot has the id `all` for everyone; Discord has `everyone` and `here`, and `&<id>` for a role. */
const MEMBER_ID = /^(?!(?:all|everyone|here)$)[^\s<>&@]+$/i

const tools = new WeakMap<Script, Tool>()

/** A script as a tool of its own name, so that the gate treats it like any other. */
export function scriptTool(script: Script): Tool {
  let tool = tools.get(script)
  if (!tool) {
    tool = {
      name: script.name,
      purpose: script.description,
      schema: schemaOf(script),
      run: (inputs, context) =>
        context.runCode({
          program: scriptProgram(script, inputs, context.turn.agent),
          allowed: script.allowedTools,
        }),
    }
    tools.set(script, tool)
  }
  return tool
}

function schemaOf({ inputs }: Script): SchemaObject {
  if (!inputs) return { type: 'object' }
  return objectSchema(
    Object.fromEntries(inputs.map(({ name, required, ...schema }) => [name, schema])),
    inputs.filter((input) => input.required).map((input) => input.name),
  )
}

/** What a script returned as a chat message. Nothing in the text can become an element. */
export async function toPost(files: FileTree, turn: Turn, result: unknown): Promise<Element[]> {
  if (result === undefined || result === null) return []
  if (!isRecord(result) || !('text' in result || 'mentions' in result || 'image' in result)) {
    const { text, images } = renderResult(result)
    return [...textElements(turn, text === '{}' ? '' : text), ...images.map(imageElement)]
  }

  const { text, mentions, image = result.__image } = result
  return [
    ...mentionElements(mentions ?? []),
    ...textElements(turn, renderResult(text ?? '').text),
    ...(image ? [imageElement(await loadImage(files, turn, image))] : []),
  ]
}

function textElements(turn: Turn, text: string): Element[] {
  if (!text.trim()) return []
  if (text.length <= MAX_TEXT_CHARS) return [h.text(text)]
  return [h.text(head(text, MAX_TEXT_CHARS)), ...turn.i18n('post-cut', [text.length])]
}

function mentionElements(mentions: unknown): Element[] {
  const ids = [mentions].flat()
  if (ids.length > MAX_MENTIONS) throw new ToolError(`a post may mention ${MAX_MENTIONS} members`)
  return ids.flatMap((id) => {
    if ((typeof id !== 'string' && typeof id !== 'number') || !MEMBER_ID.test(String(id))) {
      throw new ToolError(`"mentions" takes members' ids, and ${JSON.stringify(id)} is not one`)
    }
    return [h.at(String(id)), h.text(' ')]
  })
}

/** `{ base64 }`, or the path of a file that the agent can read. Never a URL. */
async function loadImage(files: FileTree, turn: Turn, image: unknown): Promise<Image> {
  if (typeof image !== 'string') return decodeImage(image)
  return toImage(await files.readBytes(turn, normalizePath(turn.agent, image)))
}

function imageElement({ bytes, mediaType }: Image): Element {
  return h.image(Buffer.from(bytes), mediaType)
}
