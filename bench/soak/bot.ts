import { join } from 'node:path'
import type { App, ForkScope } from 'koishi'
import * as core from 'koishi-plugin-agentdir'
import * as host from 'koishi-plugin-agentdir-host'
import { freeServer, SECRET } from '../../tests/support/webhooks'
import { startApp } from '../../tests/support/app'
import { tempFolder, writeFiles } from '../../tests/support/files'
import { until } from '../../tests/support/wait'
import type { Account, Accounts } from './accounts'
import { agentFiles } from './agents'
import { agentName, AGENTS, channelId, CHANNELS, HERALDS, isDirect, PATIENCE_MS } from './plan'

const RECENT_LINES = 16
const UNLIMITED = 1e12
const SMALL_TALK = [
  'did anyone see the match?',
  '今天晚上吃什么？',
  'lol',
  '这个问题我想了很久，还是不太明白。',
]

function contentOf({ id, kind, channel }: Account) {
  if (kind === 'command') return `tally ${id} ${channel}`
  if (kind === 'runaway-command') return 'runaway'
  if (kind === 'trigger') return `ping ${id} ${channel}`
  const words = kind === 'lore' ? '灯塔还亮着吗？' : SMALL_TALK[id % SMALL_TALK.length]
  const mention = kind === 'chatter' || isDirect(channel) ? '' : '<at id="bot"/> '
  return `${mention}{q${id}}{c${channel}} ${words}`
}

function isTimeOut(logged: string, channel: string) {
  return new RegExp(`a turn in \\S*${channel}\\b\\S* failed: .*timed out`).test(logged)
}

/** Koishi itself drops one of two messages that race to create the same user or channel. */
async function introduce({ database }: App) {
  const ids = Array.from({ length: CHANNELS }, (_, index) => index)
  const users = ids.map((id) => ({ id: id + 1, authority: 1 }))
  const logins = ids.map((id) => ({
    platform: 'test',
    pid: `member${id}`,
    aid: id + 1,
    bid: id + 1,
  }))
  const groups = ids.filter((id) => !isDirect(id)).map(channelId)
  await database.upsert('user', users)
  await database.upsert('binding', logins)
  await database.upsert(
    'channel',
    groups.map((id) => ({ platform: 'test', id, guildId: id, assignee: 'bot' })),
  )
}

/** Koishi with SQLite, core and the host. All that it sends goes to the accounts. */
export async function startBot(baseURL: string, news: string, accounts: Accounts) {
  const baseDir = tempFolder()
  const names = Array.from({ length: AGENTS }, (_, agent) => agentName(agent))
  const folderOf = (agent: number) => join(baseDir, 'agents', agentName(agent))
  const writeAgent = (agent: number, version: number) =>
    writeFiles(folderOf(agent), agentFiles(agent, version, news))
  names.forEach((_, agent) => writeAgent(agent, 0))

  const hostConfig = {
    providers: [{ id: 'main', baseURL, concurrency: 64 }],
    chatModel: 'main:soak',
    modelTimeout: 5,
    // Small, so that histories fill up and are summarized within the run.
    maxContextTokens: 3000,
  }
  const coreConfig = {
    bindings: accounts.bound.map((agent, channel) => ({
      agent: agentName(agent),
      channelId: channelId(channel),
    })),
    trusted: names,
    budget: { agent: UNLIMITED, channel: UNLIMITED, member: UNLIMITED },
    rateLimit: { messages: UNLIMITED, commands: UNLIMITED },
  }
  let forks!: Record<'host' | 'core', ForkScope>
  const server = await freeServer()
  const { app, bot, logs, stop } = await startApp(
    (app) => {
      server.load(app)
      forks = { host: app.plugin(host, hostConfig), core: app.plugin(core, coreConfig) }
    },
    { baseDir },
  )
  await until(() => app.get('agentdir'), 'the agents to load', PATIENCE_MS)
  await introduce(app)
  for (const agent of HERALDS) await app.agentdir.grants.setVariable(names[agent], 'HOOK', SECRET)

  app.on('yesimbot/message', ({ data }) => accounts.noteAdmitted(Number(data.messageId)))
  app.on('before-send', (sending, { session }) => {
    const cause = accounts.all[Number(session?.messageId)]
    const timedOut = logs.slice(-RECENT_LINES).some((line) => isTimeOut(line, sending.channelId))
    accounts.noteSent(sending.channelId, sending.content, cause, timedOut)
  })

  // As much of OneBot as a mute takes. Whom a message asks to mute has the id of that message.
  const getGroupMemberInfo = async (_: string, user_id: string) => ({
    user_id,
    role: user_id === bot.selfId ? 'admin' : 'member',
  })
  bot.internal = { getGroupMemberInfo }
  bot.muteGuildMember = async (group, id) => accounts.noteMuted(group, Number(id))

  function deliver(account: Account) {
    const { id, kind, channel, member } = account
    bot.sent.length = 0
    return bot.receive({
      content: contentOf(account),
      messageId: `${id}`,
      userId: `member${member}`,
      channelId: isDirect(channel) ? undefined : channelId(channel),
      event: kind === 'mute' ? { member: { roles: [{ id: 'admin' }] } } : undefined,
    })
  }

  const send = (account: Account) =>
    accounts.during(account, () =>
      Promise.all([deliver(account), account.deliveredTwice && deliver(account)]),
    )

  function shutDown() {
    server.close()
    return stop()
  }

  const origin = await server.originOf(app)
  return { app, forks, logs, origin, stop: shutDown, folderOf, writeAgent, send }
}

export type Bot = Awaited<ReturnType<typeof startBot>>
