import assert from 'node:assert/strict'
import { h } from 'koishi'
import { textsOf } from '../../../tests/support/model'
import { PNG, scriptAgent, startSuite } from '../../../tests/support/suite'

const TEXT_INPUT = 'inputs = { text = { type = "string", required = false } }'
const commandAgent = (body, inputs = TEXT_INPUT) =>
  scriptAgent(`function run(ctx, inputs) { ${body} }`, ['state'], `command = "job"\n${inputs}`)
const start = (files, options = {}) => startSuite({ agents: { worker: files }, ...options })

describe('a script’s command', () => {
  it('fills the inputs from its words, in order, and calls no model', async () => {
    const inputs = `inputs = {
      who = { type = "string" }
      count = { type = "integer" }
      note = { type = "string", required = false }
    }`
    const { ask, model } = await start(commandAgent('return inputs', inputs))
    const inputsOf = async (text) => JSON.parse((await ask(text, { channelId: 'c' }))[0])

    assert.deepEqual(await inputsOf('job ann -2'), { who: 'ann', count: -2 })
    assert.deepEqual(await inputsOf('<at id="bot"/> JOB　“ann lee” ３ a  b'), {
      who: 'ann lee',
      count: 3,
      note: 'a  b',
    })
    assert.deepEqual(await inputsOf('job <at id="42"/>1'), { who: '42', count: 1 })
    assert.deepEqual(await ask('job ann many'), ['Usage: job <who> <count> [note]'])
    assert.equal(model.requests.length, 0)
  })

  it('exists only where its agent serves, and each agent has its own', async () => {
    const bindings = [
      { agent: 'one', channelId: 'a' },
      { agent: 'two', channelId: 'b' },
    ]
    const agents = { one: commandAgent("return 'one'"), two: commandAgent("return 'two'") }
    const { ask } = await startSuite({ agents, config: { bindings } })

    assert.deepEqual(await ask('job', { channelId: 'a' }), ['one'])
    assert.deepEqual(await ask('job', { channelId: 'b' }), ['two'])
    assert.deepEqual(await ask('job', { channelId: 'c' }), [])
    assert.deepEqual(await ask('jobs', { channelId: 'a' }), [])
  })

  it('follows Koishi’s prefix', async () => {
    const { ask } = await start(commandAgent("return 'ran'"), { koishi: { prefix: ['/'] } })
    assert.deepEqual(await ask('job', { channelId: 'c' }), [])
    assert.deepEqual(await ask('/job', { channelId: 'c' }), ['ran'])
    assert.deepEqual(await ask('<at id="bot"/> job', { channelId: 'c' }), ['ran'])
  })

  it('gives way to a Koishi command of the same name, and warns of that', async () => {
    const load = (app) => app.command('job').action(() => 'from Koishi')
    const { ask, logs } = await start(commandAgent("return 'from the script'"), { load })
    assert.deepEqual(await ask('job'), ['from Koishi'])
    assert.match(logs.join('\n'), /worker.*Another plugin has the command "job"/)
  })

  it('keeps a member’s text as text', async () => {
    const load = (app) => app.command('secret').action(() => 'leaked')
    const { ask, bot } = await start(commandAgent('return inputs.text'), { load })
    const text =
      '<at type="all"/> <img src="file:///etc/hosts"/> $(secret) <execute>secret</execute>'

    assert.deepEqual(await ask(`job ${h.escape(text)}`), [text])
    assert.deepEqual(
      bot.sent[0].elements.map((element) => element.type),
      ['text'],
    )
  })

  it('posts mentions and images, or nothing at all', async () => {
    const body = `return {
      inline: { text: 'hi', mentions: [ctx.caller.id], image: { base64: '${PNG}' } },
      file: { image: 'map.png' },
      marker: { text: 'see', __image: { base64: '${PNG}' } },
      url: { image: 'file:///etc/hosts' },
      everyone: { text: 'hi', mentions: ['all'] },
    }[inputs.text]`
    const files = { ...commandAgent(body), 'map.png': Buffer.from(PNG, 'base64') }
    const { ask, bot } = await start(files)
    const image = `<img src="data:image/png;base64,${PNG}"/>`

    await ask('job inline')
    await ask('job file')
    await ask('job marker')
    assert.deepEqual(
      bot.sent.map((message) => message.content),
      [`<at id="alice"/> hi${image}`, image, `see${image}`],
    )
    assert.deepEqual(await ask('job'), [])
    assert.match((await ask('job url'))[0], /^job failed\./)
    assert.match((await ask('job everyone'))[0], /^job failed\./)
  })

  it('cuts a post that is too long, and says so', async () => {
    const { ask } = await start(commandAgent("return 'x'.repeat(9000)"))
    assert.match((await ask('job'))[0], /^x{4000}… \(cut short; 9000 characters in all\)$/)
  })

  it('shows members the author’s own errors, and only the operator a bug', async () => {
    const body = "if (inputs.text) throw new Error('no <b>' + inputs.text); ctx.nothing.here"
    const { ask, logs } = await start(commandAgent(body), {
      koishi: { i18n: { locales: ['zh-CN'] } },
    })

    assert.deepEqual(await ask('job dice'), ['job 执行失败：no <b>dice'])
    assert.deepEqual(await ask('job'), ['job 执行失败，机器人的管理者可以在日志中查看原因。'])
    assert.match(logs.join('\n'), /TypeError[^]*scripts\/job\.js:1/)
  })

  it('is known to the model afterwards', async () => {
    const { ask, model } = await start(commandAgent("return 'rolled 17'"))
    await ask('job')
    model.script('Well done.')
    await ask('How did I do?')
    assert.match(textsOf(model.requests[0]).join('\n'), /rolled 17/)
  })
})
