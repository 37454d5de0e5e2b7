// Official QQ on loopback. Payloads and codes follow bot.q.qq.com/wiki/develop/api-v2/autogen/:
// event/group_message_create.html, event/c2c_message_create.html and
// api/v2_groups_group_openid_messages.post.html. `mentions` follows nonebot/adapter-qq#195.
import QQ from '@koishijs/plugin-adapter-qq'
import { OWN } from '../conformance/hosts'
import { startServer, startWithAdapter } from './server'

export const BOT = { id: '20002', username: 'Bot' }
/** In a group, the bot has another id. */
export const BOT_MENTION = { ...BOT, id: '42F7D2FB', bot: true, is_you: true, scope: 'single' }

const ALLOWED_REPLIES = 5
/**
 * QQ publishes no rule. It refuses even `1.sh`, and takes it with `。` (tencent-connect/botpy#144).
 * So this refuses IP addresses, and words that end as some domains do.
 */
const LINK = /\w\.([a-z]{2}|com|net|org|online)\b|\d+(\.\d+){3}/i

const indexOf = (id: string) => `REFIDX_${id}==`

interface Saying {
  content?: string
  minutesAgo?: number
  direct?: boolean
  /** In the form for a group that lets the bot see all messages. */
  all?: boolean
  role?: 'owner' | 'admin' | 'member'
  mentions?: object[]
  attachments?: object[]
  /** Further fields of the payload. */
  more?: object
  quote?: { of: string; content: string; author?: object }
}

function frameOf(id: string, saying: Saying) {
  const { content = ' roll', minutesAgo = 0, role = 'member', quote } = saying
  const d = {
    id,
    content,
    attachments: saying.attachments,
    timestamp: new Date(Date.now() - minutesAgo * 60_000).toISOString(),
    message_type: quote ? 103 : 0,
    message_scene: {
      source: 'default',
      ext: [...(quote ? [`ref_msg_idx=${indexOf(quote.of)}`] : []), `msg_idx=${indexOf(id)}`],
    },
    msg_elements: quote && [
      { msg_idx: indexOf(quote.of), content: quote.content, author: quote.author },
    ],
    ...saying.more,
  }
  if (saying.direct) {
    const author = { id: 'ALICE', user_openid: 'ALICE', username: '', bot: false }
    return { op: 0, t: 'C2C_MESSAGE_CREATE', d: { ...d, author } }
  }
  const author = { id: 'ALICE', username: 'Alice', bot: false, member_role: role }
  return {
    op: 0,
    t: saying.all ? 'GROUP_MESSAGE_CREATE' : 'GROUP_AT_MESSAGE_CREATE',
    d: { ...d, author, mentions: saying.mentions, group_id: 'GROUP', group_openid: 'GROUP' },
  }
}

/** Takes five replies to a message, each with a number of its own, and nothing else. */
export async function startQQ({ maySendLinks = false, host = OWN } = {}) {
  const sent = []
  const uploads = []
  const refused = []

  function refusalOf(route: string, { msg_id, msg_seq, content }): [number, number, string] {
    const hasLink = !maySendLinks && LINK.test(content)
    if (route.includes('/channels/')) return hasLink ? [403, 304003, 'url not allowed'] : undefined
    if (!msg_id) return [400, 40034105, '主动消息发送失败，无权限']
    // Whether the number of a refused reply is free again is not written, so here it is not.
    if ([...sent, ...refused].some((it) => it.msg_id === msg_id && it.msg_seq === msg_seq)) {
      return [400, 40054005, '消息被去重']
    }
    if (sent.filter((it) => it.msg_id === msg_id).length >= ALLOWED_REPLIES) {
      return [400, 40034128, '被动回复时间或次数超限']
    }
    return hasLink ? [400, 40054010, '不允许发送URL'] : undefined
  }

  function post(route: string, body) {
    const [status, code, message] = refusalOf(route, body) ?? []
    if (status) {
      refused.push({ route, ...body })
      return [status, { code, message }]
    }
    const id = `sent-${sent.push({ route, ...body })}`
    return [200, { id, timestamp: new Date().toISOString(), ext_info: { ref_idx: indexOf(id) } }]
  }

  const server = await startServer({
    greeting: { op: 10, d: { heartbeat_interval: 60_000 } },
    onFrame({ op }) {
      if (op === 2) server.push({ op: 0, t: 'READY', d: { user: BOT, session_id: 's' } })
    },
    answer(route, body) {
      if (route === 'GET /gateway') return [200, { url: server.ws }]
      if (route === 'GET /users/@me') return [200, BOT]
      if (route === 'GET /notes') return [200, 'bring dice']
      if (route.endsWith('/files')) return [200, { file_info: `file-${uploads.push(body)}` }]
      if (route.endsWith('/messages')) return post(route, body)
    },
  })
  const suite = await startWithAdapter(
    'qq',
    QQ,
    {
      id: '1',
      token: 'token',
      type: 'public',
      authType: 'bot',
      intents: 1 << 25,
      protocol: 'websocket',
      endpoint: server.http,
    },
    host,
  )
  const push = (id: string, saying: Saying = {}) => server.push(frameOf(id, saying))
  const say = (id: string, saying?: Saying) => suite.handled(() => push(id, saying))
  return { ...suite, server, sent, uploads, refused, push, say }
}
