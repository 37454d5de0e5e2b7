import assert from 'node:assert/strict'
import { loadDirectory } from '@agentdir/directory'
import { estimateTokens } from '@agentdir/kit'
import { testDirectory } from 'koishi-plugin-agentdir'
import { tempFolder, writeFiles } from '../../../tests/support/files'
import { PNG } from '../../../tests/support/suite'
import { bubbleOf, cutsOf } from '../src/features/bubbles/cuts'
import { readMarks } from '../src/features/stickers/marks'
import { describeStickers } from '../src/features/stickers/pick'

const picture = Buffer.from(PNG, 'base64')

function agentWith(files: object) {
  const folder = tempFolder()
  writeFiles(folder, { 'instructions.md': 'Be kind.', ...files })
  return folder
}

describe('bubbles', () => {
  it('end with sentences, and never inside code, links, tables, quotations or numbers', () => {
    const cases = [
      ['', ['好耶！😀', '走吧。', '一共3.5元，也就是1，000分。']],
      ['', ['他说“走吧。快点！”就走了。', '<at id="1"/>\n你呢']],
      [' ', ['Dr. Lee paid $3.50 for it.', 'See https://a.example/x?y=1.', 'Really?']],
      [' ', ['Oh. Try [a. B](https://a.example) or `a. B` instead.']],
      ['\n', ['看这个：', '```js\na(). B\n\nb()\n```', '| a | b |\n|--|--|\n| 1。 | 2 |', '完了']],
      ['\n', ['1. 先这样。再那样\n2. 然后', '完了']],
      ['<message/>', ['a', 'b']],
    ] as const
    for (const [between, bubbles] of cases) {
      const text = bubbles.join(between)
      const cuts = cutsOf(text)
      assert.deepEqual(
        cuts.map((cut, index) => bubbleOf(text, cuts[index - 1] ?? 0, cut)),
        bubbles,
      )
    }
  })
})

describe('stickers', () => {
  it('are asked for in any of the ways that models write, but not in code', () => {
    for (const mark of [
      '[Sticker:哭]',
      '【表情：哭】',
      '[[sticker: "哭"]]',
      '[sticker: 哭',
      '<sticker name="哭"/>',
      '<sticker>哭</sticker>',
    ]) {
      assert.deepEqual(readMarks(`唉 ${mark}`), { words: '唉', sticker: '哭' })
    }
    assert.deepEqual(readMarks('`[sticker: 哭]`'), { words: '`[sticker: 哭]`' })
  })

  it('cost about as much for 500 as for 5', () => {
    const moods = ['开心', '生气', '委屈', '疑惑', '晚安']
    const costOf = (length: number) => {
      const nameOf = (index: number) => moods[index % 5] + String.fromCodePoint(0x732b + index)
      return estimateTokens(
        describeStickers(Array.from({ length }, (_, index) => ({ name: nameOf(index), path: '' }))),
      )
    }
    assert.ok(costOf(500) < 100 && costOf(500) - costOf(5) < 50)
  })

  it('that cannot be used are named, and cost only themselves', async () => {
    const { agent, diagnostics } = await loadDirectory(
      agentWith({
        'stickers/cats/Cry.PNG': picture,
        'stickers/huge.png': Buffer.concat([picture, Buffer.alloc(2 ** 21)]),
        'stickers/page.gif': '<html>',
        'stickers/Thumbs.db': 'x',
        'stickers/descriptions.txt': '\ufeffcry.png：难过\r\ncyr: sad\r\nno colon\r\n',
      }),
    )
    assert.deepEqual(agent.stickers, [
      { name: 'Cry', path: 'stickers/cats/Cry.PNG', description: '难过' },
    ])
    assert.deepEqual(
      diagnostics.map(({ code, line, file }) => [code, line ?? file]),
      [
        ['sticker.unknown', 2],
        ['sticker.bad-line', 3],
        ['sticker.too-large', 'stickers/huge.png'],
        ['sticker.not-picture', 'stickers/page.gif'],
      ],
    )
  })

  it('can be expected by a folder test', async () => {
    const step = (say: string) => ({
      say: '@bot hi',
      model: [{ say }],
      expect: { sticker: '开心' },
    })
    const test = { steps: [step('好 [sticker: 开心]'), step('不 [sticker: 生气]')] }
    const folder = agentWith({
      'stickers/开心.png': picture,
      'tests/a.yaml': JSON.stringify(test, null, 1),
    })
    const [{ failure }] = (await testDirectory(folder)).tests[0].runs
    assert.equal(failure.message, '"sticker" is not met.')
    assert.match(failure.actual, /has no sticker for "生气"/)
  })
})
