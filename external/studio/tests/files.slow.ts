import assert from 'node:assert/strict'
import Discord from '@koishijs/plugin-adapter-discord'
import OneBot from 'koishi-plugin-adapter-onebot'
import * as studio from 'koishi-plugin-agentdir-studio'
import { PNG } from 'pngjs'
import { startServer, startWithAdapter } from '../../../tests/adapters/server'

const PAINT = 'studio.skin.paint head.base.front #f00'
/** The server's one image is 1×1, so this shows that it was downloaded and read. */
const WAS_READ = /1×1/

function assertIsPainted(base64: string) {
  const { width, data } = PNG.sync.read(Buffer.from(base64, 'base64'))
  assert.deepEqual([width, data.readUInt32BE((8 * 64 + 8) * 4)], [64, 0xff0000ff])
}

async function startStudio(platform: string, adapter, config: object) {
  const suite = await startWithAdapter(platform, adapter, config)
  suite.app.plugin(studio)
  await suite.app.lifecycle.flush()
  return suite
}

describe('the studio’s files', () => {
  it('travel through OneBot, which names a quoted file by its id', async () => {
    const calls = new Map()
    const sender = { user_id: 10001, nickname: 'alice' }
    const file = { type: 'file', data: { file: 'skin.png', file_id: '/abc' } }
    const server = await startServer({
      greeting: { post_type: 'meta_event', meta_event_type: 'lifecycle', self_id: 20002 },
      onFrame({ action, params, echo }) {
        calls.set(action, params)
        const data = {
          get_login_info: { user_id: 20002, nickname: 'Bot' },
          get_msg: { message_id: 1, sender, message: [file] },
          get_group_file_url: { url: `${server.http}/image.png` },
          download_file: { file: '/cache/1' },
        }[action]
        server.push({ retcode: 0, echo, data: data ?? { message_id: 2 } })
      },
    })
    const config = { selfId: '20002', protocol: 'ws', endpoint: server.ws, responseTimeout: 5000 }
    const { handled } = await startStudio('onebot', OneBot, config)
    const from = { post_type: 'message', message_type: 'group', self_id: 20002, group_id: 555 }
    const say = (text: string, ...before: object[]) => {
      const message = [...before, { type: 'text', data: { text } }]
      return handled(() => server.push({ ...from, ...sender, sender, message_id: 3, message }))
    }

    await say('studio.skin.import', { type: 'reply', data: { id: '1' } })
    assert.equal(calls.get('get_group_file_url').file_id, '/abc')
    assert.match(JSON.stringify(calls.get('send_group_msg')), WAS_READ)

    await say(PAINT)
    await say('studio.skin.export')
    assertIsPainted(calls.get('download_file').url.split(',')[1])
    assert.equal(calls.get('upload_group_file').name, 'skin.png')
  })

  it('travel through Discord', async () => {
    const sent = []
    const user = { id: '20002', username: 'Bot', bot: true }
    const blank = { id: '1', channel_id: '555', mention_roles: [], embeds: [], content: '' }
    const server = await startServer({
      greeting: { op: 10, d: { heartbeat_interval: 60_000 } },
      onFrame({ op }) {
        const ready = { user, session_id: 's', resume_gateway_url: server.ws }
        if (op === 2) server.push({ op: 0, t: 'READY', d: ready })
      },
      answer(route, body) {
        if (route === 'GET /gateway/bot') return [200, { url: server.ws }]
        if (route !== 'POST /channels/555/messages') return [200, []]
        sent.push(body)
        return [200, { ...blank, author: user }]
      },
    })
    const config = { token: 'token', endpoint: server.http, slash: false }
    const { handled } = await startStudio('discord', Discord, config)
    const say = (content: string, attachments = []) => {
      const d = {
        ...blank,
        guild_id: '9',
        author: { id: '7', username: 'al' },
        content,
        attachments,
      }
      return handled(() => server.push({ op: 0, t: 'MESSAGE_CREATE', d }))
    }

    await say('studio.skin.import', [{ url: `${server.http}/image.png`, filename: 'skin.png' }])
    assert.match(sent.at(-1).content, WAS_READ)

    await say(PAINT)
    await say('studio.skin.export')
    assertIsPainted(sent.findLast(({ file }) => file).file)
  })
})
