import assert from 'node:assert/strict'
import fc from 'fast-check'
import { h } from 'koishi'
import { platformOf } from '../src/chat/platforms'
import { layOut } from '../src/formatting/layout'
import { toPlainText } from '../src/formatting/plain-text'
import { isWithin, parseReply } from '../src/formatting/reply'
import { split } from '../src/formatting/split'

const sizeOf = (text: string) => text.length

describe('host: Markdown as plain text', () => {
  it('takes off the markup', () => {
    const cases = {
      '## A\nb *c* `d*e`': 'A\nb c d*e',
      '**注意：**正文，HP**很低**': '注意：正文，HP很低',
      '- a\n  - **b**\n- [x] c\n\nd': '• a\n  • b\n• ☑ c\n\nd',
      '1. run\n   ```py\n   a*b\n   ```': '1. run\na*b',
      '``` not a language\nb\n```': 'not a language\nb',
      '3. a\n4. b': '3. a\n4. b',
      '> **a**\n> b\n\nc': '> a\n> b\n\nc',
      '[a](https://example.com/?a&b)': 'a (https://example.com/?a&b)',
      '| a | b |\n|---|---|\n| **1** | 2 | 3 |\n\nc': 'a | b\n1 | 2 | 3\n\nc',
      'a\n```\n# **b** &amp;\n  c\n```\nd': 'a\n# **b** &amp;\n  c\nd',
    }
    for (const [markdown, plain] of Object.entries(cases)) {
      assert.equal(toPlainText(markdown), plain)
    }
  })

  it('is what the sandbox gets of a reply, but not an unknown platform', () => {
    const textOn = (name, kind) => String(platformOf(name).layOut([h.text('**a**')], kind, {}))
    assert.equal(textOn('sandbox:x1', 'markdown'), 'a')
    assert.equal(textOn('sandbox:x1', 'verbatim'), '**a**')
    assert.equal(textOn('telegram', 'markdown'), '**a**')
  })

  it('leaves alone what only looks like markup', () => {
    const texts = [
      'a < b && c > d &amp; <div>x</div>',
      '2*3*4 and 2**3**4, snake_case_name, __init__',
      '好的~ 1~5 ~~wrong~~',
      '[1]: https://example.com/a_b_c',
      'C:\\Users\\me www.example.com',
      'C:\\Users\\_a\\*.txt \\\\server\\share',
      '¯\\_(ツ)_/¯',
    ]
    for (const text of texts) assert.equal(toPlainText(text), text)
  })
})

describe('host: splitting', () => {
  it('cuts at paragraphs, then sentences, and never inside a character', () => {
    const rules = { limit: 12, sizeOf }
    assert.deepEqual(split('one two\n\n\nsix. ten', rules), ['one two', 'six. ten'])
    assert.deepEqual(split('一二三四五六。七八，九十一二', rules), [
      '一二三四五六。',
      '七八，九十一二',
    ])
    assert.deepEqual(split('👨‍👩‍👧'.repeat(2), rules), ['👨‍👩‍👧', '👨‍👩‍👧'])
  })

  it('keeps to the limit, balances fences and loses nothing', () => {
    const line = fc.string({ unit: fc.constantFrom('a', '字', '😀', ' ', '。'), size: 'large' })
    const lines = fc.array(line).map((all) => all.join('\n'))
    const block = fc.oneof(
      lines,
      lines.map((code) => `\`\`\`js\n${code}\n\`\`\``),
    )
    const substance = (text: string) => text.replace(/```(js)?|\s/g, '')
    const holds = (blocks: string[]) => {
      const text = blocks.join('\n')
      const parts = split(text, { limit: 100, sizeOf, fences: true })
      for (const part of parts) {
        assert.ok(part.trim() && part.length <= 100 && part.isWellFormed())
        assert.equal(part.split('```').length % 2, 1)
      }
      assert.equal(substance(parts.join('')), substance(text))
    }
    fc.assert(fc.property(fc.array(block, { maxLength: 4 }), holds), { seed: 1, numRuns: 100 })
  })

  it('carries elements through formatting, and takes no text for one', () => {
    const content = [h.text('**a '), h.at('1'), h.text('** \u{100000}')]
    const [message] = layOut(content, { limit: 100, stripsMarkdown: true })
    assert.equal(message.join(''), 'a <at id="1"/> \u{100000}')
  })
})

describe('host: what may be sent', () => {
  it('lets the model mention everyone and link images only as allowed', () => {
    const imageSources = ['https://example.com/cards', 'file:///stickers/']
    const reply = '<at type="all"/>![a](https://example.com/cards/1.png)'
    const types = (allowed) => parseReply(reply, allowed).map(({ type }) => type)
    assert.deepEqual(types({ mentionEveryone: false, imageSources: [] }), ['text'])
    assert.equal(types({ mentionEveryone: true, imageSources }).join(), 'text,at,text,img,text')

    assert.ok(isWithin(imageSources, 'file:///stickers/a.png'))
    const outside = ['file:///stickers/../a.png', 'https://example.com/cards2/1.png', 'a.png']
    for (const src of outside) assert.ok(!isWithin(imageSources, src))
  })
})
