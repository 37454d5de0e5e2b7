import assert from 'node:assert/strict'
import { join } from 'node:path'
import * as help from '@koishijs/plugin-help'
import * as core from 'koishi-plugin-agentdir'
import { textsOf } from '../../../tests/support/model'
import { scriptAgent, shareSuite, startSuite } from '../../../tests/support/suite'
import { until } from '../../../tests/support/wait'

const AT = '<at id="bot"/> '
const GROUP = { channelId: 'served' }
const ELSEWHERE = { channelId: 'elsewhere' }

const script = (command: string, rest = '') => `scripts "${command}" {
  path = "scripts/echo.js"
  allowed_tools = ["state"]
  command = "${command}"
  ${rest}
}`
const worker = {
  'scripts/echo.js': 'function run(ctx, inputs) { return JSON.stringify(Object.values(inputs)) }',
  'agent.acl': [
    script(
      'say',
      'description = "Repeats <b>you</b>."\ninputs = { text = { description = "What to say." } }',
    ),
    script(
      'roll',
      'inputs = {\ndice = "integer"\nopen = "boolean"\nfor = { enum = ["me", "all"] }\n}',
    ),
    script('names'),
    'memory {}',
  ].join('\n'),
}

function options(prefix: string[]) {
  const bindings = [
    { agent: 'worker', ...GROUP },
    { agent: 'worker', direct: true },
  ]
  return {
    agents: { worker },
    koishi: { prefix },
    config: { bindings, operators: ['test:boss'], rateLimit: { messages: 1000, commands: 1000 } },
    load(app) {
      app.plugin(help)
      app.command('weather [place:text]').action((_, place = 'here') => `sunny: ${place}`)
    },
  }
}

// The second is what `agentdir start` writes.
for (const prefix of [['/'], ['/', '']]) {
  describe(`commands under the prefixes ${JSON.stringify(prefix)}`, () => {
    const chat = shareSuite(options(prefix))

    it('leave a sentence to the agent, whichever command it begins with', async () => {
      const { ask, model } = chat()
      const sentences = [
        'help me pick a name',
        'help: I am lost',
        'weather is nice today',
        'agentdir is what?',
        '帮助我起个名字',
      ]
      for (const sentence of sentences) {
        model.script('In the group.', 'In private.')
        assert.deepEqual(await ask(AT + sentence, GROUP), ['In the group.'])
        assert.deepEqual(await ask(sentence), ['In private.'])
        assert.ok(textsOf(model.requests.at(-1)!).join().includes(sentence))
      }
      assert.deepEqual(await ask('help me, anyone', GROUP), [])
    })

    it('are not suggested for a sentence that the agent does not answer', async () => {
      const { ask } = chat()
      await ask('/agentdir.mute 1m')
      assert.deepEqual(await ask('help me pick a name'), [])
    })

    it('run without the prefix where the message is no sentence', async () => {
      const { ask, model } = chat()
      assert.deepEqual(await ask('/weather is nice'), ['sunny: is nice'])
      assert.deepEqual(await ask(`${AT}weather`, GROUP), ['sunny: here'])
      assert.deepEqual(await ask(`${AT}say a b`, GROUP), ['["a b"]'])
      assert.match((await ask('help weather'))[0], /^Command: weather/)
      assert.match((await ask('weather -h'))[0], /^Command: weather/)
      assert.match((await ask('帮助 say'))[0], /say <text>/)
      for (const text of ['agentdir.mute 1m', 'agentdir mute 1m']) {
        assert.match((await ask(text))[0], /muted/i)
      }
      assert.equal(model.requests.length, 0)
    })

    it('stay as Koishi reads them in a channel without an agent', async () => {
      const { ask } = chat()
      assert.deepEqual(await ask(`${AT}weather is nice`, ELSEWHERE), ['sunny: is nice'])
      assert.deepEqual(await ask('／weather', ELSEWHERE), [])
      assert.deepEqual(await ask('／say x', ELSEWHERE), [])
    })

    it('of a script may be typed in full width, and keep their free text', async () => {
      const { ask } = chat()
      for (const start of ['／say ', '、say ', '/say：', '/say: ', '／ｓａｙ　']) {
        assert.deepEqual(await ask(`${start}你好，Ａ１：＜b＞。`, GROUP), [
          '["你好，Ａ１：＜b＞。"]',
        ])
      }
      assert.deepEqual(await ask('／roll ＋１２ ｙｅｓ 全部', GROUP), ['[12,true,"all"]'])
      assert.deepEqual(await ask('／roll ２ 否 ｍｅ', GROUP), ['[2,false,"me"]'])
      assert.deepEqual(await ask('/names：Ann, Bob', GROUP), [])
    })

    it('of Koishi may be typed in full width, and keep their free text', async () => {
      const { ask } = chat()
      const boss = { ...ELSEWHERE, userId: 'boss' }
      const same = async (wide: string, plain: string, from = {}) => {
        const expected = await ask(plain, from)
        assert.equal(expected.length, 1)
        assert.deepEqual(await ask(wide, from), expected)
      }
      await same('／agentdir。status', '/agentdir.status', boss)
      await same('／ａｇｅｎｔｄｉｒ　ｌｉｓｔ', '/agentdir.list', boss)
      await same('/agentdir。approve －ｌ ｗｏｒｋｅｒ', '/agentdir.approve -l worker', boss)
      await same('／chat－history', '/chat-history', boss)
      await same('agentdir。memory。forget：全部', '/agentdir.memory.forget all')
      await same('／help ｗｅａｔｈｅｒ', '/help weather')
      assert.deepEqual(await ask('／weather：北京，３号'), ['sunny: 北京，３号'])

      await ask('／agentdir。document。set plan ０ 第１步：－ｃ。')
      assert.match((await ask('agentdir。document ｐｌａｎ'))[0], /\n第１步：－ｃ。$/)
    })

    it('of scripts are in help, in their agent’s channels only', async () => {
      const { ask } = chat()
      const [listing] = await ask(`${AT}help`, GROUP)
      assert.match(listing, /^Available commands:[^]*\/weather/)
      assert.deepEqual(listing.split('\n').slice(-4), [
        'Commands of worker:',
        '    /say <text>  Repeats <b>you</b>.',
        '    /roll <dice> <open> <me|all>',
        '    /names',
      ])
      assert.deepEqual(await ask('/help say', GROUP), [
        'Usage: /say <text>\nRepeats <b>you</b>.\n    text  What to say.',
      ])
      assert.doesNotMatch((await ask('/help', ELSEWHERE))[0], /worker|say/)
      assert.deepEqual(await ask('/help say', ELSEWHERE), ['Command not found.'])
    })

    it('of the host know the same operators and admins as core’s', async () => {
      const { ask } = chat()
      const admin = { ...GROUP, userId: 'ann', event: { member: { roles: ['admin'] } } }
      assert.match((await ask('/chat-history.clear', GROUP))[0], /only operators/)
      for (const from of [{ ...GROUP, userId: 'boss' }, admin]) {
        await ask('a remark', GROUP)
        assert.match((await ask('/chat-history', from))[0], /a remark/)
        await ask('/chat-history.clear', from)
        assert.match((await ask('/chat-history', from))[0], /no history/)
      }
    })
  })
}

describe('commands on a bot without a prefix', () => {
  const chat = shareSuite(options(['']))

  it('take their words as before, and no more sentences than before', async () => {
    const { ask, model } = chat()
    assert.deepEqual(await ask('weather in Rome'), ['sunny: in Rome'])
    model.script('Indeed.')
    assert.deepEqual(await ask('weather: awful'), ['Indeed.'])
  })
})

describe('Koishi’s help', () => {
  it('keeps its own filter, and lists an agent’s commands once after core is reloaded', async () => {
    const { app, ask, fork } = await startSuite({
      agents: { worker },
      load: (app) => void app.exclude(app.channel('elsewhere')).plugin(help),
    })
    fork.dispose()
    await until(() => !app.get('agentdir'), 'core to go')
    app.plugin(core, { bindings: [{ agent: 'worker' }] })
    await until(() => app.get('agentdir'), 'core to be back')
    assert.equal((await ask('help'))[0].match(/Commands of worker/g)?.length, 1)
    assert.deepEqual(await ask('help', ELSEWHERE), [])
  })
})

describe('a script’s command that another plugin has', () => {
  const agentWith = (command: string) =>
    scriptAgent("function run() { return 'script' }", ['state'], `command = "${command}"`)

  it('is a warning for as long as that plugin is loaded, and is left out of help', async () => {
    const { app, ask, operate, logs } = await startSuite({ agents: { worker: agentWith('job') } })
    const codes = () => app.agentdir.list()[0].diagnostics.map(({ code }) => code)
    app.plugin(help)
    assert.match((await ask('help'))[0], /Commands of worker/)
    assert.deepEqual(codes(), [])

    const other = app.plugin((ctx) => void ctx.command('work').alias('job'))
    await until(() => codes().length > 0, 'the warning')
    assert.match(logs.join('\n'), /worker.*Another plugin has the command "job"/)
    assert.match(await operate('agentdir.status'), /Another plugin has the command "job"/)
    assert.doesNotMatch((await ask('help'))[0], /Commands of worker/)

    other.dispose()
    await until(() => codes().length === 0, 'the warning to go')
    assert.deepEqual(await ask('job'), ['script'])
  })

  it('is found at load, and without a bot if the name is a usual one', async () => {
    const { app, root, fork, ask } = await startSuite({
      agents: { worker: agentWith('Chat_History') },
      load: (app) => void app.plugin(help),
    })
    const { diagnostics } = await core.checkDirectory(join(root, 'worker'))
    assert.deepEqual(
      diagnostics.map(({ code, severity }) => [code, severity]),
      [['script.command-taken', 'warning']],
    )
    assert.deepEqual(app.agentdir.list()[0].diagnostics, diagnostics)

    fork.dispose()
    assert.match((await ask('help'))[0], /^Available commands/)
  })
})
