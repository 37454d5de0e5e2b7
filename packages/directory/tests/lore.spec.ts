import assert from 'node:assert/strict'
import { loadDirectory } from '@agentdir/directory'
import { tempFolder } from '../../../tests/support/files'

async function load(content: string | Buffer) {
  const files = { 'instructions.md': 'Hum.', 'knowledge/reef.md': content }
  const { agent, diagnostics } = await loadDirectory(tempFolder(files))
  assert.ok(agent?.files.some(({ path }) => path === 'knowledge/reef.md'))
  const problems = diagnostics.map(({ severity, line, code }) => `${severity} ${line} ${code}`)
  return { lore: agent!.lore, problems }
}
const withFields = (fields: string) => load(`---\n${fields}\n---\nRocks.`)

describe('a knowledge file with keys', () => {
  it('has the same keys however they are typed or saved', async () => {
    const typed = [
      'keys: [暗礁, low tide]',
      'keys:\n  - 暗礁\n  - low tide',
      'keys:\n\t- 暗礁\n\t- low tide',
      'Keys: 暗礁, low tide',
      'keys: [暗礁，low tide]',
      'keys: [“暗礁”，“low tide”]',
      'keys：【暗礁、low tide】',
      'keys:["暗礁", "low tide"]',
    ].map((fields) => `---\n${fields}\n---\nRocks.`)
    const saved = Buffer.from(`\ufeff${typed[0].replaceAll('\n', '\r\n')}`, 'utf16le')
    for (const content of [...typed, saved, typed[0].slice(4)]) {
      const [{ keys, text }] = (await load(content)).lore
      assert.deepEqual([keys, text], [['暗礁', 'low tide'], '# reef\n\nRocks.'], String(content))
    }
  })

  it('warns of each mistake at its line, and keeps the rest', async () => {
    const { lore, problems } = await withFields(
      'keys: [reef, /r.f/]\norder: first\nsecondary_logic: or\nsecondary_key: tide\ntitle: Reef',
    )
    assert.deepEqual([lore[0].order, lore[0].secondaryLogic], [100, 'any'])
    assert.deepEqual(problems, [
      'warning 2 lore.pattern',
      'warning 3 lore.not-number',
      'warning 4 setting.not-choice',
      'warning 5 setting.unknown',
    ])
  })

  it('says so when a slip swallows the next field, or hides the keys', async () => {
    for (const fields of ['keys: [reef]\n  order: 5', 'keys: reef\norder 5']) {
      assert.deepEqual((await withFields(fields)).problems, ['warning 2 lore.repaired'])
    }
    const problems = ['warning 2 setting.unknown']
    assert.deepEqual(await withFields('key: [reef]'), { lore: [], problems })
  })

  it('stays a document when its keys are of no use', async () => {
    assert.deepEqual(await withFields('keys:'), { lore: [], problems: ['warning 2 lore.no-keys'] })
    assert.deepEqual((await withFields('keys: { jump: space }')).lore, [])
    assert.deepEqual(await load('# Doors\n\nkeys: at the desk'), { lore: [], problems: [] })
  })

  it('warns of an entry that can never fit', async () => {
    const long = async (fields: string) =>
      (await load(`---\n${fields}\n---\n${'礁'.repeat(12_000)}`)).problems
    assert.deepEqual(await long('keys: reef'), ['warning undefined lore.too-long'])
    assert.deepEqual(await long('constant: true'), ['warning undefined lore.constant'])
  })
})
