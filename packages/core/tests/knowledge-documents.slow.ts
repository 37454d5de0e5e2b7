import assert from 'node:assert/strict'
import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { deflateSync } from 'node:zlib'
import { inspectDirectory } from 'koishi-plugin-agentdir'
import { startSuite } from '../../../tests/support/suite'
import { afterTest, takeCleanup } from '../../../tests/support/cleanup'
import { links, office, OLD_OFFICE, sample } from '../../../tests/support/documents'
import { tempFolder } from '../../../tests/support/files'
import { until } from '../../../tests/support/wait'

const WORD = 'http://schemas.openxmlformats.org/wordprocessingml/2006/main'
const words = (text: string, style = '') =>
  `<w:p><w:pPr><w:pStyle w:val="${style}"/></w:pPr><w:r><w:t>${text}</w:t></w:r></w:p>`
const row = (...cells: string[]) =>
  `<w:tr>${cells.map((text) => `<w:tc>${words(text)}</w:tc>`).join('')}</w:tr>`
const docx = (body: string) =>
  office({
    'word/document.xml': `<w:document xmlns:w="${WORD}"><w:body>${body}</w:body></w:document>`,
  })
const shape = (role: string, text: string) => `<sp><ph type="${role}"/><p><t>${text}</t></p></sp>`

/** Half a megabyte, which unpacks to a page of 512 MiB. */
function pdfBomb() {
  const stream = deflateSync(Buffer.alloc(512 * 1024 * 1024, ' '), { level: 1 })
  const objects =
    '%PDF-1.4\n1 0 obj<</Type/Catalog/Pages 2 0 R>>endobj\n' +
    '2 0 obj<</Type/Pages/Kids[3 0 R]/Count 1>>endobj\n' +
    '3 0 obj<</Type/Page/Parent 2 0 R/MediaBox[0 0 9 9]/Contents 4 0 R>>endobj\n' +
    `4 0 obj<</Filter/FlateDecode/Length ${stream.length}>>stream\n`
  const end = '\nendstream endobj\ntrailer<</Root 1 0 R>>\n%%EOF'
  return Buffer.concat([Buffer.from(objects), stream, Buffer.from(end)])
}

const READ: Record<string, [content: string | Uint8Array, markdown: string]> = {
  'rules.pdf': [
    sample('rules.pdf'),
    '# Page 1\n\n## 服务器规则\n\n禁止在主城使用炸药，违者封禁七天。\n\n# Page 3\n\n' +
      '| 物品 | 价格 | 备注 |\n| --- | --- | --- |\n| 钻石 |  | 缺货 |\n| 铁锭 | 5 | 限购 |',
  ],
  'prices.xlsx': [
    sample('prices.xlsx'),
    '# Sheet: 价格\n\nShop\n\n| Kind | Since | Price | Drop | Total | Id |\n' +
      '| --- | --- | --- | --- | --- | --- |\n' +
      '| Ore | 2024-03-05 | ¥1,234.50 | 12.5% | 2469 | 123456789012 |\n' +
      '| Ore | 2024年3月6日 | 0.3 | TRUE |  | 007 |',
  ],
  'guide.docx': [
    docx(`${words('Ports', 'Heading1')}<w:tbl>${row('a_b', 'c')}${row('1|2', '3')}</w:tbl>`),
    '# Ports\n\n| a_b | c |\n| --- | --- |\n| 1\\|2 | 3 |',
  ],
  'talk.pptx': [
    office({
      'ppt/main.xml': '<all><sldId id="1" r:id="r1"/><sldId id="2" r:id="r0"/></all>',
      'ppt/_rels/main.xml.rels': links(['slide', 'a.xml'], ['slide', '/ppt/b.xml']),
      'ppt/a.xml': `<sld>${shape('body', 'Bye')}${shape('sldNum', '2')}</sld>`,
      'ppt/b.xml': `<sld>${shape('body', 'Hi')}${shape('title', 'Start')}</sld>`,
    }),
    '# Slide 1: Start\n\nHi\n\n# Slide 2\n\nBye',
  ],
  'excel.csv': [
    Buffer.from('\ufeffList\r\n名;价\r\n\r\n"a\r\nb";1,5\r\n', 'utf16le'),
    'List\n\n| 名 | 价 |\n| --- | --- |\n| a b | 1,5 |',
  ],
  'page.html': [
    '<script>x()</script><h2>Hi</h2><table><tr><th>a<th>b<tr><td rowspan=2>1<td>2<tr><td>3</table>',
    '## Hi\n\n| a | b |\n| --- | --- |\n| 1 | 2 |\n| 1 | 3 |',
  ],
  'staff.json': [
    '{"mods": [{"id": 1234567890123456789, "name": "A 1"}], "open": true}',
    '- open: true\n\n# mods\n\n| id | name |\n| --- | --- |\n| 1234567890123456789 | A 1 |',
  ],
}

const asKnowledge = (files: Record<string, [string | Uint8Array, string]>) =>
  Object.fromEntries(
    Object.entries(files).map(([name, [content]]) => [`knowledge/${name}`, content]),
  )

describe('documents under knowledge/', () => {
  it('are read as Markdown, and code still gets a JSON file as it is', async () => {
    const { app, evaluate } = await startSuite({ agents: { gm: asKnowledge(READ) } })
    for (const [name, [, markdown]] of Object.entries(READ)) {
      assert.equal(await app.agentdir.knowledge.text('gm', `knowledge/${name}`), markdown)
    }
    assert.equal(
      await evaluate(
        'return JSON.parse(await (await import("agentdir")).readFile("knowledge/staff.json")).open',
      ),
      'true',
    )
  })

  it('are kept by content, until no file has it', async () => {
    const baseDir = tempFolder()
    const first = await startSuite({ baseDir, agents: { gm: { 'knowledge/a.csv': 'a,b\n1,2' } } })
    await first.app.agentdir.knowledge.list('gm')
    await takeCleanup()()
    const folder = join(baseDir, 'data/agentdir/readings/gm')
    const kept = join(folder, readdirSync(folder)[0])
    writeFileSync(kept, readFileSync(kept, 'utf8').replace('| 1 |', '| kept |'))

    const { app } = await startSuite({ baseDir })
    assert.match(await app.agentdir.knowledge.text('gm', 'knowledge/a.csv'), /kept/)
    rmSync(join(baseDir, 'agents/gm/knowledge/a.csv'))
    await until(() => readdirSync(folder).length === 0)
  })

  it('are named by check and by the bot, if they only bear the name of text', async () => {
    const gm = { 'instructions.md': 'Help.', 'knowledge/a.md': sample('prices.xlsx') }
    const named = ({ diagnostics }) => diagnostics.map(({ file, code }) => `${file} ${code}`)
    const expected = ['knowledge/a.md document.not-text']
    assert.deepEqual(named(await inspectDirectory(tempFolder(gm))), expected)

    const { app, edit } = await startSuite({ agents: { gm } })
    await until(() => app.agentdir.list()[0].diagnostics.length > 0)
    assert.deepEqual(named(app.agentdir.list()[0]), expected)
    await edit('gm', { 'knowledge/a.md': 'Mended.' })
    assert.deepEqual(await app.agentdir.knowledge.list('gm'), [
      { file: 'knowledge/a.md', size: 7, textBytes: 7 },
    ])
    await until(() => app.agentdir.list()[0].diagnostics.length === 0)
  })

  it('are given up after 30 seconds', async () => {
    // In the reader's process, those 30 seconds pass at once.
    const hurry = `const real = setTimeout
      globalThis.setTimeout = (work, ms, ...rest) => real(work, ms === 30000 ? 0 : ms, ...rest)`
    const { NODE_OPTIONS = '' } = process.env
    afterTest(() => (process.env.NODE_OPTIONS = NODE_OPTIONS))
    const preload = join(tempFolder({ 'hurry.cjs': hurry }), 'hurry.cjs')
    process.env.NODE_OPTIONS = `${NODE_OPTIONS} --require ${JSON.stringify(preload)}`

    const files = { 'instructions.md': 'Help.', 'knowledge/rules.pdf': sample('rules.pdf') }
    const { diagnostics } = await inspectDirectory(tempFolder(files))
    assert.match(diagnostics[0].message, /took more than 30 seconds/)
  })

  it('get a warning from check that names the cause', async () => {
    const unread: typeof READ = {
      'scan.pdf': [sample('scan.pdf'), 'scanned'],
      'locked.pdf': [sample('locked.pdf'), 'password'],
      'locked.xlsx': [sample('locked.xlsx'), 'password'],
      'old.doc': [OLD_OFFICE, 'old-format'],
      'renamed.xlsx': [OLD_OFFICE, 'old-format'],
      'cut.xlsx': [sample('prices.xlsx').subarray(0, 900), 'damaged'],
      'quote.csv': ['a,b\n"1,2\n3,4', 'damaged'],
      'empty.json': ['', 'empty'],
      'huge.pdf': [Buffer.alloc(33 * 1024 * 1024), 'too-large'],
      'long.md': ['word '.repeat(500_000), 'too-long'],
      'bomb.docx': [docx(' '.repeat(100 * 1024 * 1024)), 'too-heavy'],
      'bomb.pdf': [pdfBomb(), 'too-heavy'],
      'book.epub': ['PK', 'unknown-kind'],
    }
    const lock = { 'knowledge/~$open.docx': 'owner' }
    const folder = tempFolder({ 'instructions.md': 'Help.', ...asKnowledge(unread), ...lock })
    const { diagnostics } = await inspectDirectory(folder)
    assert.deepEqual(
      Object.fromEntries(diagnostics.map(({ file, code }) => [file, code])),
      Object.fromEntries(
        Object.entries(unread).map(([name, [, cause]]) => [
          `knowledge/${name}`,
          `document.${cause}`,
        ]),
      ),
    )
  })
})
