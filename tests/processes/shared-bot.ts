// One of several Koishi processes on one MariaDB. Its parent drives it over IPC.
import { appendFileSync } from 'node:fs'
import Server from '@koishijs/plugin-server'
import { App, Logger, Time } from 'koishi'
import * as core from 'koishi-plugin-agentdir'
import * as host from 'koishi-plugin-agentdir-host'
import { TestBot } from '../support/bot'
import { MySQLDriver } from './driver'

const settings = JSON.parse(process.argv[2])
const { name, port, baseDir, baseURL, config, hostConfig, journal, httpPort } = settings

Logger.targets = [{ record: printTrouble }]

/** The driver logs the statement of every race that is lost, and races are the point here. */
function printTrouble({ type, content }) {
  if (type !== 'info' && !content.startsWith('> INSERT')) console.error(name, content)
}

const hourly: (() => void)[] = []
const realInterval = setInterval
globalThis.setInterval = ((work, ms, ...rest) => {
  if (ms === Time.hour) hourly.push(work)
  return realInterval(work, ms, ...rest)
}) as never

/** Sets the clock, and starts what is done each hour. */
function jumpTo(time: number) {
  Date.now = () => time
  for (const work of hourly) work()
}

const app = new App({ i18n: { locales: ['en-US'] } })
app.baseDir = baseDir
app.plugin(MySQLDriver, { host: '127.0.0.1', port, user: 'root', database: 'koishi' })
// Every process has the bot `shared`, so that they all race for its slots.
for (const selfId of [name, 'shared']) app.plugin(TestBot, { selfId })
app.plugin(host, { providers: [{ id: 'main', baseURL }], chatModel: 'main:test', ...hostConfig })
app.plugin(core, config)
if (httpPort) app.plugin(Server, { host: '127.0.0.1', port: httpPort })

app.inject(['agentdir'], (ctx) => {
  // Written at once, so that it survives a SIGKILL.
  const note = ({ channel }) => appendFileSync(journal, `${name} ${channel.channelId}\n`)
  ctx.agentdir.bridge('journal', { note })
  process.send!({ ready: true })
})

const botOf = (id: string) => app.bots.find(({ selfId }) => selfId === id) as TestBot

process.on('message', async ({ id, selfId, message, call, time, sentBy }) => {
  if (time) return process.send!({ id, text: jumpTo(time) })
  if (sentBy) return process.send!({ id, text: botOf(sentBy).sent.map((it) => it.text) })
  if (call) return process.send!({ id, text: (await app.agentdir.tool(...call)).output })
  const bot = botOf(selfId)
  await bot.receive(message)
  const reply = bot.sent.findLast(({ channelId }) => channelId === message.channelId)
  process.send!({ id, text: reply?.text })
})

void app.start()
