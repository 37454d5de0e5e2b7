import { isRecord, type ModelText, objectsIn } from '@agentdir/kit'
import type { LanguageModelV3FunctionTool as Tool } from '@ai-sdk/provider'
import type { ModelMessage } from '@ai-sdk/provider-utils'
import { parsed } from '../json'
import { passagesOf } from '../messages/passages'

export interface WrittenCall {
  name: string
  input: object
}

/** How each family of models begins a call whose tool is named outside the JSON. */
const HEAD = new RegExp(
  [
    /invoke name="([\w.-]+)"/, // DeepSeek's DSML, MiniMax
    /<function=([\w.-]+)>/, // Qwen Coder, Llama
    /<tool_call>\s*([\w.-]+)/, // GLM
    /call▁begin｜>(?:function<｜tool▁sep｜>)?([\w.-]+)/, // DeepSeek V3
    /(?:call_begin\|>\s*|to=)(?:functions\.)?([\w.-]+)/, // Kimi, gpt-oss
    /\[TOOL_CALLS\]([\w.-]+)/, // Mistral
  ]
    .map(({ source }) => source)
    .join('|'),
  'g',
)
const PARAMETER =
  /<[|｜‖ DSML]{0,12}parameter(?: name="|=)([\w.-]+)"?(?: string="(true|false)")?>|<arg_key>([\w.-]+)<\/arg_key>\s*<arg_value>/
const PARAMETER_END = /<\/(?:[|｜‖ DSML]{0,12}parameter|arg_value)>/
const CALL_END = /<\/(?:[|｜‖ DSML]{0,12}invoke|function|tool_call)>/
/** A call with none of a model's own tags around it. */
const UNTAGGED = /^(?:```|\[?\s*\{)/
const UNTAGGED_END = /(?:```|[}\]])$/

function takesString({ inputSchema }: Tool, key: string): boolean {
  const property = inputSchema.properties?.[key]
  return typeof property === 'object' && [property.type].flat().includes('string')
}

/** Inputs with a tag each. Only DSML says which are strings; for the others the schema tells. */
function taggedInput(body: string, tool: Tool): object | undefined {
  const entries: [string, unknown][] = []
  const pieces = body.split(PARAMETER_END)
  if (PARAMETER.test(pieces.pop() ?? '')) return undefined
  for (const piece of pieces) {
    const tag = PARAMETER.exec(piece)
    if (!tag) return undefined
    const key = tag[1] ?? tag[3] ?? ''
    const text = piece.slice(tag.index + tag[0].length).replace(/^\n|\n$/g, '')
    const value = (tag[2] ? tag[2] === 'true' : takesString(tool, key)) ? text : parsed(text)
    entries.push([key, value === undefined ? text : value])
  }
  return Object.fromEntries(entries)
}

function inputIn(body: string, tool: Tool): unknown {
  const [json] = objectsIn(body)
  if (json && !PARAMETER.test(body)) return parsed(json.source)
  // Without its end, a call may lack inputs that were still to come.
  const end = body.search(CALL_END)
  const tags = body.slice(0, end)
  const isTagged = PARAMETER.test(tags) || /^>?\s*$/.test(tags)
  return end >= 0 && isTagged ? taggedInput(tags, tool) : undefined
}

interface Candidate {
  name?: unknown
  input?: unknown
}

function jsonCall(value: unknown): Candidate {
  if (!isRecord(value)) return {}
  const call = isRecord(value.function) ? value.function : value
  const name = call.name ?? call.tool ?? call.tool_name ?? call.function ?? call.action
  const input = call.arguments ?? call.parameters ?? call.args ?? call.input ?? call.action_input
  return { name, input: parsed(input ?? {}) }
}

function candidatesIn(markup: string, tools: Tool[]): Candidate[] {
  const heads = [...markup.matchAll(HEAD)]
  const objects = [...objectsIn(markup)]
  if ((objects[0]?.index ?? Infinity) < (heads[0]?.index ?? Infinity)) {
    return objects
      .map(({ source }) => parsed(source))
      .flatMap((it) => (isRecord(it) && Array.isArray(it.tool_calls) ? it.tool_calls : [it]))
      .map(jsonCall)
  }
  return heads.map((head, position) => {
    const name = head.slice(1).find(Boolean)
    const tool = tools.find((it) => it.name === name)
    const body = markup.slice(head.index + head[0].length, heads[position + 1]?.index)
    return { name, input: tool && inputIn(body, tool) }
  })
}

/** What is left of a text however it was marked, escaped or spaced. */
function lettersOf(text: string): string {
  return text.replace(/&\w+;|\\[nt]|[^\p{L}\p{N}]/gu, '')
}

/** Whether a member or a tool's result has the same call in its text. */
function isQuoted(markup: string, messages: ModelMessage[]): boolean {
  const [json] = objectsIn(markup)
  const isNamed = json && jsonCall(parsed(json.source)).name
  const call = lettersOf(isNamed ? json.source : (markup.split(CALL_END, 1)[0] ?? ''))
  return messages
    .filter(({ role }) => role === 'user' || role === 'tool')
    .flatMap(passagesOf)
    .some((passage) => typeof passage === 'string' && lettersOf(passage).includes(call))
}

/** A call is not run if it may be an example, as JSON among words, or if it repeats another's text. */
export function isMeantToRun(
  { speech, markup }: Required<ModelText>,
  messages: ModelMessage[],
): boolean {
  if (UNTAGGED.test(markup) && (speech || !UNTAGGED_END.test(markup))) return false
  return !isQuoted(markup, messages)
}

/** The tool calls that a model wrote as text. None unless each is whole and for one of `tools`. */
export function callsIn(markup: string, tools: Tool[]): WrittenCall[] {
  const candidates = candidatesIn(markup, tools)
  const calls = candidates.flatMap(({ name, input }) => {
    const tool = tools.find((it) => it.name === name || `functions.${it.name}` === name)
    return tool && isRecord(input) ? [{ name: tool.name, input }] : []
  })
  return calls.length === candidates.length ? calls : []
}
