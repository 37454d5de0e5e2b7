import { createContext, Script } from 'node:vm'
import { Marked, type MarkedToken, type Token, type Tokens } from 'marked'

const RULE = '──────'
const CJK = /[\p{Script=Han}\u3000-\u30ff\uff00-\uffef]/u
const BOLD = /^\*\*(?=\S)([^*`\n]+)(?<=\S)\*\*/
const LANGUAGE = /^[\w+#.-]*$/
/** What an operator follows, as in `2*3*4`. */
const OPERAND_END = /[a-z\d)\]]$/i
/** Of processor time, for all the texts of a reply. An ordinary one takes a millisecond or two. */
const BUDGET_MS = 40
/** Has the parser compile its patterns, and leaves none of them halfway through a text. */
const SAMPLE =
  '# a\n\n> *b* __c__ ~~d~~ `e` \\* [f](g) <h@i.j> www.k.l\n\n1. m\n- n\n\n|o|\n|-|\n\n```\np\n```'

/** CommonMark finds no bold in `**注意：**正文`, which models write all the time. */
const cjkBold = {
  name: 'cjkBold',
  level: 'inline',
  tokenizer(source: string): Tokens.Generic | undefined {
    const [raw, text = ''] = BOLD.exec(source) ?? []
    if (!raw || !CJK.test(text)) return undefined
    return { type: 'strong', raw, text, tokens: inlineTokens(text) }
  },
} as const

const none = (): undefined => undefined

/** HTML and link definitions stay ordinary text, since a chat would otherwise lose them. */
const parser = new Marked({
  extensions: [cjkBold],
  tokenizer: { html: none, tag: none, def: none },
})

function inlineTokens(text: string): Token[] {
  return new parser.Lexer(parser.defaults).inlineTokens(text)
}

function renderEmphasis({ raw, text, tokens }: Tokens.Em | Tokens.Strong, before: string): string {
  const isArithmetic = OPERAND_END.test(before) && !CJK.test(text)
  const isIdentifier = /^__\w+__$/.test(raw)
  return isArithmetic || isIdentifier ? raw : render(tokens)
}

function renderLink(label: string, href: string): string {
  return !label || label === href ? href : `${label} (${href})`
}

/** Code is not indented with its item, so that it can be copied. */
function renderItemBlock(token: Token): string {
  const text = render([token]).trimEnd()
  return token.type === 'code' ? text : text.replace(/^(?=.)/gm, '  ')
}

function renderList({ items, ordered, start, loose }: Tokens.List): string {
  const lines = items.map(({ raw, tokens, task, checked }, index) => {
    const marker = ordered ? `${parseInt(raw) || Number(start) + index}.` : '•'
    const box = checked ? '☑ ' : '☐ '
    const blocks = tokens.filter(({ type }) => type !== 'space').map(renderItemBlock)
    return `${marker} ${task ? box : ''}${blocks.join('\n').trimStart()}`
  })
  return lines.join(loose ? '\n\n' : '\n')
}

/** From the source lines, because the parser drops the cells that a row has too many. */
function renderTable({ raw }: Tokens.Table): string {
  const rows = raw.trim().split('\n').toSpliced(1, 1)
  return rows
    .map((row) =>
      render(
        inlineTokens(
          row
            .trim()
            .replace(/^\||\|$/g, '')
            .trim(),
        ),
      ),
    )
    .join('\n')
}

/** The line breaks that a block's source ends with. */
function gapAfter({ raw }: Token): string {
  return raw.slice(raw.trimEnd().length).replace(/[^\n]/g, '')
}

function renderCode(token: Tokens.Code): string {
  const { raw, text, lang = '', codeBlockStyle } = token
  if (codeBlockStyle === 'indented') return raw
  const caption = LANGUAGE.test(lang) ? '' : `${lang}\n`
  return caption + text + gapAfter(token)
}

function renderToken(token: MarkedToken, before: string): string {
  switch (token.type) {
    case 'heading':
    case 'paragraph':
      return render(token.tokens) + gapAfter(token)
    case 'blockquote':
      return render(token.tokens).trimEnd().replace(/^/gm, '> ') + gapAfter(token)
    case 'list':
      return renderList(token) + gapAfter(token)
    case 'table':
      return renderTable(token) + gapAfter(token)
    case 'hr':
      return RULE + gapAfter(token)
    case 'code':
      return renderCode(token)
    case 'em':
    case 'strong':
      return renderEmphasis(token, before)
    case 'link':
      return token.raw.startsWith('[') ? renderLink(render(token.tokens), token.href) : token.text
    case 'image':
      return renderLink(token.text, token.href)
    case 'text':
      return token.tokens ? render(token.tokens) : token.raw
    case 'codespan':
      return token.text
    case 'escape':
      // In a chat, a backslash is more often part of a path or a face than an escape.
      return token.raw
    case 'br':
      return '\n'
    default:
      // Struck-out text keeps its tildes, without which it would say the opposite.
      return token.raw
  }
}

function render(tokens: Token[]): string {
  const rendered: string[] = []
  for (const token of tokens) {
    rendered.push(renderToken(token as MarkedToken, rendered.at(-1)?.slice(-1) ?? ''))
  }
  return rendered.join('')
}

/** Markdown as text that reads well without a renderer. Code keeps every character. */
export function toPlainText(markdown: string): string {
  return render(parser.lexer(markdown))
}

const CALL = new Script('work()')
let watched: { work?: () => unknown } | undefined

/** Node can interrupt a script, even inside a regular expression, and whatever the script calls. */
function withinBudget<T>(work: () => T): T | undefined {
  if (!watched) toPlainText(SAMPLE)
  watched ??= createContext({})
  watched.work = work
  const before = process.cpuUsage()
  // The timeout goes by the clock, and on a busy machine most of that time is other programs'.
  for (let timeout = BUDGET_MS; ; timeout *= 2) {
    try {
      return CALL.runInContext(watched, { timeout })
    } catch (error) {
      const isTooDeep = error instanceof RangeError
      if (!isTooDeep && Object(error).code !== 'ERR_SCRIPT_EXECUTION_TIMEOUT') throw error
      const { user, system } = process.cpuUsage(before)
      toPlainText(SAMPLE)
      if (isTooDeep || (user + system) / 1000 > BUDGET_MS * 0.75) return undefined
    }
  }
}

/**
 * The same for a reply's texts. The parser takes seconds over many kinds of repetition, such as
 * `[a](` a thousand times. Such a reply stays as it was written.
 */
export function toPlainTexts(markdowns: string[]): string[] {
  return withinBudget(() => markdowns.map(toPlainText)) ?? markdowns
}
