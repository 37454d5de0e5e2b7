import { normalizePath } from '../../kernel/files/paths'
import { MAX_WORKSPACE_FILE_BYTES } from '../../kernel/files/workspace'
import { objectSchema } from '../../kernel/gate/tool'
import { ToolError } from '../../kernel/util/tool-errors'
import type { FileTool } from './tool'

export const write: FileTool<{ file_path: string; content: string | null }> = {
  name: 'write',
  helper: 'write(path, text)',
  schema: objectSchema(
    {
      file_path: { type: 'string' },
      content: { type: ['string', 'null'], description: 'null removes the file' },
    },
    ['file_path', 'content'],
  ),

  async run({ file_path, content }, { turn }, { files }) {
    const path = normalizePath(turn.agent, file_path)
    await files.workspaceOf(turn).change(path, async () => content)
    if (content === null) return { output: `Removed ${path}` }
    return { output: `Wrote ${Buffer.byteLength(content)} bytes to ${path}` }
  },
}

interface EditInput {
  file_path: string
  old_string: string
  new_string: string
  replace_all: boolean
}

export const edit: FileTool<EditInput> = {
  name: 'edit',
  helper: 'edit(path, old, new)',
  schema: objectSchema(
    {
      file_path: { type: 'string' },
      old_string: { type: 'string', minLength: 1 },
      new_string: { type: 'string' },
      replace_all: { type: 'boolean', default: false },
    },
    ['file_path', 'old_string', 'new_string'],
  ),

  async run(input, { turn }, { files }) {
    const path = normalizePath(turn.agent, input.file_path)
    await files.workspaceOf(turn).change(path, async () => {
      return replace(Buffer.from(await files.readBytes(turn, path)).toString(), input)
    })
    return { output: `Edited ${path}` }
  },
}

function replace(text: string, { old_string, new_string, replace_all }: EditInput): string {
  const pieces = text.split(old_string)
  const count = pieces.length - 1
  if (count === 0) throw new ToolError('old_string is not in the file; read it again')
  if (count > 1 && !replace_all) {
    throw new ToolError(`old_string occurs ${count} times; add more of its context, or replace_all`)
  }
  // Checked before joining, as a few long replacements could otherwise fill the bot's memory.
  if (count * new_string.length > MAX_WORKSPACE_FILE_BYTES) {
    throw new ToolError(
      `the edit would make the file larger than ${MAX_WORKSPACE_FILE_BYTES} bytes`,
    )
  }
  return pieces.join(new_string)
}
