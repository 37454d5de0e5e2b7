import type { Snapshot } from '../../kernel/agents/snapshot'
import { objectSchema, type ToolOutput } from '../../kernel/gate/tool'
import type { InnerTool } from '../../kernel/gate/toolbox'
import { ToolError } from '../../kernel/util/tool-errors'
import { ChannelDocuments, type DocumentParts } from './channel-documents'
import type { AgentDocument, DocumentChange } from './types'

const READING = ['list', 'read', 'timeline'] as const
const CHANGING = ['change', 'undo', 'redo', 'discard'] as const

interface DocumentInput {
  op: (typeof READING | typeof CHANGING)[number]
  name?: string
  revision?: number
  value?: unknown
  summary?: string
}

/** Text and JSON documents, for scripts. */
export const document: InnerTool<DocumentInput, DocumentParts> = {
  name: 'document',
  helper: 'document.change(name, revision, value), document.undo(name, revision)',
  schema: objectSchema(
    {
      op: { enum: [...READING, ...CHANGING] },
      name: { type: 'string' },
      revision: { type: 'integer', minimum: 0, description: 'the one that read gave' },
      value: { description: 'for change: all of the new content' },
      summary: { type: 'string' },
    },
    ['op'],
  ),

  async run(input, { turn, signal }, parts) {
    const here = new ChannelDocuments(parts, turn, signal)
    const { op, name, revision } = input
    if (op === 'list') return resultOf({ documents: await here.list() })
    if (name === undefined) throw new ToolError(`"${op}" needs the document's name`)
    if (op === 'timeline') return resultOf({ steps: await here.timeline(name) })
    if (op === 'read') return resultOf(decode(await here.read(name)) ?? { name, revision: 0 })

    if (revision === undefined) throw new ToolError(`"${op}" needs the revision that "read" gave`)
    if (op !== 'change') return resultOf(await here.move(op, { name, revision }))
    const known = (await here.list()).find((info) => info.name === name)
    const encoded = encode(input.value, known?.kind)
    return resultOf(await here.change({ name, revision, summary: input.summary, ...encoded }))
  },
}

/** The part of `document` that changes nothing, under a name that can be allowed alone. */
export const readDocument: InnerTool<DocumentInput, DocumentParts> = {
  name: 'document.read',
  helper: 'document.list(), document.read(name)',
  byDefault: hasDocuments,
  schema: objectSchema({ op: { enum: [...READING], default: 'read' }, name: { type: 'string' } }),
  run: document.run,
}

/** Whether eval code has any use for being told of documents. */
function hasDocuments({ collaboration, scripts }: Snapshot): boolean {
  const isOurs = (tool: string): boolean => /^document\b/i.test(tool)
  return Boolean(collaboration) || scripts.some(({ allowedTools }) => allowedTools.some(isOurs))
}

function resultOf(fields: object): ToolOutput {
  return { output: JSON.stringify(fields), metadata: { ...fields } }
}

/** A plugin's bytes mean nothing to a script, so such a document has no `value`. */
function decode(found: AgentDocument | undefined): object | undefined {
  if (!found) return undefined
  const { content, ...info } = found
  if (info.kind === 'text') return { ...info, value: content.toString() }
  return info.kind === 'json' ? { ...info, value: JSON.parse(content.toString()) } : info
}

function encode(
  value: unknown,
  kind: string | undefined,
): Pick<DocumentChange, 'kind' | 'content'> {
  // Code that forgot to return a value must not wipe the document.
  if (value === undefined) throw new ToolError('"change" needs a value')
  return typeof value === 'string' && kind !== 'json'
    ? { kind: 'text', content: Buffer.from(value) }
    : { kind: 'json', content: Buffer.from(JSON.stringify(value)) }
}
