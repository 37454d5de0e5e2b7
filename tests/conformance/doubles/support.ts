import { jsonSchema } from 'ai'
import { startApp } from '../../support/app'
import { tempFolder } from '../../support/files'
import { callTool, startModel, textsOf } from '../../support/model'
import { latch, until } from '../../support/wait'
import { G1, type Host } from '../hosts'

export const GROUP = { channelId: 'lobby' }
export const EVENT = {
  platform: 'test',
  selfId: 'bot',
  channel: { id: 'lobby', type: 0 },
  eventType: 'tick',
  text: 'It is nine.',
}

export const tool = (name: string, execute = (): unknown => 'ok') => ({
  name,
  description: name,
  inputSchema: jsonSchema({ type: 'object' }),
  execute,
})

/** A plugin that offers tools in the words of either generation. */
export const offering = (...tools) => ({
  tools,
  extendTools: (g1Tools) => g1Tools ?? Object.fromEntries(tools.map((each) => [each.name, each])),
})

export const callBoth = (first, second) => ({
  toolCalls: [...callTool(first).toolCalls, ...callTool(second).toolCalls],
})

/** A host, with one plugin that records the turns' results and one made of `hooks`. */
export async function start(host: Host, hooks = {}, { baseDir = tempFolder(), ...options } = {}) {
  const model = await startModel()
  const load = (app) => host.load(app, { baseURL: model.baseURL, ...options })
  const running = await startApp(load, { baseDir })
  const { bot } = running
  const yesimbot = running.app.get('yesimbot')
  const results = []
  const onTurnFinish = (result) => void results.push(result)
  yesimbot.agent.use({ setup: () => ({ name: 'recorder', onTurnFinish }) })
  const dispose = yesimbot.agent.use({ setup: () => ({ name: 'tiny', ...hooks }) })

  const say = (text) => (host.repliesByTool ? callTool('send_message', { messages: [text] }) : text)
  model.otherwise(say('Done.'))

  /** Runs a turn in which the model takes `steps` and then answers, and returns its result. */
  async function turn(...steps) {
    const index = results.length
    model.script(...steps)
    await bot.receive({ content: 'hello' })
    return until(() => results[index])
  }

  /** Has the model's next answer wait until the test lets it go. */
  function hold(answer = say('Done.')) {
    const [asked, released] = [latch(), latch()]
    model.script(() => (asked.open(), released.opened.then(() => answer)))
    return { asked: asked.opened, release: released.open }
  }

  const seen = (role?) => textsOf(model.requests.at(-1), role).join('\n')
  const sent = () => bot.sent.map(({ content }) => content)
  return { ...running, model, yesimbot, results, dispose, say, turn, hold, seen, sent }
}

/** The example of YesImBot's documentation. */
export const SAY_HELLO = {
  tools: [tool('say_hello', () => 'Hello, Alice')],
  appendSystemPrompt: () => 'Greet with say_hello.',
}

/** Runs a turn with one tool call, and returns the events and hooks in the order they came. */
export async function traceTurn(host: Host) {
  const trace = []
  const events = {}
  const hooks = ['extendInstructions', 'transformEntries', 'prepareStep', 'onTurnFinish']
  const { app, turn } = await start(host, {
    ...offering(tool('probe')),
    ...Object.fromEntries(hooks.map((name) => [name, () => void trace.push(name)])),
    init({ channel }) {
      channel.subscribe(host === G1 ? 'internal' : 'agent', (event) => {
        events[event.type] = event
        if (event.type !== 'turn.delta') trace.push(event.type)
      })
    },
  })
  app.on('yesimbot/message', () => void trace.push('yesimbot/message'))
  await turn(callTool('probe'), 'Done.')
  return { trace: trace.join(' '), events }
}
