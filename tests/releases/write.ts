// `npm run keep-release`: uses two bots until they have stored something in every format, and keeps
// their folders. This one has what 0.1.0 could store. What a release adds goes into write-group.ts.
import assert from 'node:assert/strict'
import { execFileSync, spawn } from 'node:child_process'
import { once } from 'node:events'
import { cpSync, existsSync, readdirSync } from 'node:fs'
import os from 'node:os'
import { join } from 'node:path'
import { Time } from 'koishi'
import { version } from '../../package.json'
import { BIN } from '../../packages/cli/tests/command'
import { takeCleanup } from '../support/cleanup'
import { tempFolder, writeFiles } from '../support/files'
import { callTool } from '../support/model'
import { until } from '../support/wait'
import { evalCode, factsOf, isStored, openBot, PIXEL, TYPED_VALUE, WRITTEN_AT } from './bot'
import { writeGroupBot } from './write-group'

const CONFIG = `plugins:
  server: { host: 127.0.0.1, port: 5140, maxPort: 5240 }
  database-sqlite: { path: koishi.db }
  console: {}
  auth: {}
  agentdir-host: {}
  agentdir-studio: {}
  agentdir:
    operators: ['test:operator']
    bindings: [{ agent: keeper, guildId: [wildcard, unbound] }]
`

const SNAPSHOT = /^snapshots.koishi-[\d-]+\.db$/

const KEEPER = {
  'instructions.md': 'You keep things.\n',
  'agent.acl': `memory {}
reminders {}
http "127.0.0.1" { headers = { Key = env("RELEASE_TYPED") } }
schedules "recap" { cron = "0 9 1 7 *"  prompt = "recap.md"  channels = ["main"] }
schedules "paused" { cron = "0 9 1 7 *"  prompt = "recap.md" }
scripts "keep" { path = "keep.js"  command = "keep"  allowed_tools = ["state", "write", "document"] }
scripts "show" { path = "show.js"  command = "show"  allowed_tools = ["state", "read"] }
scripts "fetch" { path = "fetch.js"  command = "fetch"  allowed_tools = ["http"]  inputs = { url = "string" } }
`,
  'recap.md': 'Write the recap.\n',
  'keep.js': `async function run(ctx) {
  for (const scope of ['channel', 'member', 'agent']) await ctx.state.set('键', [scope], { scope })
  await ctx.write('workspace/lists/list.txt', 'a file in ' + ctx.channel.id)
  await ctx.document.change('data', 0, { kept: true }, 'some JSON')
  return 'kept'
}
`,
  'show.js': `async function run(ctx) {
  const shown = []
  for (const scope of ['channel', 'member', 'agent']) shown.push(await ctx.state.get('键', { scope }))
  return JSON.stringify([...shown, await ctx.readFile('workspace/lists/list.txt')])
}
`,
  'fetch.js': 'const run = async (ctx, { url }) => (await ctx.http(url)).body\nexport { run }\n',
}

const BUILDER = {
  'instructions.md': 'You build things.\n',
  'agent.acl': 'collaboration {}\nuses { bridges = ["studio.build", "studio.skin"] }\n',
}

/** Each server reads a variable that is not set, so none is ever started or called. */
const ASKER = {
  'instructions.md': 'You ask for things.\n',
  'agent.acl': `uses { commands = ["echo"]  bridges = ["maze.*"] }
http "plain.invalid" {}
http "keyed.invalid:8080" { headers = { Z = "text", A = env("RELEASE_UNSET") } }
mcp_servers "program" { command = env("RELEASE_UNSET") }
mcp_servers "tuned" {
  command           = "node"
  args              = ["server.js", env("RELEASE_UNSET")]
  env               = { Z = "text", A = env("RELEASE_UNSET") }
  direct            = ["get-*"]
  tool_timeout_secs = 5
}
mcp_servers "remote" { url = "https://mcp.invalid/mcp"  headers = { Z = "text", A = env("RELEASE_UNSET") } }
mcp_servers "events" { transport = "sse"  url = env("RELEASE_UNSET") }
`,
}

/** `agentdir start` makes a snapshot, and the console's login. The password comes out as zeros. */
async function startOnce(folder: string) {
  const zeros = `const crypto = require('node:crypto'), { randomBytes } = crypto
    crypto.randomBytes = (size, ...rest) => size === 12 ? Buffer.alloc(12) : randomBytes(size, ...rest)`
  const preload = join(tempFolder({ 'zeros.cjs': zeros }), 'zeros.cjs')
  const child = spawn(process.execPath, [BIN, 'start', '--dir', folder], {
    env: { LC_ALL: 'en_US.UTF-8', NODE_OPTIONS: `--require ${JSON.stringify(preload)}` },
    stdio: ['ignore', 'pipe', 'inherit'],
  })
  let output = ''
  child.stdout.on('data', (chunk) => (output += chunk))
  try {
    await until(() => output.includes('Press Ctrl-C'), 'the bot to start', 90_000)
    await until(() => readdirSync(folder, { recursive: true }).some((it) => SNAPSHOT.test(it)))
  } finally {
    child.kill('SIGINT')
    await once(child, 'close')
  }
}

async function use(folder: string) {
  const { app, agentdir, model, say, ask, operate } = await openBot(folder, WRITTEN_AT)

  await agentdir.install(tempFolder(KEEPER), { name: 'keeper', update: true })
  for (const agent of ['keeper', 'builder', 'asker']) {
    await operate('main', `agentdir.approve ${agent}`)
  }
  await agentdir.grants.setVariable('keeper', 'RELEASE_TYPED', TYPED_VALUE)
  await agentdir.files.create('keeper', 'old.md', 'thrown away')
  await agentdir.files.remove('keeper', 'old.md')

  for (const channel of ['main', 'muted', 'paused']) await operate(channel, 'agentdir.bind keeper')
  await agentdir.bindings.bind(
    { platform: 'test', channelId: 'private:member', selfId: 'bot', direct: true },
    'keeper',
  )
  await operate('unbound', 'agentdir.unbind')
  await operate('muted', 'agentdir.mute 10h')
  await operate('paused', 'agentdir.pause')
  await ask('wildcard', 'hello', 'Hello.')

  assert.equal(await say('main', 'keep'), 'kept')
  assert.equal(await say('direct', 'keep'), 'kept')
  await say('main', 'agentdir.document.set plan 0 first draft')
  await say('main', 'agentdir.document.set plan 1 second draft')
  await say('main', 'agentdir.undo plan')

  await ask(
    'main',
    'talk before the summary',
    callTool('memory', { remember: 'likes tea' }),
    callTool('memory', { remember: 'meets on Fridays', about: 'channel' }),
    callTool('reminder', { when: '2026-02-01 20:00', text: 'water the plants', repeat: 'weekly' }),
    'Noted.',
  )
  model.script('The summary of earlier talk.')
  await app.database.setUser('test', 'operator', { authority: 4 })
  await operate('main', 'chat-history.compact')
  await ask(
    'main',
    `talk after the summary <img src="data:image/png;base64,${PIXEL}"/>`,
    evalCode(`return { __image: { base64: '${PIXEL}' } }`),
    'A red dot.',
  )

  model.script('The first recap.')
  await operate('main', 'agentdir.schedule.run recap')
  await until(async () => (await agentdir.tasks.runs({})).items[0]?.outcome === 'done', 'the run')
  await operate('main', 'agentdir.schedule.pause paused')

  for (const channel of ['site', 'finished']) await operate(channel, 'agentdir.bind builder')
  await ask(
    'site',
    `build a wall <img src="data:image/png;base64,${PIXEL}"/>`,
    evalCode(`
      const wall = { op: 'fill', from: [1, 1, 1], to: [3, 2, 1], block: 'stone', part: 'wall' }
      CS.studio.build.applyOperations({ revision: 0, summary: 'a wall', operations: [wall] })
      const face = { op: 'fill', face: 'head.base.front', color: '#123456' }
      CS.studio.skin.apply({ revision: 0, summary: 'a face', operations: [face] })`),
    callTool('preparePublish', { name: 'skin', revision: 1 }),
    'Begun.',
  )
  await ask('finished', 'build a tower', 'Soon.')
  await say('finished', 'agentdir.finish')

  // Asking for the usage moves the spend into the database. What follows stays in the backlog.
  await agentdir.ledger.usage()
  await ask('direct', 'talk in private', 'In private.')

  // Koishi does not wait for a stopped plugin's last writes.
  await until(() => isStored(folder, 'agentdir/ledger', 'In private.'), 'the ledger')
  await until(() => !isStored(folder, 'agentdir/running', '{'), 'the drafts to go')
}

/** What the build itself reports of the things that differ from one writing to the next. */
async function report(folder: string) {
  const copy = tempFolder()
  cpSync(folder, copy, { recursive: true })
  const { agentdir, spend } = await openBot(copy, WRITTEN_AT + 10 * Time.minute)
  const { rows } = await agentdir.ledger.list({ limit: 500 })
  return { ledger: rows.map(factsOf), spend: await spend() }
}

const stopAll = () => takeCleanup()()

async function main(target: string) {
  assert.ok(!existsSync(target), `${target} exists, and a release's folder is never written again`)
  // Each run of a schedule names its machine.
  os.hostname = () => 'machine'
  const folder = tempFolder({ 'koishi.yml': CONFIG })
  writeFiles(join(folder, 'agents/builder'), BUILDER)
  writeFiles(join(folder, 'agents/asker'), ASKER)
  await startOnce(folder)
  await use(folder).finally(stopAll)
  const reported = await report(folder).finally(stopAll)
  writeFiles(folder, { 'reported.json': `${JSON.stringify(reported, null, 2)}\n` })
  assert.equal(readdirSync(join(folder, 'data/agentdir/spend')).length, 1, 'a backlog is left')

  const backup = join(tempFolder(), 'backup.zip')
  execFileSync(process.execPath, [BIN, 'backup', '--dir', folder, '--out', backup], {
    stdio: 'pipe',
  })
  cpSync(backup, join(folder, 'backup.zip'))
  await writeGroupBot(join(folder, 'group')).finally(stopAll)
  cpSync(folder, target, { recursive: true })
}

void main(join(__dirname, version))
