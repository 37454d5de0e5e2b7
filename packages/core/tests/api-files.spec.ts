import assert from 'node:assert/strict'
import fs, { existsSync, readdirSync, readFileSync, statSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { mock } from 'node:test'
import { afterTest } from '../../../tests/support/cleanup'
import { type Files, tempFolder, writeFiles } from '../../../tests/support/files'
import { startSuite } from '../../../tests/support/suite'

const GBK = Buffer.from('c4e3bac3a3accac0bde70d0a', 'hex')

async function start(own: Files = {}) {
  const { app, root } = await startSuite({ agents: { helper: own } })
  const { files } = app.agentdir
  const folder = join(root, 'helper')
  const onDisk = (path: string) => readFileSync(join(folder, path), 'utf8')
  async function save(path: string, text: string) {
    const { revision } = await files.read('helper', path)
    return files.save('helper', path, text, { revision })
  }
  return { app, root, files, folder, onDisk, save }
}

describe('ctx.agentdir.files', () => {
  it('saves against a revision, and has reloaded by then', async () => {
    const { app, root, files, folder, onDisk, save } = await start({ 'agent.acl': '', 'a.md': 'a' })
    await save('instructions.md', 'Be brief.')
    assert.equal(app.agentdir.list()[0].snapshot.instructions, 'Be brief.')

    await save('agent.acl', '\nagent { tool_budget = }')
    const { serving, diagnostics } = await files.list('helper', 'zh-CN')
    assert.deepEqual([serving, diagnostics[0].line], ['earlier', 2])
    assert.match(diagnostics[0].message, /\p{Script=Han}/u)
    writeFiles(root, { 'new/notes.md': '' })
    assert.equal((await files.list('new')).serving, 'none')

    const { revision } = await files.read('helper', 'a.md')
    const [first, second] = await Promise.all(
      ['one', 'two'].map((text) => files.save('helper', 'a.md', text, { revision })),
    )
    assert.deepEqual([first.saved, second.saved, second.content.text], [true, false, 'one'])
    await files.save('helper', 'a.md', 'two', { ...second.content, keepReplaced: true })
    assert.equal(onDisk('a.md'), 'two')

    const [replaced] = await files.trash()
    await files.restore(replaced.id)
    assert.equal(onDisk('a.md'), 'one')
    const [swapped] = await files.trash()
    await files.remove('helper', 'a.md')
    assert.equal((await files.save('helper', 'a.md', 'late', first.content)).saved, false)
    await files.restore(swapped.id)
    assert.equal(onDisk('a.md'), 'two')
    assert.deepEqual(readdirSync(folder).sort(), ['a.md', 'agent.acl', 'instructions.md'])
  })

  it('keeps line ends, marks and modes, and corrupts nothing that is not UTF-8', async () => {
    const { files, folder, onDisk, save } = await start({
      'windows.txt': '\ufeffa\r\nb\r\n',
      'gbk.txt': GBK,
      'wide.txt': Buffer.from('\ufeff你好\r\n', 'utf16le'),
      'image.png': Buffer.from([0x89, 0, 1, 2, 0xff]),
      'huge.txt': 'x'.repeat(3 * 1024 * 1024),
    })
    fs.chmodSync(join(folder, 'windows.txt'), 0o775)
    const { mode } = statSync(join(folder, 'windows.txt'))
    assert.equal((await files.read('helper', 'windows.txt')).text, 'a\nb\n')
    await save('windows.txt', 'a\nc\n')
    assert.equal(onDisk('windows.txt'), '\ufeffa\r\nc\r\n')
    assert.equal(statSync(join(folder, 'windows.txt')).mode, mode)

    await assert.rejects(save('image.png', 'x'), { code: 'not-editable' })
    await assert.rejects(save('huge.txt', 'x'), { code: 'not-editable' })
    await assert.rejects(save('windows.txt', 'x'.repeat(3e6)), { code: 'too-large' })
    await assert.rejects(save('windows.txt', null), { code: 'not-text' })

    for (const path of ['gbk.txt', 'wide.txt']) {
      const { text, utf8 } = await files.read('helper', path)
      assert.equal(utf8, false)
      await save(path, `${text}!`)
    }
    assert.deepEqual([onDisk('gbk.txt'), onDisk('wide.txt')], ['你好，世界\r\n!', '你好\r\n!'])
    await files.rename('helper', 'gbk.txt', 'utf8.txt')
    await files.restore((await files.trash()).find(({ path }) => path === 'gbk.txt').id)
    assert.deepEqual(readFileSync(join(folder, 'gbk.txt')), GBK)
  })

  it('keeps a bounded number of versions, which follow a rename', async () => {
    const { files, folder, onDisk, save } = await start({ 'docs/a.md': GBK })
    const originsOf = async (path: string) =>
      (await files.versions('helper', path)).map(({ origin }) => origin)
    await save('docs/a.md', 'saved')
    writeFiles(folder, { 'docs/a.md': 'written on disk' })
    await files.keepDiscarded('helper', 'docs/a.md', 'typed')
    await files.rename('helper', 'docs', '资料')
    const [, saved, original] = await files.versions('helper', '资料/a.md')

    await files.restoreVersion('helper', '资料/a.md', original.revision)
    assert.deepEqual(readFileSync(join(folder, '资料/a.md')), GBK)
    assert.deepEqual(await originsOf('资料/a.md'), ['saved', 'disk', 'discarded', 'saved'])
    await files.remove('helper', '资料')
    await files.restoreVersion('helper', '资料/a.md', saved.revision)
    assert.equal(onDisk('资料/a.md'), 'saved')

    for (let n = 0; n < 21; n++) await files.keepDiscarded('helper', '资料/a.md', String(n))
    assert.deepEqual(await originsOf('资料/a.md'), Array(20).fill('discarded'))
    await assert.rejects(files.readVersion('helper', '资料/a.md', saved.revision), {
      code: 'no-version',
    })
    for (let n = 10; n < 27; n++)
      await files.keepDiscarded('helper', 'b.md', `${n}`.repeat(2 ** 20))
    assert.deepEqual([(await originsOf('b.md')).length, await originsOf('资料/a.md')], [16, []])
  })

  it('swaps a file with the one that it replaced, from the trash of 0.1.0 too', async () => {
    const image = Buffer.from([0x89, 0, 1])
    const { app, files, folder, onDisk } = await start({ 'a.md': 'now', 'a.png': image })
    const item = { agent: 'helper', path: 'a.md', reason: 'replaced', id: 'old', at: 1, size: 4 }
    writeFiles(join(app.baseDir, 'data/agentdir/trash/old'), {
      'item.json': JSON.stringify({ version: 1, item }),
      content: 'then',
    })
    await files.restore('old')
    assert.equal(onDisk('a.md'), 'then')

    await files.upload('helper', 'a.png', GBK, 'replace')
    await files.restore((await files.trash()).find(({ path }) => path === 'a.png').id)
    assert.deepEqual(readFileSync(join(folder, 'a.png')), image)
    assert.deepEqual((await files.trash()).map(({ path }) => path).sort(), ['a.md', 'a.png'])
  })

  it('stays inside the folder, and overwrites nothing', async () => {
    const { app, files, folder, onDisk, save } = await start({ 'docs/a.md': 'a', '.env': 'KEY=1' })
    const outside = tempFolder({ 'secret.txt': 'secret' })
    symlinkSync(outside, join(folder, 'out'))
    symlinkSync(join(outside, 'new.txt'), join(folder, 'dangling'))
    symlinkSync('.env', join(folder, 'env'))
    symlinkSync('docs/a.md', join(folder, 'alias.md'))

    const refusals = {
      outside: ['../x', '/etc/x', 'docs/../../x', '', 'docs//x', 'a\0', null],
      'link-outside': ['out/x', 'out/deep/x'],
      hidden: ['.git/config', 'NODE_MODULES/x', '..\\x'],
      'bad-name': ['docs\\x', 'C:x', 'a.md:stream', 'nul.txt', 'docs/COM1', 'a.md.', 'a.md '],
      exists: ['docs', 'docs/a.md', 'dangling'],
      'other-case': ['docs/A.md', 'Docs/b.md'],
      'under-file': ['docs/a.md/x'],
    }
    for (const [code, paths] of Object.entries(refusals)) {
      for (const path of paths) {
        await assert.rejects(files.create('helper', path, 'x'), { code })
        await assert.rejects(files.upload('helper', path, GBK), { code })
        await assert.rejects(files.rename('helper', 'instructions.md', path), { code })
      }
    }
    for (const path of ['out/secret.txt', 'env']) {
      await assert.rejects(files.read('helper', path), { code: 'link-outside' })
      await assert.rejects(files.download('helper', path), { code: 'link-outside' })
      await assert.rejects(files.upload('helper', path, GBK, 'replace'), { code: 'link-outside' })
    }
    await assert.rejects(files.remove('helper', 'out/secret.txt'), { code: 'link-outside' })
    await assert.rejects(files.removeAgent('..'), { code: 'no-agent' })
    await assert.rejects(files.rename('helper', 'docs', 'docs/x'), { code: 'into-itself' })
    await files.remove('helper', 'out')
    assert.deepEqual(readdirSync(outside), ['secret.txt'])

    await save('alias.md', 'through the link')
    await files.rename('helper', 'docs/a.md', 'docs/A.md')
    assert.equal(onDisk('docs/A.md'), 'through the link')
    assert.deepEqual(
      (await files.list('helper')).entries.map(({ path }) => path),
      ['alias.md', 'dangling', 'env', 'instructions.md', 'docs', 'docs/A.md'],
    )

    const { trial, staging } = app.agentdir
    const elsewhere = tempFolder({ 'private.yml': 'name: private' })
    for (const name of ['tests', 'skills']) symlinkSync(elsewhere, join(folder, name))
    await files.remove('helper', 'dangling')
    await files.remove('helper', 'alias.md')
    const [test] = (await trial.tests('helper')).tests
    assert.equal(test.name, undefined)
    assert.match(test.runs[0].failure.message, /a link that leaves the agent's folder/)

    const bytes = Buffer.from('---\nname: dice\ndescription: Rolls.\n---\nRoll.')
    const skill = staging.add({ name: 'dice.md', bytes })
    await assert.rejects(staging.install(skill, { name: 'helper' }), { code: 'link' })
    assert.deepEqual(readdirSync(elsewhere), ['private.yml'])
  })

  it('restores folders and agents from a trash on another device, until they expire', async () => {
    const { app, root, files, folder, onDisk } = await start({ 'docs/deep/a.md': 'a' })
    const otherDevice = Object.assign(new Error('EXDEV'), { code: 'EXDEV' })
    const rename = mock.method(fs.promises, 'rename', () => Promise.reject(otherDevice))
    afterTest(() => mock.restoreAll())

    const docs = await files.remove('helper', 'docs')
    const agent = await files.removeAgent('helper')
    assert.deepEqual([app.agentdir.list(), readdirSync(root)], [[], []])
    await assert.rejects(files.restore(docs.id), { code: 'no-agent' })
    fs.writeFileSync(join(root, 'Helper'), '')
    await assert.rejects(files.restore(agent.id), { code: /other-case|exists/ })
    fs.rmSync(join(root, 'Helper'))
    await files.restore(agent.id)
    assert.ok(app.agentdir.list()[0].snapshot && !existsSync(join(folder, 'docs')))
    await files.restore(docs.id)
    assert.equal(onDisk('docs/deep/a.md'), 'a')
    assert.equal(rename.mock.callCount(), 4)
    await assert.rejects(files.restore(docs.id), { code: 'not-in-trash' })

    const { at } = await files.remove('helper', 'docs/deep')
    mock.method(Date, 'now', () => at + 31 * 24 * 3600_000)
    const latest = await files.remove('helper', 'docs')
    assert.deepEqual(await files.trash(), [latest])
  })

  it('keeps a deletion for a day, even if the trash is overfull', async () => {
    const { files, folder } = await start({ 'a.md': 'a', 'b.md': 'b', 'c.md': 'c', 'big.bin': '' })
    fs.truncateSync(join(folder, 'big.bin'), 257 * 1024 * 1024)
    const inTrash = async () => (await files.trash()).map(({ path }) => path).sort()

    for (const path of ['a.md', 'big.bin', 'b.md']) await files.remove('helper', path)
    assert.deepEqual(await inTrash(), ['a.md', 'b.md', 'big.bin'])

    const later = Date.now() + 25 * 3600_000
    mock.method(Date, 'now', () => later)
    afterTest(() => mock.restoreAll())
    await files.remove('helper', 'c.md')
    assert.deepEqual(await inTrash(), ['a.md', 'b.md', 'c.md'])
  })
})
