// A bot that talks until it is killed. It notes in a journal whatever it knows to be complete.
import { appendFileSync } from 'node:fs'
import { setTimeout as sleep } from 'node:timers/promises'
import { App, Logger } from 'koishi'
import * as host from 'koishi-plugin-agentdir-host'
import { TestBot } from '../support/bot'

const { baseDir, baseURL, journal, stopsInTool } = JSON.parse(process.argv[2])
const note = (line) => appendFileSync(journal, `${line}\n`)
Logger.targets = [{ record: ({ type, content }) => type !== 'info' && note(`warned ${content}`) }]

const work = {
  name: 'work',
  description: 'Works.',
  inputSchema: { jsonSchema: { type: 'object' } },
  async execute({ job }) {
    note(`ran ${job}`)
    if (stopsInTool) process.send!('in the tool')
    await sleep(stopsInTool ? 60_000 : 3)
    return `${job} ${'y'.repeat(6000)}`
  },
}

function init({ channel }) {
  channel.subscribe('internal', ({ type, message }) => {
    if (type === 'message.appended') note(`stored ${message.id}`)
  })
}

const app = new App()
app.baseDir = baseDir
// Events in a direct chat never reach the database, and SQLite would double the time of a start.
app.set('database', {})
app.plugin(TestBot, {})
const providers = [{ id: 'main', baseURL }]
app.plugin(host, { providers, chatModel: 'main:test', maxContextTokens: 3000 })

app.inject(['yesimbot'], (ctx) => {
  ctx.yesimbot.agent.use({ setup: () => ({ name: 'worker', init, tools: [work] }) })
  const chat = { platform: 'test', selfId: 'bot', channel: { id: 'private:alice', type: 1 } }
  const text = 'x'.repeat(1000)
  process.once('message', async () => {
    for (;;) await ctx.yesimbot.messenger.post({ ...chat, eventType: 'test.due', text })
  })
  process.send!('ready')
})

void app.start()
