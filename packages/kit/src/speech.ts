// Tells what a model says from the protocol text that it wrote by mistake. A member can have a model
// write anything, so every pattern here takes linear time.

/** What a model writes instead of nothing, which many cannot. */
export const SILENCE = '[silent]'

export interface ModelText {
  /** What may go to a chat, or `SILENCE`. */
  speech: string
  /** From the first tool call that was written as text to the end. */
  markup?: string
}

function anyOf(flags: string, ...patterns: RegExp[]): RegExp {
  return new RegExp(patterns.map(({ source }) => source).join('|'), flags)
}

const CODE = /(`{3,6})[^]*?\1|^~~~[^]*?^~~~|`[^`\n]+`/gm
const LAST_FENCE = /```\w*\n((?:(?!```)[^])*)```$/

const CALL = anyOf(
  '',
  // DeepSeek, since V3.2 and before; Kimi; Llama; Gemma.
  /<\/?[|｜‖ ]{1,4}DSML[|｜‖ ]/,
  /<[|｜](?:tool[▁_](?:calls?|sep)|python_tag|python_start)/,
  // Hermes, Qwen, GLM and MiniMax. With no call behind it, the tag is only spoken of.
  /<(?:\w{1,12}:)?(?:tool_(?:calls?|use|code|response)|function_calls?)>\s*(?:[{[<`]|$|[\w.-]+(?:[\n<({]|$))/,
  /<function=[\w.-]+>|<invoke name="/,
  // gpt-oss and Mistral.
  /(?:<\|channel\|>)?(?:assistant)?(?:commentary|analysis)? ?(?<![\w?&])to=functions\./,
  /\[TOOL_CALLS\]/,
  // As the host shows a call to the model that writes a summary.
  /\[call of [\w.-]+: \{/,
)
/** Llama and Gemini also write a call as Python. */
const PYTHON_CALL = /^(?:\[|(?:print\()?default_api[.:])([\w-]+)[({]/gm
const JSON_NAME = /"(?:name|tool|tool_name|function|action)"\s*:\s*"(?:functions\.)?([\w.-]+)"/g
const JSON_INPUT = /"(?:arguments|parameters|args|input|action_input)"\s*:/

/** gpt-oss thinks in one channel and speaks in another. Some servers drop the tokens around them. */
const OTHER_CHANNELS = anyOf(
  'g',
  /^[^]*<\|channel\|>final<\|message\|>/,
  /^analysis[^]*assistantfinal/,
  /<\|channel\|>analysis<\|message\|>[^]*?(?:<\|end\|>|$)/,
)
/** What follows the end of its turn is the model playing the other side. */
const AFTER_THE_END =
  /(?<!^)<(?:[|｜](?:im_end|eot_id|endoftext|end▁of▁sentence|user|observation)[|｜]|end_of_turn)>[\n<][^]*/gi
const TOKEN = anyOf(
  'g',
  /<\|(?:im_start|start|start_header_id)\|>assistant|<\|channel\|>\w+/,
  /<[|｜][\w▁]{3,40}[|｜]>|<(?:start_of_turn>model|end_of_turn>|eos>)/,
  /<\/s>$(?<!<s>[^]*)|<\/tool_calls?>$/,
)

/** What the host and core write around the conversation. */
const ECHO = anyOf(
  'gm',
  // A header of the transcript, with the lines that it heads.
  /^\[(?:(?:message|event)(?= \w+=")|already sent by you|summary of the earlier conversation|assistant(?=\]$))(?:"(?:[^"\\\n]|\\.)*"|[^"\]\n])*\] ?(?:\n>.*)*/,
  // A note, with the data that it announces.
  /\[From the system:(?:[^[\]\n]|\[[^[\]\n]*\])*\]?(?:\n\[?\{".*)?/,
  /^(?:\[\{"about":(?:"channel"|\{"id")|\{"openRequests":).*/,
  /\[(?:earlier messages are left out|answer what you have not yet answered)\]/,
  /\[left out: the content filter refused it\]|^\[What tools gave you earlier: .*/,
  /\[(?:An image(?:, described:|, shown below| that you cannot|\. To look)|There is an image here,|This result was removed to)[^\]\n]*\]?/,
)
const SILENCE_MARK = /\[silent\](?!\()/gi
const ONLY_SILENCE = /^[\s`*_"'.。]*(?:\[silent\][\s`*_"'.。]*)+$/i

/** The text with its code blanked out, so that nothing is found there and all positions hold. */
function prose(text: string): string {
  return text.replace(CODE, (code) => '\0'.repeat(code.length))
}

function without(text: string, pattern: RegExp): string {
  let kept = ''
  let position = 0
  for (const { index, 0: found } of prose(text).matchAll(pattern)) {
    kept += text.slice(position, index)
    position = index + found.length
  }
  return (kept + text.slice(position)).trim()
}

/** The outermost stretches that look like JSON objects. The last may lack its end. */
export function* objectsIn(text: string): Generator<{ index: number; source: string }> {
  const opening = /\{\s*["}]/g
  for (let found; (found = opening.exec(text));) {
    const { index } = found
    let end = index + 1
    for (let depth = 1, isQuoted = false; depth > 0 && end < text.length; end++) {
      const character = text[end]
      if (character === '"') isQuoted = !isQuoted
      else if (isQuoted) end += character === '\\' ? 1 : 0
      else if (character === '{') depth++
      else if (character === '}') depth--
    }
    yield { index, source: text.slice(index, end) }
    opening.lastIndex = end
  }
}

function startOfJsonCall(text: string, tools: string[]): number {
  for (const { index, source } of objectsIn(text)) {
    const names = [...source.matchAll(JSON_NAME)].map(([, name = '']) => name)
    if (!JSON_INPUT.test(source) || !names.some((name) => tools.includes(name))) continue
    const before = text.slice(0, index).trimEnd()
    return before.endsWith('[') ? before.length - 1 : index
  }
  return -1
}

function startOfPythonCall(text: string, tools: string[]): number {
  return [...text.matchAll(PYTHON_CALL)].find(([, name = '']) => tools.includes(name))?.index ?? -1
}

/** A block of code is a call only if it calls a real tool, and no explanation follows it. */
function startOfFencedCall(text: string, tools: string[]): number {
  const fence = LAST_FENCE.exec(text)
  const code = fence?.[1]?.trim()
  if (!fence || !code) return -1
  const isMarkup =
    fence.index === 0 && code.search(CALL) === 0 && tools.some((name) => code.includes(name))
  const isCall = startOfJsonCall(code, tools) === 0 || startOfPythonCall(code, tools) === 0
  return isMarkup || isCall ? fence.index : -1
}

/** Takes a model's text apart. `tools` are the names of those that it was offered. */
export function readSpeech(written: string, tools: string[]): ModelText {
  const text = without(written.trim(), OTHER_CHANNELS)
  const open = prose(text)
  const starts = [
    open.search(CALL),
    startOfJsonCall(open, tools),
    startOfPythonCall(open, tools),
    startOfFencedCall(text, tools),
  ]
  const start = Math.min(text.length, ...starts.filter((index) => index >= 0))
  const markup = text.slice(start) || undefined

  const said = [AFTER_THE_END, TOKEN, ECHO].reduce(without, text.slice(0, start))
  return { speech: ONLY_SILENCE.test(said) ? SILENCE : without(said, SILENCE_MARK), markup }
}

const MAX_STAND_IN_CHARS = 200
/** Nobody says just this to a group. */
const NO_REPLY = anyOf(
  '',
  /^(?:silent|no (?:reply|response|answer|output)(?: (?:is )?(?:needed|required|necessary))?)$/,
  /^(?:不|无需|無需|无须|不予|不作|不做|暂不|无|無)(?:回复|回覆|回应|回應)$/,
)
/** These could be real words, unless they are set off as a stage direction. */
const DIRECTION = anyOf(
  '',
  /^(?:i(?:'ll| will)? )?(?:(?:stay|remain|keep)(?:s|ing)? (?:silent|quiet)|say(?:s|ing)? nothing)$/,
  /^(?:silence|no (?:comment|message)|nothing to (?:add|say)|(?:does not|doesn't) (?:reply|respond)|empty(?: response)?|skip)$/,
  /^(?:保持|继续|选择)?(?:沉默|静默|靜默|安静|安靜)(?:中|不语)?$/,
  /^(?:不|没有|不需要|无需)(?:回复|回应|说话|說話|发言|發言|插话|作答)$/,
)
const SET_OFF = /^(?:[([【〔<*]|_[^_])[^]*[)\]】〕>*_]$/
const ASIDE = /\([^()]*\)/g
const DECORATION = /[\s()[\]【】〔〕<>*_`"“”「」.。!…/]+/g

/**
 * Whether a model that was free to say nothing wrote this to mean just that. To a question, the same
 * words could be the answer.
 */
export function standsForSilence(written: string): boolean {
  if (written.length > MAX_STAND_IN_CHARS) return false
  const text = written
    .normalize('NFKC')
    .toLowerCase()
    .trim()
    .replace(/[.。]$/, '')
  if (ONLY_SILENCE.test(text.replace(ASIDE, ''))) return true
  const words = text.replace(DECORATION, ' ').trim()
  if (!SET_OFF.test(text)) return NO_REPLY.test(words)
  // A reason may follow, as in "(no reply, this is not for me)".
  const isOneAside = !/[)\]】〕>*_]\s*[^\s)\]】〕>*_]/.test(text.replaceAll('_', ' '))
  const [first = ''] = isOneAside ? words.split(/ ?[,:;—]| - /) : [words]
  return NO_REPLY.test(first) || DIRECTION.test(first)
}
