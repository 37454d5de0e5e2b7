import assert from 'node:assert/strict'
import { execFileSync } from 'node:child_process'
import { readdirSync, readFileSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { exportAgent, install } from 'koishi-plugin-agentdir'
import { agentdir, CHINESE } from './command'
import { tempFolder } from '../../../tests/support/files'

const EXAMPLES = join(__dirname, '../../../agents')

function commit(cwd) {
  const author = ['-c', 'user.name=test', '-c', 'user.email=test@example.com']
  for (const args of [['init'], ['add', '.'], [...author, 'commit', '-m', 'Add']]) {
    execFileSync('git', args, { cwd, stdio: 'ignore' })
  }
  return pathToFileURL(cwd).href
}

describe('sharing', () => {
  it('installs from a repository, under the same checks as a zip', async () => {
    const files = { 'helper/instructions.md': 'Help.', 'helper/knowledge/规则.md': 'Rules.' }
    const repository = join(tempFolder(files), 'helper')
    const root = tempFolder()
    const url = commit(repository)
    await install(url, { root })
    assert.equal(readFileSync(join(root, 'helper/knowledge/规则.md'), 'utf8'), 'Rules.')

    await assert.rejects(install(`${url}-absent`, { root }), { code: 'git-failed' })
    symlinkSync('instructions.md', join(repository, 'link.md'))
    await assert.rejects(install(commit(repository), { root }, { update: true }), { code: 'link' })
    assert.deepEqual(readdirSync(root), ['helper'])
  })

  it('keeps line ends as committed, where git is set up as on Windows', async () => {
    const url = commit(join(tempFolder({ 'helper/instructions.md': 'Help.\n' }), 'helper'))
    const root = tempFolder()
    const config = join(tempFolder({ config: '[core]\nautocrlf = true\n' }), 'config')
    await agentdir(['install', url, '--root', root], { env: { GIT_CONFIG_GLOBAL: config } })
    assert.equal(readFileSync(join(root, 'helper/instructions.md'), 'utf8'), 'Help.\n')
  })

  it('exports every example whole', async () => {
    for (const name of readdirSync(EXAMPLES)) {
      assert.deepEqual((await exportAgent(join(EXAMPLES, name))).leftOut, [])
    }
  })

  it('exports and installs from the command line, minding koishi.yml', async () => {
    const cwd = tempFolder({
      'helper/instructions.md': 'Help.',
      'helper/agent.acl': 'uses { commands = ["echo"] }\nweb {}',
      'helper/.env': 'KEY=1',
      'bot/agents/other/instructions.md': 'Other.',
      'bot/koishi.yml':
        'plugins: { "group:a": { "agentdir:b": { bindings: [{ agent: ghost }], trusted: [ghost] } } }',
    })
    const run = (args, env = {}) => agentdir(args, { cwd, env })
    assert.match((await run(['export', 'helper'])).stdout, /helper\.zip[^]*Left out: \.env/)
    assert.match((await run(['export', 'helper'])).stderr, /already exists/)

    const installed = await run(['install', 'helper.zip'])
    assert.match(installed.stdout, /run the command echo[^]*None of that is approved/)
    const checked = await run(['check', 'helper'], CHINESE)
    assert.match(checked.stdout, /\n- 执行指令 echo\n- 打开成员或工具给出的公网链接\n/)
    assert.deepEqual(readdirSync(join(cwd, 'bot/agents')).sort(), ['helper', 'other'])

    const refused = await run(['install', 'helper.zip', '--name', 'ghost'], CHINESE)
    assert.equal(refused.code, 1)
    assert.match(refused.stderr, /已有绑定指向“ghost”/)
    const accepted = await run(['install', 'helper.zip', '--name', 'ghost', '--update'])
    assert.match(accepted.stdout, /approved at once[^]*answers in those channels/)
  })
})
