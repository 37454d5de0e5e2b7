// Has a bot store each kind of thing that came after 0.1.0, and keeps its folder as a kill leaves
// it. When a release stores something new, add it here and to group.slow.ts.
import assert from 'node:assert/strict'
import { cpSync, existsSync, readdirSync, renameSync } from 'node:fs'
import { join } from 'node:path'
import { h, Time } from 'koishi'
import { SENDER } from '../adapters/onebot-server'
import { recording } from '../providers/transcription'
import { sample } from '../support/documents'
import { tempFolder, writeFiles } from '../support/files'
import { callTool } from '../support/model'
import { latch, until } from '../support/wait'
import { evalCode, factsOf, isStored, WRITTEN_AT } from './bot'
import { channelOf, feedOf, type GroupBot, openGroupBot, QQ_GROUP } from './group'

/** Above any that Linux gives, so that the draft never seems to be a running process's. */
const DEAD_PID = 2 ** 22 + 1

const CONFIG = `plugins:
  database-sqlite: { path: koishi.db }
  agentdir-host: {}
  agentdir-studio: {}
  agentdir:
    operators: ['test:operator']
    rateLimit: { messages: 1000, commands: 1000 }
`

/** Most things have a channel to themselves, so that the tests do not disturb each other. */
const CHANNELS = 'main elsewhere news paused tuned media cleared filtered revised'.split(' ')

const CRIER = {
  'instructions.md': 'You run a group.\n',
  'agent.acl': `memory { share = "agent" }
history {}
web {}
handoff {}
draw { per_member = 1 }
moderation {
  unattended { actions = ["mute"]  per_hour = 1 }
}
feeds "news" { url = env("RELEASE_FEED")  interval = "1m"  channels = ["news", "paused"] }
webhooks "git" { secret = env("RELEASE_HOOK")  script = "announce"  channels = ["news", "paused"] }
events "join-request" { script = "screen" }
triggers "spam" { keywords = ["gold"]  script = "mute" }
scripts "announce" { path = "announce.js"  allowed_tools = ["state"] }
scripts "screen" { path = "screen.js"  allowed_tools = ["state"] }
scripts "mute" { path = "mute.js"  allowed_tools = ["group.mute"] }
`,
  'announce.js': 'const run = (ctx, { body }) => `Delivery ${body.id}`\n',
  'screen.js': 'const run = (ctx, { name }) => ({ text: `${name} waits.` })\n',
  'mute.js': `const run = (ctx, { member }) =>
  ctx.group.mute({ member: member.id }).then(() => 'muted', (error) => error.message)
`,
}

const CLERK = {
  'instructions.md': 'You answer from documents.\n',
  'knowledge/rules.pdf': sample('rules.pdf'),
  'knowledge/shop.md': '# Shop\nRefund within a week.\n',
}

const BUILDER = {
  'instructions.md': 'You build things.\n',
  'agent.acl': 'collaboration {}\nuses { bridges = ["studio.build"] }\n',
}

/** Approvals, overrides, versions of a file, and a deleted agent whose name is used again. */
async function setUp({ agentdir, operate, untilEmbedded }: GroupBot) {
  const { bindings, files } = agentdir
  for (const agent of ['crier', 'builder']) await operate('main', `agentdir.approve ${agent}`)
  await bindings.bind(QQ_GROUP, 'crier')
  for (const channel of CHANNELS) await bindings.bind(channelOf(channel), 'crier')
  await bindings.bind(channelOf('site'), 'builder')
  await bindings.bind(channelOf('desk'), 'clerk')
  await untilEmbedded()
  await bindings.override(channelOf('tuned'), {
    model: 'main:other',
    will: { keywords: ['dice'] },
    replies: { bubbles: true },
    note: 'This group is for beginners.',
  })

  const { revision } = await files.read('crier', 'instructions.md')
  await files.save('crier', 'instructions.md', 'You run a busy group.\n', { revision })
  await files.keepDiscarded('crier', 'instructions.md', 'Never saved.\n')

  await agentdir.install(tempFolder({ 'instructions.md': 'You are old.\n' }), { name: 'guest' })
  await bindings.bind(channelOf('lobby'), 'guest')
  await files.removeAgent('guest')
  await agentdir.install(tempFolder({ 'instructions.md': 'You are new.\n' }), { name: 'guest' })
}

/** One channel gets a feed's item and a delivery, and in a paused one they wait. */
async function post({ app, operate, feed, pass, deliver, posts }: GroupBot) {
  const rows = () => app.database.get('agentdir_feed', {})
  await until(async () => (await rows()).length === 3, 'the feed and its two channels')
  await operate('paused', 'agentdir.pause')
  feed.body = feedOf(2, 1)
  pass(Time.minute)
  assert.match(await deliver('first'), /^202/)
  await until(() => posts('news').length === 2, 'both posts')
}

async function moderate({ qq, askToJoin, spam }: GroupBot) {
  askToJoin()
  await until(() => qq.sent.length > 0, 'the screening')
  assert.equal(await spam(SENDER), 'muted')
}

/** Notes, a picture, a build, and what the host keeps beside a history. */
async function talk({ app, model, ask, operate, heard }: GroupBot) {
  await ask(
    'main',
    'remember this',
    callTool('memory', { remember: 'keeps bees', important: true }),
    callTool('drawPicture', { prompt: 'a hive' }),
    'Noted.',
  )
  await ask(
    'site',
    'build a floor',
    evalCode(`const { build } = CS.studio
      const floor = { op: 'fill', from: [0, 0, 0], to: [4, 0, 4], block: 'stone', part: 'floor' }
      build.applyOperations({ revision: 0, operations: [floor] })
      build.setSpawn({ revision: 1, at: [1, 1, 1] })
      build.setTour({ revision: 2, stops: [{ at: [1, 1, 2] }, { at: [3, 1, 3], lookAt: [0, 0, 0] }] })`),
    'Built.',
  )

  const voice = h.audio(recording('ogg', 'spoken words'), 'audio/ogg')
  await ask('media', `listen ${voice}`, 'Heard.')
  await ask('media', `look ${h.image('ftp://pictures.invalid/a.png')}`, 'I cannot see it.')
  assert.deepEqual(heard, ['spoken words'])

  await ask('cleared', 'talk before the clearing', 'Yes.')
  await app.database.setUser('test', 'operator', { authority: 4 })
  await operate('cleared', 'chat-history.clear')
  await ask('cleared', 'talk after the clearing', 'Yes.')

  const refusal = { error: { message: 'Content Exists Risk' }, status: 400 }
  model.otherwise((request) => (JSON.stringify(request).includes('forbidden') ? refusal : 'Fine.'))
  await ask('filtered', 'forbidden words')
  await ask('filtered', 'harmless words')
}

/** Ends with a turn under way, and a recall that has been heard but not carried out. */
async function beInterrupted({ bot, model, ask }: GroupBot, folder: string) {
  const revise = (type: string, id: string, content = '') => {
    const message = { id, elements: h.parse(content) }
    bot.dispatch(bot.session({ type, channel: { id: 'revised', type: 0 }, message }))
  }
  const say = (messageId: string, content: string) =>
    bot.receive({ channelId: 'revised', userId: 'member', messageId, content })
  await say('edited', 'a typo')
  await say('recalled', 'regretted words')
  await ask('revised', 'hello', 'Hello.')
  revise('message-updated', 'edited', 'words that are too long for the line. '.repeat(10))
  await until(() => isStored(folder, 'agentdir-host', '"replaces":true'), 'the edit')

  const { open, opened } = latch()
  model.script(() => opened.then(() => 'Too late.'))
  void bot.receive({ channelId: 'main', userId: 'member', content: '<at id="bot"/> cut off' })
  await until(() => isStored(folder, 'agentdir/running', 'cut off'), 'the draft')
  return { recall: () => revise('message-deleted', 'recalled'), release: open }
}

export async function writeGroupBot(target: string) {
  const folder = tempFolder({ 'koishi.yml': CONFIG })
  for (const [name, files] of Object.entries({ crier: CRIER, clerk: CLERK, builder: BUILDER })) {
    writeFiles(join(folder, 'agents', name), files)
  }
  const group = await openGroupBot(folder, WRITTEN_AT, feedOf(1))
  for (const step of [setUp, post, moderate, talk]) await step(group)
  await group.agentdir.rename('crier', 'herald')
  const { recall, release } = await beInterrupted(group, folder)
  const ledger = (await group.ledger()).map(factsOf)
  const { total } = await group.agentdir.ledger.spending()

  // In one tick, so that the bot gets no further.
  recall()
  cpSync(folder, target, { recursive: true })
  release()

  assert.ok(existsSync(join(target, 'data/agentdir/recalls.v1.jsonl')), 'a recall is left')
  const running = join(target, 'data/agentdir/running')
  for (const name of readdirSync(running)) {
    renameSync(
      join(running, name),
      join(running, name.replace(`.${process.pid}.`, `.${DEAD_PID}.`)),
    )
  }
  writeFiles(target, { 'reported.json': `${JSON.stringify({ ledger, total }, null, 2)}\n` })
}
