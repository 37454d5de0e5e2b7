import assert from 'node:assert/strict'
import {
  createRedactor,
  estimateTokens,
  excerptOf,
  holdsKey,
  markLines,
  oneLine,
  readBaseURL,
  readSpeech,
  Secrets,
} from '@agentdir/kit'
import fc from 'fast-check'
import { h } from 'koishi'
import { Config } from 'koishi-plugin-agentdir-host'
import { cutsOf } from '../../packages/core/src/features/bubbles/cuts'
import { textOf } from '../../packages/core/src/features/http/exchange'
import { passagesOf } from '../../packages/core/src/features/knowledge/passages'
import { isLong } from '../../packages/core/src/features/long-replies/answer'
import { toOutput } from '../../packages/core/src/features/mcp/result'
import { resolveWhen } from '../../packages/core/src/features/reminders/when'
import { readMarks } from '../../packages/core/src/features/stickers/marks'
import { linksIn } from '../../packages/core/src/features/web/links'
import { splitName } from '../../packages/core/src/kernel/chat/typing'
import { parseMarkup } from '../../packages/core/src/kernel/koishi/markup'
import { ToolError } from '../../packages/core/src/kernel/util/tool-errors'
import { markdownOf, partsOf } from '../../packages/core/src/yesimbot/markup'
import { parseAclLeniently } from '../../packages/directory/src/acl/parser'
import { ProblemError } from '../../packages/directory/src/diagnostics'
import { parseDuration } from '../../packages/directory/src/duration'
import { parseMarkdown } from '../../packages/directory/src/front-matter'
import { importAgent, ImportError } from '../../packages/directory/src/import'
import { platformOf } from '../../packages/host/src/chat/platforms'
import { elementsOf } from '../../packages/host/src/chat/platforms/discord-message'
import { readJsonCard, readXmlCard } from '../../packages/host/src/chat/platforms/onebot/cards'
import { renderElements } from '../../packages/host/src/chat/transcript'
import { parseReply } from '../../packages/host/src/formatting/reply'
import { phrasesOf } from '../../packages/host/src/messages/passages'
import { diagnose, failureIn } from '../../packages/host/src/models/failure'
import { separateThoughts } from '../../packages/host/src/models/reasoning'
import { callsIn } from '../../packages/host/src/models/written-calls'

const SMALL = 2000
/** Ten times the text should be ten times the work. A quadratic reader does a hundred times. */
const MAX_GROWTH = 30
/** Covers a garbage collection, and the time after which the Markdown parser is given up. */
const SLACK_MS = 60

const COMMON = [' ', '\n', 'a', '1', '中', '.', '"', '\\']
const MARKUP = ['<', '>', '/', '</a>', '<a>', '<a ', '<!--', '-->', '=', "'", '&#', 'no-', '&lt;']
const MARKDOWN = ['[', '](', ')', '![', '*', '_', '`', '```', '~', '> ', '- ', '|', '#', '。', '@']
const CALLS = [
  '{"',
  '}',
  '"name":',
  '<tool_call>',
  '<function=a>',
  '<parameter=',
  '<|',
  '|>',
  '```',
]

const { chat } = Config({})
const onPlatform = (platform: string, kind: 'markdown' | 'verbatim') => (text: string) =>
  platformOf(platform).layOut(kind === 'markdown' ? parseReply(text, chat) : [h.text(text)], kind, {
    config: chat,
    bot: { config: {} },
    scope: { platform },
  } as never)
const REPLY = [...MARKDOWN, '<at ', '<message/>', 'id="']

const YAML = ['a: ', '- ', '[', '{', "'", '#', '&a ', '*a', '|', '：', '\t']
const MACROS = ['{{', '}}', '{', '}', '{{user}}', '{{//', '<USER>', '<START>', '<', '::']

type Read = (text: string) => unknown
export type Reader = [read: Read, pieces: string[]]

/** A reader may refuse a text, but only with its own kind of error. */
const refusingWith = (refusal: new (...args: never[]) => Error, read: Read) => (text: string) => {
  try {
    read(text)
  } catch (error) {
    if (!(error instanceof refusal)) throw error
  }
}
const importing = (toFile: (text: string) => object) =>
  refusingWith(ImportError, (text) =>
    importAgent(Buffer.from(JSON.stringify(toFile(text))), 'a.json'),
  )

/** What reads other people's text, each with the pieces that mean something to it. */
export const READERS: Record<string, Reader> = {
  links: [(text) => linksIn(text, 50), ['http://', 'a.bc', '/', '(', ')', '-', '=', '，']],
  "Koishi's markup": [parseMarkup, MARKUP],
  "a model's speech": [
    (text) => readSpeech(text, ['a']),
    [...CALLS, '[message a="', '[From the system:', '[silent]', '</s>', '~~~', '`', '[', ']'],
  ],
  'calls written as text': [(text) => callsIn(text, [{ name: 'a' }] as never), CALLS],
  "a model's thoughts": [
    (text) => separateThoughts([{ type: 'text', text }]),
    ['<think>', '</think>', '<', '`'],
  ],
  bubbles: [cutsOf, [...REPLY, '，', '“', '(', '$$', 'http://', '😀', '. A']],
  'the marks of stickers': [readMarks, ['[', ']', '[sticker:', '<sticker ', '>', '`', '```']],
  'a reply on OneBot': [onPlatform('onebot', 'markdown'), REPLY],
  'a reply on official QQ': [onPlatform('qq', 'markdown'), REPLY],
  'a reply on Discord': [onPlatform('discord', 'markdown'), REPLY],
  'a post on Discord': [onPlatform('discord', 'verbatim'), [...MARKDOWN, 'http://']],
  "a member's text on Discord": [
    (content) => elementsOf({ content }, { roles: [], channels: [] } as never),
    ['<', '<@', '<:', '<t:', ':', '>', '`', '``', '```'],
  ],
  'an XML card': [readXmlCard, [...MARKUP, '<title>', '<![CDATA[', 'url="', '<summary']],
  'a JSON card': [readJsonCard, ['{"', '}', '[', '"meta":']],
  'a search in a file': [(text) => excerptOf(text, { find: 'a 中 |' }), ['|', '\n#', '\n\n|']],
  'the transcript': [(text) => markLines(renderElements([h.text(text)])), [...MARKUP, '[', '\r']],
  'the phrases of a refused message': [phrasesOf, ['[message ', 'a="', ']', '> ']],
  'a long answer': [
    (text) => [isLong(text), partsOf(markdownOf(text))],
    [...MARKUP, '<at ', '<inner_thought', '</inner_thought', '<text>'],
  ],
  'a typed command': [(text) => [splitName(text), oneLine(text)], [':', '：', 'ａ', '\u3000']],
  "a reminder's time": [
    refusingWith(ToolError, (text) => resolveWhen(text, 'once', { timezone: 'UTC', now: 0 })),
    [':', '-', ' at ', 't', 'm', '后', '周'],
  ],
  "a provider's error": [
    (text) => diagnose(failureIn(text), 'model'),
    ['model ', 'context ', 'max_', 'tokens', 'not ', 'image ', 'tool', '<', '<html>'],
  ],
  'secrets in a text': [
    (text) => [createRedactor(['a secret value'])(text), holdsKey(text)],
    ['key', 'token', '=', ':', '-', '_', 'sk-', 'eyJ', '://', '@', 'Bearer ', '-----BEGIN '],
  ],
  "an MCP server's result": [
    (text) => {
      const result = { content: [{ type: 'text' as const, text }], structuredContent: { text } }
      return toOutput(result, true, new Secrets(['a secret value']))
    },
    ['{"', '}', '[', ']', '"a":', ',', 'a secret '],
  ],
  'an HTTP body': [
    (text) => textOf({ status: 200, headers: {}, body: Buffer.from(text) }),
    ['<', '<meta ', 'charset=', 'encoding="', 'gbk', '\ufeff'],
  ],
  'a count of tokens': [estimateTokens, []],
  'a knowledge file': [
    (text) => [...passagesOf('a.md', text)],
    [...MARKDOWN, '---\n', '<!--', '=', '~~~', '|\n', '|-\n'],
  ],
  'agent.acl': [
    parseAclLeniently,
    ['a = ', 'a {', '}', '[', ']', ',', '#', '/*', '<<A\n', 'env(', '${', '“', '＝', '-'],
  ],
  'front matter': [
    refusingWith(ProblemError, (text) => parseMarkdown(`---\nname: ${text}\n---\n`)),
    [...YAML, '---\n'],
  ],
  "a skill's text": [
    refusingWith(ProblemError, parseMarkdown),
    ['---\n', '-', '```', '<!--', 'a: '],
  ],
  'a character card': [
    importing((text) => ({ name: 'a', description: text, first_mes: text, mes_example: text })),
    MACROS,
  ],
  'a ChatLuna preset': [
    importing((content) => ({ keywords: ['a'], prompts: [{ role: 'system', content }] })),
    [...MACROS, '{name}', '{if ', '('],
  ],
  "a ChatLuna preset's frame": [
    importing((format_user_prompt) => ({ keywords: ['a'], format_user_prompt })),
    ['{prompt}', '{sender}', '. ', '，', '{'],
  ],
  "a lorebook's key": [
    importing((key) => ({
      first_mes: 'a',
      character_book: { entries: [{ keys: [`/${key}/`], content: 'a' }] },
    })),
    ['/', '|', '(', '\\b'],
  ],
  'a duration': [parseDuration, ['m', 'h']],
  "a provider's address": [readBaseURL, ['/', ':', '/v1', '/models', '、']],
}

function cpuMs(work: () => unknown) {
  const before = process.cpuUsage()
  work()
  const { user, system } = process.cpuUsage(before)
  return (user + system) / 1000
}

/** Tries each piece alone, and then `numRuns` mixtures. It compares processor time, not the clock's. */
export function assertLinear([read, own]: Reader, parameters: { seed?: number; numRuns: number }) {
  const pieces = [...own, ...COMMON]
  const mix = (minLength: number) =>
    fc.array(fc.constantFrom(...pieces), { minLength, maxLength: 3 }).map((it) => it.join(''))

  const property = fc.property(mix(0), mix(1), mix(0), (start, repeated, end) => {
    const cost = (size: number) =>
      cpuMs(() => read(start + repeated.repeat(size / repeated.length) + end))
    const grewTooMuch = () => {
      const large = cost(SMALL * 10)
      return large > SLACK_MS && large > cost(SMALL) * MAX_GROWTH + SLACK_MS
    }
    // Compiling and collecting can make one try slow, but not three.
    assert.ok(!(grewTooMuch() && grewTooMuch() && grewTooMuch()), 'the work grew too fast')
  })
  const examples = pieces.map((piece): [string, string, string] => ['x', piece, 'x'])
  const numRuns = parameters.numRuns + examples.length
  fc.assert(property, { ...parameters, numRuns, examples, endOnFailure: true })
}

/** Koishi's own parser is the measure of ours. */
export function assertParsesAsKoishi(parameters: { seed?: number; numRuns: number }) {
  const pieces = [...MARKUP, ...COMMON, '<b/>', '</b>', '<b>', 'a="x y"', '!', '\t', '&#10;', '</>']
  const sources = fc.array(fc.constantFrom(...pieces), { maxLength: 30, size: 'max' })
  const property = fc.property(sources, (parts) => {
    const source = parts.join('')
    const ours = parseMarkup(source)
    let theirs: h[]
    try {
      theirs = h.parse(source)
    } catch {
      // It throws at a `</>` that closes nothing, which ours passes over.
      return assert.match(source, /<\/(?![^!\s>/])/)
    }
    assert.deepEqual(ours, theirs)
  })
  fc.assert(property, parameters)
}
