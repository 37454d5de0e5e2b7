/*
 * A OneBot program on loopback, after the source of
 * - NapNeko/NapCatQQ, packages/napcat-onebot: api/msg.ts, action/go-cqhttp/GetForwardMsg.ts,
 *   action/file/GetGroupFileUrl.ts, GetPrivateFileUrl.ts and GetRecord.ts, action/msg/SendMsg.ts
 * - LLOneBot/LLOneBot, src/onebot11: entities.ts, action/go-cqhttp/GetForwardMsg.ts and
 *   GetGroupFileUrl.ts and SendForwardMsg.ts, action/file/GetRecord.ts
 * - both, the action SetMsgEmojiLike
 * - NapCat's action/group/SetGroupAddRequest.ts and action/system/GetSystemMsg.ts
 */
import OneBot from 'koishi-plugin-adapter-onebot'
import type { Host } from '../conformance/hosts'
import { recording } from '../providers/transcription'
import { moderationOf } from './onebot-moderation'
import { startServer, startWithAdapter } from './server'

export const SENDER = { user_id: 10001, nickname: 'alice', card: '小爱', role: 'member' }
export const BOB = { user_id: 10003, nickname: 'Bob', card: '' }
export const segment = (type: string, data: object) => ({ type, data })
export const text = (text: string) => segment('text', { text })
export const AT_BOT = segment('at', { qq: '20002' })

const RECORD_FORMATS = ['mp3', 'amr', 'wma', 'm4a', 'spx', 'ogg', 'wav', 'flac']

const refusal = (message: string) => ({ status: 'failed', retcode: 1200, data: null, message })
const WRONG_TOKEN = { ...refusal('token验证失败'), retcode: 1403 }

type Program = 'NapCat' | 'LLOneBot'

/** The program alone. With a `token`, it turns away the clients that lack it. */
export async function startOneBotProgram(program: Program = 'NapCat', token = '') {
  const moderation = moderationOf([SENDER, BOB])
  const state = {
    ...moderation.state,
    sent: [],
    actions: [],
    files: [],
    reactions: [],
    /** The bundles that the bot sent: to whom, and each node's data. */
    forwarded: [],
    /** Whether QQ turns bundles and pictures away, as its risk control does. */
    takesTextOnly: false,
    result: undefined,
    fileResult: undefined,
    groupName: '骰子屋',
    /** What can be quoted, by id. */
    messages: { 7: [text('earlier')] } as Record<string, object[]>,
    /** Forwarded bundles by id, each a list of `[sender, segments]`. */
    bundles: {} as Record<string, [object, unknown][]>,
    /** The content of members' files, by id. */
    uploads: {} as Record<string, string>,
    /** What is spoken in members' voice messages, by file. */
    records: {} as Record<string, string>,
    /** Requests to join, by flag. `answer` is the first that anyone gave. */
    joinRequests: {} as Record<string, { answer?: [approve: boolean, reason?: string] }>,
    /** An action's answer waits for its promise here. */
    delays: {} as Record<string, Promise<unknown>>,
  }
  let lastId = 100
  const innerBundles = new Set<string>()

  /** NapCat gives inner bundles along with the outer one. LLOneBot has `content` for `message`. */
  function unpack(id: string) {
    return state.bundles[id].map(([sender, content]) => {
      if (program === 'LLOneBot') return { sender, content }
      const message = (content as ReturnType<typeof segment>[]).map((part) => {
        if (part.type !== 'forward') return part
        innerBundles.add(part.data['id'])
        return segment('forward', { ...part.data, content: unpack(part.data['id']) })
      })
      return { sender, message }
    })
  }

  function linkTo(id: string) {
    if (!(id in state.uploads)) return refusal('real fileUUID not found!')
    // LLOneBot downloads the file itself, in the version that was read.
    const folder = program === 'NapCat' ? `${server.http}/files` : 'file:///C:/QQ'
    return { data: { url: `${folder}/${id}` } }
  }

  function forward(to: unknown, messages) {
    if (!to) return refusal('请指定正确的 group_id 或 user_id')
    if (!messages?.length) return refusal('未指定消息内容')
    if (messages.some(({ type }) => type !== 'node'))
      return refusal('转发消息不能和普通消息混在一起发送')
    if (state.takesTextOnly) return refusal('发送合并转发消息失败')
    state.forwarded.push({ to, nodes: messages.map(({ data }) => data) })
    return { data: { message_id: ++lastId, forward_id: `forward-${lastId}` } }
  }

  const actions = {
    send_group_forward_msg: ({ group_id, messages }) => forward(group_id, messages),
    send_private_forward_msg: ({ user_id, messages }) => forward(user_id, messages),
    get_login_info: () => ({ data: { user_id: 20002, nickname: 'Bot' } }),
    get_stranger_info: ({ user_id }) => ({ data: { user_id, nickname: '新人' } }),
    get_group_info: ({ group_id }) => ({ data: { group_id, group_name: state.groupName } }),
    get_group_list: () => ({ data: [{ group_id: 555, group_name: state.groupName }] }),
    ...moderation.actions,
    get_msg({ message_id }) {
      const { user_id, group_id } = state.posts[message_id] ?? {}
      const sender = moderation.memberOf(user_id) ?? (user_id ? { user_id } : BOB)
      const message = state.messages[message_id] ?? [text('earlier')]
      return { data: { message_id, group_id, sender, message } }
    },
    get_forward_msg({ id, message_id = id }) {
      if (typeof message_id !== 'string') return refusal('message_id is required')
      if (!state.bundles[message_id] || innerBundles.has(message_id)) {
        return refusal('消息已过期或者为内层消息，无法获取转发消息')
      }
      return { data: { messages: unpack(message_id) } }
    },
    get_group_file_url: ({ group_id, file_id }) =>
      group_id ? linkTo(file_id) : refusal('group_id is required'),
    get_record({ file, out_format }) {
      if (!(file in state.records)) return refusal('file not found')
      if (!RECORD_FORMATS.includes(out_format))
        return refusal('转换失败 out_format 字段可能格式不正确')
      const path = `/tmp/records/${file}.${out_format}`
      // LLOneBot adds the content only with `enableLocalFile2Url`, in the version that was read.
      if (program === 'LLOneBot') return { data: { file: path } }
      const base64 = recording(out_format, state.records[file]).toString('base64')
      return { data: { file: path, url: path, base64 } }
    },
    set_msg_emoji_like({ message_id, emoji_id }) {
      if (!message_id || !emoji_id) return refusal('message_id and emoji_id are required')
      state.reactions.push([String(message_id), String(emoji_id)])
      return state.result ?? { data: null }
    },
    set_group_add_request({ flag, approve, reason }) {
      if (typeof flag !== 'string') return refusal('flag must be a string')
      if (!state.joinRequests[flag]) return refusal('No such request')
      // It finds a request that is answered already too, and reports success.
      state.joinRequests[flag].answer ??= [String(approve) !== 'false', reason]
      return { data: null }
    },
    get_group_system_msg() {
      const all = Object.entries(state.joinRequests)
      const join_requests = all.map(([flag, it]) => ({ request_id: +flag, checked: !!it.answer }))
      return { data: { invited_requests: [], join_requests } }
    },
    get_private_file_url: ({ file_id }) => linkTo(file_id),
  }

  function resultOf({ action, params }) {
    state.actions.push(action)
    if (action in actions) return actions[action](params)
    if (action.includes('_file')) {
      state.files.push([action, params])
      return state.fileResult ?? { data: { file: '/tmp/napcat/1' } }
    }
    if (!action.startsWith('send_')) return { retcode: 1404 }
    if (state.takesTextOnly && params.message.some(({ type }) => type === 'image'))
      return refusal('')
    state.sent.push(params.message)
    return state.result ?? { data: { message_id: ++lastId } }
  }
  const server = await startServer({
    answer(route) {
      const content = state.uploads[route.replace('GET /files/', '')]
      return content === undefined ? undefined : [200, content]
    },
    greeting: { post_type: 'meta_event', meta_event_type: 'lifecycle', self_id: 20002 },
    async onFrame(frame) {
      const result = resultOf(frame)
      if (frame.action in state.delays) await state.delays[frame.action]
      server.push({ retcode: 0, echo: frame.echo, ...result })
    },
    // The WebSocket servers of both programs accept first, and then refuse in these words.
    refusalOf: ({ headers }) =>
      token && headers.authorization !== `Bearer ${token}` && { ...WRONG_TOKEN, echo: null },
  })
  return { server, state, nextId: () => ++lastId }
}

export async function startOneBot(program: Program = 'NapCat', host?: Host) {
  const { server, state, nextId } = await startOneBotProgram(program)
  // The adapter never clears these timers, so the process lasts as long as they do.
  const config = { selfId: '20002', protocol: 'ws', endpoint: server.ws, responseTimeout: 5000 }
  const suite = await startWithAdapter('onebot', OneBot, config, host)
  const say = (message: object[], where: object = { message_type: 'group', group_id: 555 }) =>
    suite.handled(() =>
      server.push({
        post_type: 'message',
        self_id: 20002,
        user_id: SENDER.user_id,
        sender: SENDER,
        time: Math.floor(Date.now() / 1000),
        message_id: nextId(),
        message,
        ...where,
      }),
    )

  /** Someone asks to join the group. Gives the request's flag. */
  function askToJoin(user_id: number, comment: string, fields: object = {}) {
    const flag = String(1_700_000_000_000_000 + nextId())
    const request = { request_type: 'group', sub_type: 'add', user_id, comment, flag, ...fields }
    state.joinRequests[request.flag] ??= {}
    server.push({ post_type: 'request', self_id: 20002, group_id: 555, ...request })
    return request.flag
  }
  return { ...suite, server, state, say, askToJoin }
}
