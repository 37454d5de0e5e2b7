import assert from 'node:assert/strict'
import { existsSync, readFileSync, renameSync } from 'node:fs'
import { join } from 'node:path'
import { tempFolder, writeFiles } from '../../../tests/support/files'
import { until } from '../../../tests/support/wait'
import { agentdir, COUNTER, startBot } from './command'
import { openConsole } from './console'

const configWith = (name: string) => `# counter is my first agent
i18n: { locales: [en-US] }
plugins:
  server: { host: 127.0.0.1, port: 5140 }
  database-sqlite: { path: data/koishi.db }
  console: {}
  auth: {}
  sandbox: {}
  agentdir-host: {}
  group:mine:
    agentdir:main:
      trusted: [${name}, counter-2, ghost] # not the counter's twin
      bindings:
        - { agent: ${name}, platform: [sandbox], note: counter }
      permissions:
        - { agent: ${name}, tool: count, who: [everyone] }
`

function botFolder() {
  const dir = tempFolder()
  writeFiles(dir, { 'koishi.yml': configWith('counter') })
  for (const name of ['counter', 'other']) writeFiles(join(dir, 'agents', name), COUNTER)
  return { dir, config: () => readFileSync(join(dir, 'koishi.yml'), 'utf8') }
}

describe('agentdir rename', () => {
  it('renames with the bot running and stopped, and changes only the name in koishi.yml', async () => {
    const { dir, config } = botFolder()
    const bot = await startBot(dir)
    const { say, close } = await openConsole(bot)
    assert.match(await say('count'), /1/)

    assert.equal((await agentdir(['rename', 'counter', '计数', '--dir', dir])).code, 0)
    await until(() => bot.output.stdout.includes('Loaded 计数'), 'the new name')
    assert.equal(config(), configWith('计数'))
    assert.match(await say('count'), /2/)
    close()
    await bot.stop()

    assert.equal((await agentdir(['rename', '计数', '123', '--dir', dir])).code, 0)
    assert.equal(config(), configWith('"123"'))
    const again = await openConsole(await startBot(dir))
    assert.match(await again.say('count'), /3/)
    again.close()
  })

  it('refuses what would not work, and changes nothing', async () => {
    const { dir, config } = botFolder()
    for (const [from, to, reason] of [
      ['counter', 'OTHER', /an agent "other" already/],
      ['counter', '../out', /cannot name an agent/],
      ['other', 'ghost', /already names "ghost"/],
      ['nobody', 'somebody', /no agent "nobody"/],
    ] as const) {
      const { code, stderr } = await agentdir(['rename', from, to, '--dir', dir])
      assert.deepEqual([code, reason.test(stderr)], [1, true], stderr)
    }
    assert.equal(config(), configWith('counter'))
    assert.ok(!existsSync(join(dir, 'data/agentdir/identities.json')))
  })

  for (const hasMoved of [false, true]) {
    it(`is finished by a start after a crash ${hasMoved ? 'after' : 'before'} the move`, async () => {
      const { dir, config } = botFolder()
      const agents = [{ id: 'counter', name: 'tally', former: ['counter'], renaming: 'counter' }]
      writeFiles(dir, { 'data/agentdir/identities.json': JSON.stringify({ version: 1, agents }) })
      if (hasMoved) renameSync(join(dir, 'agents/counter'), join(dir, 'agents/tally'))

      const { say, close } = await openConsole(await startBot(dir))
      assert.match(await say('count'), /1/)
      close()
      assert.equal(config(), configWith('tally'))
      assert.ok(existsSync(join(dir, 'agents/tally')) && !existsSync(join(dir, 'agents/counter')))
    })
  }
})
