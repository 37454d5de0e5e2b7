// The second bot of a release, in its folder `group`, with all the services that it deals with.
import HTTP from '@koishijs/plugin-http'
import OneBot from 'koishi-plugin-adapter-onebot'
import { freeServer, SECRET, senderTo } from '../support/webhooks'
import { startOneBotProgram, text } from '../adapters/onebot-server'
import { startEmbeddings } from '../providers/embeddings'
import { startImages } from '../providers/images'
import { startTranscription } from '../providers/transcription'
import { afterTest } from '../support/cleanup'
import { rss, startFeed } from '../support/feeds'
import { until } from '../support/wait'
import { openBot } from './bot'

export const QQ_GROUP = {
  platform: 'onebot',
  selfId: '20002',
  channelId: '555',
  guildId: '555',
  direct: false,
}
export const JOIN_FLAG = '1700000000000001'

export const channelOf = (channelId: string) => ({
  platform: 'test',
  selfId: 'bot',
  channelId,
  guildId: channelId,
  direct: false,
})

/** Its links name no port, since they are kept. */
export const feedOf = (...numbers: number[]) =>
  rss(numbers.map((n) => `<title>Item ${n}</title><link>https://news.invalid/${n}</link>`))

function setEnv(variables: Record<string, string>) {
  Object.assign(process.env, variables)
  afterTest(() => Object.keys(variables).forEach((name) => delete process.env[name]))
}

export async function openGroupBot(folder: string, time: number, feedBody: string) {
  const feed = await startFeed(feedBody)
  setEnv({ RELEASE_FEED: feed.url, RELEASE_HOOK: SECRET })
  const vectors = await startEmbeddings()
  const ears = await startTranscription()
  const images = await startImages('openai')
  const server = await freeServer()
  const opened = await openBot(folder, time, {
    load: server.load,
    providers: [vectors.provider, ears.provider, images.provider],
    embeddingModel: vectors.model,
    transcriptionModel: ears.model,
    imageModel: images.model,
    models: [
      { model: 'main:model', price: { currency: 'CNY', input: 2, output: 8 } },
      { model: images.model, price: { currency: 'USD', picture: 0.06 } },
    ],
  })
  const { app, agentdir, bot } = opened

  const origin = await server.originOf(app)

  const qq = await startOneBotProgram()
  app.plugin(HTTP)
  const adapter = app.plugin(OneBot, {
    selfId: QQ_GROUP.selfId,
    protocol: 'ws',
    endpoint: qq.server.ws,
    responseTimeout: 5000,
  })
  afterTest(() => adapter.dispose())
  await until(() => app.bots[`onebot:${QQ_GROUP.selfId}`]?.isActive, 'the QQ bot')
  const push = (event: object) =>
    qq.server.push({ self_id: 20002, group_id: 555, time: Math.floor(Date.now() / 1000), ...event })
  qq.state.joinRequests[JOIN_FLAG] = {}

  /** A QQ member sets off the trigger that mutes. Gives what its script reports. */
  async function spam(sender: { user_id: number }) {
    const before = qq.state.sent.length
    const message = { message: [text('buy gold')], message_id: qq.nextId() + sender.user_id }
    push({
      post_type: 'message',
      message_type: 'group',
      user_id: sender.user_id,
      sender,
      ...message,
    })
    const [report] = await until(() => qq.state.sent[before], "the trigger's answer")
    return report.data.text
  }

  return {
    ...opened,
    feed,
    spam,
    qq: qq.state,
    embedded: vectors.state.batches,
    heard: ears.state.heard,
    askToJoin: () =>
      push({
        post_type: 'request',
        request_type: 'group',
        sub_type: 'add',
        user_id: 7,
        comment: 'I build castles',
        flag: JOIN_FLAG,
      }),
    /** The sender has the address from before the agent was renamed. */
    deliver: (id: string) =>
      senderTo(`${origin}/agentdir/webhooks/crier/git`).deliver({ id }, { id }),
    /** What the feed and the webhook have posted in a channel. */
    posts: (channel: string) =>
      bot.sent
        .filter(({ channelId }) => channelId === channel)
        .flatMap(({ text }) => /Item \d|Delivery \w+/.exec(text)?.[0] ?? [])
        .sort(),
    untilEmbedded: () =>
      until(async () =>
        /(\d+) of \1 passages/.test(await opened.operate('desk', 'agentdir.status')),
      ),
    ledger: async () => (await agentdir.ledger.list({ limit: 500 })).rows,
  }
}

export type GroupBot = Awaited<ReturnType<typeof openGroupBot>>
