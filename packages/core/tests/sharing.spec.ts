import assert from 'node:assert/strict'
import { existsSync, readdirSync, readFileSync, statSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { unzipSync, zipSync } from 'fflate'
import { createAgent, describeInstall, exportAgent, install } from 'koishi-plugin-agentdir'
import { tempFolder } from '../../../tests/support/files'
import { startSuite } from '../../../tests/support/suite'

const AGENT = {
  'instructions.md': 'You are helper.',
  'agent.acl': 'http "api.example.com" { headers = { Authorization = env("STATUS_KEY") } }',
  'skills/dice/SKILL.md': '---\nname: dice\ndescription: Rolls\n---\nRoll.',
}

const under = (folder, files) =>
  Object.fromEntries(Object.entries(files).map(([path, text]) => [`${folder}/${path}`, text]))
const fileOf = (name, content) => join(tempFolder({ [name]: content }), name)

function pack(files) {
  const entries = Object.entries(files).map(([path, content]) => [
    path,
    typeof content === 'string' ? Buffer.from(content) : content,
  ])
  return Buffer.from(zipSync(Object.fromEntries(entries)))
}
const zipOf = (files) => fileOf('helper.zip', pack(files))

function contentOf(folder) {
  const paths = readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter(
    (path) => path !== '.installed' && statSync(join(folder, path)).isFile(),
  )
  return Object.fromEntries(
    paths.map((path) => [path.replaceAll('\\', '/'), readFileSync(join(folder, path), 'utf8')]),
  )
}

describe('install', () => {
  it('does not take a skill with an instructions.md for the agent that gets it', async () => {
    const root = tempFolder(under('helper', AGENT))
    const skill = {
      'SKILL.md': '---\nname: cards\ndescription: Deals\n---\nDeal.',
      'instructions.md': 'More.',
    }
    await install(fileOf('cards.zip', pack(skill)), { root }, { name: 'helper', update: true })
    assert.deepEqual(contentOf(join(root, 'helper')), { ...AGENT, ...under('skills/cards', skill) })
  })

  it('gives the same from a folder and from flat, wrapped, macOS and Windows zips', async () => {
    const wrapped = under('helper', AGENT)
    const backslashed = Object.entries(wrapped).map(([path, text]) => [
      path.replaceAll('/', '\\'),
      text,
    ])
    for (const source of [
      join(tempFolder(wrapped), 'helper'),
      zipOf(AGENT),
      zipOf(wrapped),
      zipOf({ ...wrapped, '__MACOSX/helper/._instructions.md': 'x', 'helper/.DS_Store': 'x' }),
      zipOf({ ...Object.fromEntries(backslashed), 'helper/.git/hooks/post-merge': 'x' }),
    ]) {
      const root = tempFolder()
      await install(source, { root })
      assert.deepEqual(readdirSync(root), ['helper'])
      assert.deepEqual(contentOf(join(root, 'helper')), AGENT)
    }
  })

  it('puts no agent beside one whose name differs only in case', async () => {
    const root = tempFolder(under('helper', AGENT))
    const options = { name: 'Helper', update: true }
    await assert.rejects(install(zipOf(AGENT), { root }, options), { code: 'other-case' })
    await assert.rejects(createAgent(root, 'HELPER'), /helper already exists/)
    assert.deepEqual(readdirSync(root), ['helper'])
  })

  it('lists several items, and installs the one that is picked', async () => {
    const root = tempFolder()
    const zip = zipOf({ ...under('all/a', AGENT), 'all/b/SKILL.md': 'Do b.' })
    await assert.rejects(install(zip, { root }), /:\n- all\/a \(agent\)\n- all\/b \(skill\)$/)
    await install(zip, { root }, { pick: 'a' })
    await assert.rejects(install(zip, { root }, { pick: 'b' }), /which agent gets it.* has: a$/)
    await install(zip, { root }, { pick: 'b', name: 'a' })
    assert.deepEqual(contentOf(join(root, 'a')), { ...AGENT, 'skills/b/SKILL.md': 'Do b.' })
  })

  it('reads GBK names', async () => {
    const zip = pack({ ...AGENT, 'knowledge/WXYZ.md': 'Rules.' }).toString('latin1')
    const gbk = Buffer.from(zip.replaceAll('WXYZ', '\xb9\xe6\xd4\xf2'), 'latin1')
    const { path } = await install(fileOf('helper.zip', gbk), { root: tempFolder() })
    assert.equal(contentOf(path)['knowledge/规则.md'], 'Rules.')
  })

  it('converts a file that import reads', async () => {
    const card = { spec: 'chara_card_v2', data: { name: 'Mia', description: 'A baker.' } }
    const { path } = await install(fileOf('c.json', JSON.stringify(card)), { root: tempFolder() })
    assert.match(contentOf(path)['instructions.md'], /A baker\./)
  })

  it('takes a CHARX for a card, whatever its other files are called', async () => {
    const card = { spec: 'chara_card_v3', data: { name: 'Mia', description: 'A baker.' } }
    const charx = pack({ 'card.json': JSON.stringify(card), 'assets/a?.png': 'x' })
    const { path } = await install(fileOf('c.charx', charx), { root: tempFolder() })
    assert.deepEqual(Object.keys(contentOf(path)).sort(), ['agent.acl', 'instructions.md'])
  })

  it('refuses what is unsafe or broken, and leaves nothing behind', async () => {
    const linked = tempFolder(AGENT)
    symlinkSync(tempFolder(), join(linked, 'knowledge'), 'junction')
    const link = [Buffer.from('instructions.md'), { os: 3, attrs: 0o120777 * 2 ** 16 }]
    const oversized = pack({ 'instructions.md': 'a'.repeat(100), pad: '' })
    const entry = oversized.indexOf('PK\x01\x02')
    oversized.writeUInt16LE(0, entry + 10)
    oversized.writeUInt32LE(2 ** 30, entry + 24)
    const damaged = pack({ 'instructions.md': [Buffer.from('Be kind.'), { level: 0 }] })
    damaged.write('rude', damaged.indexOf('kind'))

    const root = tempFolder()
    for (const [source, code] of [
      [zipOf({ ...AGENT, '../out.md': 'x' }), 'outside'],
      [zipOf({ ...AGENT, 'a\\..\\..\\out.md': 'x' }), 'outside'],
      [zipOf({ ...AGENT, 'C:/out.md': 'x' }), 'outside'],
      [zipOf({ ...AGENT, 'nul.txt': 'x' }), 'bad-path'],
      [zipOf({ ...AGENT, 'Agent.acl': 'x' }), 'twice'],
      [zipOf({ ...AGENT, link }), 'link'],
      [linked, 'link'],
      [fileOf('big.zip', oversized), 'too-large'],
      [fileOf('damaged.zip', damaged), 'damaged'],
      [fileOf('cut.zip', pack(AGENT).subarray(0, 100)), 'bad-zip'],
      [zipOf({ ...AGENT, 'agent.acl': 'agent {' }), 'invalid'],
      [zipOf({ 'notes.txt': 'x' }), 'nothing'],
      [join(root, 'absent'), 'cannot-read'],
    ]) {
      await assert.rejects(install(source, { root }), { code })
    }
    await assert.rejects(install(zipOf(AGENT), { root }, { name: '../x' }), { code: 'bad-name' })
    assert.deepEqual(readdirSync(root), [])
  })

  it('shows what is asked for, and runs nothing', async () => {
    const root = tempFolder()
    const zip = zipOf({
      ...AGENT,
      'builtins/a.mjs': 'export const summary = "A"; throw new Error("ran")',
    })
    const tried = await install(zip, { root }, { dryRun: true })
    assert.deepEqual([tried.warnings, readdirSync(root)], [[], []])
    assert.match(describeInstall(tried, 'en-US').join('\n'), /api\.example\.com.*STATUS_KEY/)
    assert.match(describeInstall(tried, 'zh-CN').join('\n'), /向 api\.example\.com 发送请求/)
  })

  it('replaces an agent or a skill only when told to, and keeps a backup', async () => {
    const root = tempFolder(under('helper', AGENT))
    const skill = fileOf('new.md', '---\nname: dice\ndescription: Rolls\n---\nRoll twice.')
    await assert.rejects(install(skill, { root }, { name: 'helper' }), { code: 'exists' })
    const updated = await install(skill, { root }, { name: 'helper', update: true })
    assert.deepEqual(contentOf(updated.backup), { 'SKILL.md': AGENT['skills/dice/SKILL.md'] })
    assert.match(contentOf(root)['helper/skills/dice/SKILL.md'], /twice/)

    const before = contentOf(join(root, 'helper'))
    const next = { 'instructions.md': 'You are new.' }
    await assert.rejects(install(zipOf(next), { root }), { code: 'exists' })
    const { path, backup } = await install(zipOf(next), { root }, { update: true })
    assert.deepEqual([contentOf(path), contentOf(backup)], [next, before])
  })

  it('inherits no approval, and no binding or trust unasked', async () => {
    const bindings = [{ agent: 'ghost', channelId: 'haunted' }]
    const config = { bindings, trusted: ['friend'] }
    const { app, operate, ask, model, root } = await startSuite({
      agents: { helper: AGENT },
      config,
    })
    await operate('agentdir.approve helper')
    assert.doesNotMatch(await operate('agentdir.approve -l helper'), /api\.example/)

    const zip = fileOf('any.zip', (await app.agentdir.export('helper')).zip)
    await app.agentdir.install(zip, { update: true })
    assert.match(await operate('agentdir.approve -l helper'), /api\.example/)
    await operate('agentdir.approve helper')
    await operate('agentdir.reload helper')
    assert.doesNotMatch(await operate('agentdir.approve -l helper'), /api\.example/)

    await assert.rejects(app.agentdir.install(zip, { name: 'ghost' }), { code: 'name-bound' })
    await assert.rejects(app.agentdir.install(zip, { name: 'friend' }), { code: 'name-trusted' })
    assert.ok(!existsSync(join(root, 'ghost')))

    await app.agentdir.install(zip, { name: 'copy' })
    model.script('Hello.')
    assert.deepEqual(await ask('<at id="bot"/> hi', { channelId: 'c' }), [])
    await operate('agentdir.bind copy', { channelId: 'c' })
    assert.deepEqual(await ask('<at id="bot"/> hi', { channelId: 'c' }), ['Hello.'])
  })
})

describe('export', () => {
  it('leaves out secrets and data, and installs as the same files', async () => {
    const extras = ['.env', 'agent.acl.bak', 'chat.db', 'memory.jsonl', 'tls/server.pem']
    const shared = { ...AGENT, 'knowledge/规则.md': 'Rules.' }
    const files = { ...shared, ...Object.fromEntries(extras.map((path) => [path, 'private'])) }
    const exported = await exportAgent(join(tempFolder(under('helper', files)), 'helper'))
    assert.deepEqual(exported.leftOut.sort(), extras)
    assert.deepEqual(exported.variables, ['STATUS_KEY'])
    assert.equal(Object.keys(unzipSync(exported.zip)).length, Object.keys(shared).length)

    const root = tempFolder()
    await install(fileOf('any.zip', exported.zip), { root })
    assert.deepEqual(contentOf(join(root, 'helper')), shared)
  })

  it('refuses a written secret, naming its line and not its value', async () => {
    for (const [file, line] of [
      ['agent.acl', 'http "a.example" { headers = { Authorization = "Bearer hunter2" } }'],
      ['agent.acl', 'mcp_servers "a" { url = "https://a.example/mcp?key=hunter2" }'],
      ['agent.acl', 'mcp_servers "a" { url = "https://me:hunter2@a.example/mcp" }'],
      ['agent.acl', 'mcp_servers "a" { command = "a"  args = ["--api-key", "hunter2"] }'],
      ['agent.acl', '# api_key = "hunter2"'],
      ['config.json', '{ "api_key": "hunter2hunter2hunter2" }'],
      ['knowledge/notes.md', `Use sk-${'hunter2'.repeat(4)}`],
    ]) {
      await assert.rejects(exportAgent(tempFolder({ ...AGENT, [file]: `\n${line}` })), (error) => {
        return error.message.includes(`${file}:2`) && !error.message.includes('hunter2')
      })
    }
  })
})
