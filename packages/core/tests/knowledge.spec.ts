import assert from 'node:assert/strict'
import { rmSync, symlinkSync, utimesSync } from 'node:fs'
import { join } from 'node:path'
import { loadDirectory } from '@agentdir/directory'
import { type Files, tempFolder, writeFiles } from '../../../tests/support/files'
import { Knowledge } from '../src/features/knowledge/knowledge'
import { passagesOf } from '../src/features/knowledge/passages'
import { search, searchKnowledge } from '../src/features/knowledge/tools'

const FAQ = {
  'knowledge/shop.md':
    '# Shop\n\n## Refunds\n\nWe refund purchases.\n\n## Café\n\nPay with PayPal.',
  'knowledge/公会.md': '# 公会\n## 团本时间\n周五晚上八点开团。\n## 装备\n按DKP竞拍，猫也一样。',
}

async function open(files: Files) {
  const folder = join(tempFolder(), 'helper')
  writeFiles(folder, { 'instructions.md': 'Keep the secret.', ...files })
  const errors = []
  const knowledge = new Knowledge((error) => errors.push(error.message))
  // Words alone, as on a host without an embedding model.
  const finders = { knowledge, meaning: { join: async (byWords) => byWords } }
  const turn = { agent: undefined }
  const context = { turn, signal: new AbortController().signal }
  const reload = async () => {
    turn.agent = (await loadDirectory(folder)).agent
    knowledge.update('helper', turn.agent)
  }
  const find = async (query, limit?) =>
    (await search.run({ query, limit }, context, finders)).metadata.passages
  const texts = async (query) => (await find(query)).map(({ text }) => text)
  await reload()
  return { folder, errors, knowledge, finders, turn, context, reload, find, texts }
}

function split(file, lines) {
  const passages = [...passagesOf(file, lines.join('\n'))]
  return passages.map(({ headings, line, text }) => [headings.join('/'), line, text])
}

describe('knowledge', () => {
  it('splits by heading, but not in code or front matter', () => {
    const code = ['````sh', '# comment', '```', '# still code', '````']
    const lines = ['---', 'tag: x', '---', 'Intro', '# A', '## C# ##', '', ...code]
    assert.deepEqual(split('a.md', [...lines, '## Bare', 'B', '===', 'Last']), [
      ['', 4, 'Intro'],
      ['A/C#', 8, code.join('\n')],
      ['A/Bare', 13, '## Bare'],
      ['B', 16, 'Last'],
    ])
    assert.deepEqual(split('a.txt', ['# A', 'b']), [['', 1, '# A\nb']])
    assert.match(split('a.md', ['---', 'Not a field', '', '---'])[0][2], /Not a field/)
  })

  it('gives each passage of a table its header, and no other', () => {
    const header = '| item | price |\n| --- | --- |\n'
    const rows = Array.from({ length: 200 }, (_, at) => `| item ${at} | 5 |\n`).join('')
    const texts = split('a.xlsx', [header + rows, '# Next', 'Prose']).map(([, , text]) => text)
    assert.equal(texts.pop(), 'Prose')
    assert.ok(texts.length > 2 && texts.every((text) => text.startsWith(header)))
    assert.equal(texts.map((text) => `${text.slice(header.length)}\n`).join(''), rows)
  })

  it('cuts long text at paragraphs, and loses none that has no break', () => {
    const paragraph = 'word '.repeat(120).trim()
    assert.deepEqual(split('a.txt', [paragraph, '', paragraph]), [
      ['', 1, paragraph],
      ['', 3, paragraph],
    ])
    const unbroken = `长${'😀'.repeat(1500)}`
    const pieces = split('a.md', [unbroken]).map(([, , text]) => text)
    assert.equal(pieces.join(''), unbroken)
    assert.ok(pieces.every((piece) => piece.length <= 1000 && piece.isWellFormed()))
  })

  it('answers Chinese, English and mixed questions, from the first moment', async () => {
    const { find } = await open(FAQ)
    const answers = {
      'Is my purchase refunded?': 'Refunds',
      cafe: 'Café',
      几点开团啊: '团本时间',
      猫: '装备',
      ｄｋｐ是什么: '装备',
      能用paypal吗: 'Café',
      'what is the': undefined,
      'constructor __proto__ (*': undefined,
      '': undefined,
    }
    for (const [query, heading] of Object.entries(answers)) {
      assert.equal((await find(query))[0]?.headings.at(-1), heading, query)
    }
    assert.equal((await find('shop')).length, 2)
    assert.equal((await find('shop', 1)).length, 1)
  })

  it('finds traditional Chinese by simplified, and the other way round', async () => {
    const { find } = await open({
      ...FAQ,
      'knowledge/帳號.md': '# 綁定郵箱\n請聯繫管理員。\n# 峯頂祕境\n妳的羣。',
    })
    for (const [query, heading] of [
      ['團本時間', '团本时间'],
      ['绑定邮箱', '綁定郵箱'],
      ['峰顶', '峯頂祕境'],
      ['秘境', '峯頂祕境'],
      ['群', '峯頂祕境'],
    ]) {
      const [{ headings, weak }] = await find(query)
      assert.deepEqual([headings.at(-1), weak], [heading, undefined])
    }
  })

  it('calls a match weak when it has little of the question', async () => {
    const { find, context, finders } = await open({
      'knowledge/a.md': `# 兑换码\n每周发放。\n# 密室\n${'在地下。'.repeat(100)}结尾\n# 修改昵称\n找管理。`,
      'knowledge/b.md': '# Nicknames\nChange yours in the settings.',
    })
    const ask = async (query) => (await searchKnowledge.run({ query }, context, finders)).output
    for (const query of ['密码', '怎么修改登录密码', 'change a forgotten login password']) {
      assert.match(await ask(query), /^Only weak matches[^]*\[1\] .*weak match/, query)
      assert.doesNotMatch(await ask(query), /\(line \d+\)/, query)
    }
    assert.match(
      await ask('兑换码 密'),
      /^\[1\] .*\(line 2\): 兑换码[^]*weak match.*密室\n.{200}…$/,
    )
    assert.match(await ask('密室 在地下'), /结尾/)
    assert.match((await find('兑换码 密'))[1].text, /结尾$/)
    assert.doesNotMatch(await ask('how do I change my nickname?'), /weak/)
  })

  it('finds exactly what is left of a large file that is edited again and again', async () => {
    const book = (edition) =>
      Array.from({ length: 40 }, (_, at) => `# p${at} e${edition}\n${'山高水长'.repeat(240)}`)
    const { folder, reload, find } = await open({ ...FAQ, 'knowledge/z.md': book(1).join('\n') })
    for (const edition of [20, 300]) {
      await find('')
      writeFiles(folder, { 'knowledge/z.md': book(edition).join('\n') })
      await reload()
    }
    const headings = async (query) => (await find(query)).map((found) => found.headings.at(-1))
    assert.deepEqual(await headings('p0 p39'), ['p0 e300', 'p39 e300'])
    assert.deepEqual(await headings('e1 e20 refund'), ['Refunds'])
  })

  it('reads only the start of a long query', async () => {
    const { texts } = await open(FAQ)
    assert.deepEqual(await texts(`refund ${'x '.repeat(1e5)} paypal`), ['We refund purchases.'])
  })

  it('gives passages that can be cited and opened', async () => {
    const { find, context, turn, finders } = await open(FAQ)
    const [file, text] = ['knowledge/shop.md', 'We refund purchases.']
    const address = `agent://helper/${file}`
    assert.deepEqual(await find('refund'), [
      { file, headings: ['Shop', 'Refunds'], line: 5, text, address },
    ])
    const ask = async (query) => (await searchKnowledge.run({ query }, context, finders)).output
    assert.equal(await ask('refund'), `[1] ${address} (line 5): Shop > Refunds\n${text}`)
    assert.match(await ask('zebra'), /^No passage matches/)
    assert.match(searchKnowledge.describe(turn), /cite/)
  })

  it('offers nothing to an agent without documents', async () => {
    const { turn, texts } = await open({ 'knowledge/secret.png': 'secret', 'notes.md': 'secret' })
    assert.equal(searchKnowledge.describe(turn), undefined)
    assert.deepEqual(await texts('secret'), [])
  })

  it('follows edits and removals, and reads no unchanged file again', async () => {
    const { folder, knowledge, reload, texts } = await open(FAQ)
    const save = async (text, time) => {
      writeFiles(folder, { 'knowledge/pet.txt': text })
      utimesSync(join(folder, 'knowledge/pet.txt'), time, time)
      await reload()
      return texts('pet')
    }
    assert.deepEqual(await save('cat', 1000), ['cat'])
    assert.deepEqual(await save('dog', 1000), ['cat'])
    assert.deepEqual(await save('dog', 2000), ['dog'])
    assert.deepEqual(await save('horse', 2000), ['horse'])
    rmSync(join(folder, 'knowledge/pet.txt'))
    await reload()
    assert.deepEqual(await texts('horse'), [])
    assert.deepEqual(await knowledge.search('other', 'refund', 5), [])
    knowledge.update('helper', undefined)
    assert.deepEqual(await texts('refund'), [])
  })

  it('reads any encoding, and reports once what it cannot use', async () => {
    const { errors, reload, texts } = await open({
      'knowledge/wide.txt': Buffer.from('\ufeff你好，世界', 'utf16le'),
      'knowledge/binary.md': Buffer.alloc(64),
      'knowledge/huge.md': 'x'.repeat(2 * 1024 * 1024 + 1),
    })
    await reload()
    assert.deepEqual(await texts('世界'), ['你好，世界'])
    assert.deepEqual(errors, [
      'cannot index helper/knowledge/binary.md: it is not text; save it as UTF-8',
      'cannot index helper/knowledge/huge.md: it is larger than 2 MiB; split it',
    ])
  })

  it('follows no link to a hidden file or out of the folder', async () => {
    const { folder, knowledge, turn, texts } = await open({
      'knowledge/sub/a.md': 'plain',
      '.hidden/a.md': 'private',
    })
    assert.deepEqual(await texts('plain'), ['plain'])
    for (const target of [join(folder, '.hidden'), tempFolder({ 'a.md': 'private' })]) {
      rmSync(join(folder, 'knowledge/sub'), { recursive: true })
      symlinkSync(target, join(folder, 'knowledge/sub'), 'junction')
      knowledge.update('helper', turn.agent)
      assert.deepEqual(await texts('private plain'), [])
    }
  })

  it('lets a waiting search go when it closes', async () => {
    const { knowledge, texts, reload } = await open(FAQ)
    const waiting = texts('refund')
    knowledge.close()
    assert.deepEqual(await waiting, [])
    await reload()
    assert.deepEqual(await texts('refund'), [])
  })
})
