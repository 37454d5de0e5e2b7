import assert from 'node:assert/strict'
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { fixtureProgram, using } from './fixtures/mcp'
import { offerEverywhere } from '../../../tests/providers/everywhere'
import { afterTest } from '../../../tests/support/cleanup'
import { tempFolder } from '../../../tests/support/files'
import { toolsOf } from '../../../tests/support/model'
import { PNG, scriptAgent, startSuite } from '../../../tests/support/suite'
import { until } from '../../../tests/support/wait'

const REPOSITORY = join(__dirname, '../../..')

/** Through `npx`, as authors start it, but from what is installed here. */
function installed(name: string, args: string[], attributes = '') {
  const all = ['--offline', '--no', '--prefix', REPOSITORY, `mcp-server-${name}`, ...args]
  return `mcp_servers "${name}" { command = "npx"  args = ${JSON.stringify(all)}  ${attributes} }`
}

function start(acl: string, files = {}) {
  return startSuite({ agents: { gm: { ...files, 'agent.acl': acl } }, config: { trusted: ['gm'] } })
}

describe('real MCP servers', () => {
  it('server-everything gives text, structure, images and errors', async () => {
    const { app, evaluate, use, model } = await start(installed('everything', [], 'direct = "*"'))
    const run = (expression) => evaluate(using('everything', expression))
    assert.match(await run('m.description'), /get_sum\({ a: number/)
    assert.match(await run('m.get_sum({ a: 2, b: 3 })'), /is 5/)
    assert.match(await run('m.get_sum({ a: "two" })'), /failed: .*Usage: get-sum/s)
    const weather = "typeof (await m.get_structured_content({ location: 'Chicago' })).temperature"
    assert.equal(await run(weather), 'number')
    assert.match(await run('m.get_tiny_image()'), /artifact:/)
    assert.match(await use('mcp__everything__get-tiny-image', {}), /artifact:/)

    const offered = Object.keys(toolsOf(model.requests.at(-1))).filter((name) => /^mcp/.test(name))
    assert.equal(offered.length, app.agentdir.mcpStatus('gm')[0].tools.length)
  })

  it('server-filesystem writes and reads in its folder alone', async () => {
    const folder = tempFolder()
    const { evaluate, use } = await start(installed('filesystem', [folder], 'direct = "read*"'))
    const run = (call, input) =>
      evaluate(using('filesystem', `m.${call}(${JSON.stringify(input)})`))
    const path = join(folder, '笔记.txt')
    await run('write_file', { path, content: '你好' })
    assert.equal(readFileSync(path, 'utf8'), '你好')
    assert.match(await run('read_text_file', { path }), /你好/)
    assert.equal(await use('mcp__filesystem__read_text_file', { path }), '你好')
    const picture = { path: join(folder, 'a.png') }
    writeFileSync(picture.path, PNG, 'base64')
    assert.match(await use('mcp__filesystem__read_media_file', picture), /^\s*\[An image[^\n]*$/)
    const outside = join(tempFolder({ 'a.txt': 'a' }), 'a.txt')
    assert.match(await run('read_text_file', { path: outside }), /Access denied/)
  })

  it('have tools that every provider accepts', async () => {
    const acl = [
      installed('everything', [], 'direct = "*"'),
      installed('filesystem', [tempFolder()], 'direct = "*"'),
    ].join('\n')
    const offered = await offerEverywhere({ 'agent.acl': acl }, { trusted: true })
    assert.ok(offered.includes('mcp__everything__get-sum'))
    assert.ok(offered.includes('mcp__filesystem__edit_file'))
  })

  it('may take longer than a script may', async () => {
    const source = `const run = async (ctx) =>
      (await ctx.tool('mcp__everything__trigger-long-running-operation', { duration: 33 })).output`
    const files = scriptAgent(source, ['mcp__everything'])
    const { app } = await start(`${installed('everything', [])}\n${files['agent.acl']}`, files)
    const channel = { platform: 'test', channelId: 'group', selfId: 'bot', direct: false }
    assert.match((await app.agentdir.tool({ channel }, 'job')).output, /completed/)
  })
})

describe('the processes of an MCP server', () => {
  for (const ending of ['exit', 'SIGINT', 'SIGTERM']) {
    it(`end with the bot's process, on ${ending}`, async () => {
      const { command, args, alive } = fixtureProgram('stubborn')
      const script = join(__dirname, 'fixtures/mcp-bot.ts')
      const bot = spawn(process.execPath, ['--require', 'tsx/cjs', script, command, ...args])
      afterTest(() => bot.kill())
      await once(bot.stdout, 'data')
      assert.equal(alive().length, 2)
      if (ending === 'exit') bot.stdin.end()
      else bot.kill(ending)
      await until(() => alive().length === 0)
    })
  }

  it('are shared by ten scheduled runs in three channels', async () => {
    const { block, pids } = fixtureProgram()
    const source = "const run = async (ctx) => (await ctx.tool('mcp__notes__count')).output"
    const files = scriptAgent(source, ['mcp__notes'])
    const schedule = 'schedules "tick" { cron = "* * * * * *"  script = "job" }'
    const acl = [block('notes'), files['agent.acl'], schedule].join('\n')
    const bindings = ['a', 'b', 'c'].map((channelId) => ({
      agent: 'gm',
      platform: 'test',
      channelId,
    }))
    const { bot } = await startSuite({
      agents: { gm: { ...files, 'agent.acl': acl } },
      config: { trusted: ['gm'], bindings },
    })
    for (const count of ['10', '20', '30'])
      await until(() => bot.sent.some(({ text }) => text === count))
    assert.equal(pids().length, 2)
  })
})
