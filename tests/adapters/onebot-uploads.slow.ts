import assert from 'node:assert/strict'
import { once } from 'node:events'
import HTTP from '@koishijs/plugin-http'
import Server from '@koishijs/plugin-server'
import OneBot from 'koishi-plugin-adapter-onebot'
import { WebSocket } from 'ws'
import { afterTest } from '../support/cleanup'
import { textsOf } from '../support/model'
import { startSuite } from '../support/suite'
import { until } from '../support/wait'
import { AT_BOT, segment, startOneBot } from './onebot-server'

describe("OneBot's notice of an upload", () => {
  it('is read as a file, unless a message brings the same file', async function () {
    this.timeout(20_000)
    const { server, state, say, handled, model } = await startOneBot()
    state.uploads = { a: 'first', b: 'second', c: 'third' }
    const notice = { post_type: 'notice', notice_type: 'group_upload', self_id: 20002 }
    const notify = (name: string, id: string) =>
      server.push({ ...notice, group_id: 555, user_id: 10001, file: { id, name, busid: 102 } })

    notify('a.txt', 'another id')
    await say([segment('file', { file: 'a.txt', file_id: 'a' })])
    await say([segment('file', { file: 'b.txt', file_id: 'b' })])
    notify('b.txt', 'b')
    await handled(() => notify('c.txt', 'c'))

    model.otherwise('ok')
    await say([AT_BOT, segment('text', { text: 'look' })])
    const files = textsOf(model.requests[0], 'user').slice(0, -1)
    assert.deepEqual(
      files.map((it) => /sender="(.+?)".*name="(.+?)".*> "(\w+)"/s.exec(it)?.slice(1)),
      [
        ['小爱', 'a.txt', 'first'],
        ['小爱', 'b.txt', 'second'],
        ['小爱', 'c.txt', 'third'],
      ],
    )
    assert.equal(state.actions.filter((action) => action === 'get_group_file_url').length, 3)
  })

  it('is heard over a reverse connection too', async function () {
    this.timeout(20_000)
    const forks = []
    const { app } = await startSuite({
      agents: {},
      load(app) {
        app.plugin(HTTP)
        forks.push(app.plugin(Server, { host: '127.0.0.1', port: 41_000, maxPort: 42_000 }))
        const config = { selfId: '20002', protocol: 'ws-reverse', responseTimeout: 1000 }
        forks.unshift(app.plugin(OneBot, config as never))
      },
    })
    afterTest(() => forks.forEach((fork) => fork.dispose()))
    const bot = await until(() => app.bots.find(({ platform }) => platform === 'onebot'))
    const port = await until(() => app.get('server')?.port)
    const headers = { 'x-client-role': 'Universal', 'x-self-id': '20002' }
    const socket = new WebSocket(`ws://127.0.0.1:${port}/onebot`, { headers })
    afterTest(() => socket.terminate())
    socket.on('message', (frame) => {
      const { action, echo } = JSON.parse(String(frame))
      const answer =
        action === 'get_login_info' ? { retcode: 0, data: { user_id: 20002 } } : { retcode: 1404 }
      socket.send(JSON.stringify({ ...answer, echo }))
    })
    await once(socket, 'open')
    await until(() => bot.isActive && bot.status === 1)

    const heard = new Promise((resolve) => app.once('message', ({ content }) => resolve(content)))
    const file = { id: 'c', name: 'c.txt' }
    socket.send(
      JSON.stringify({
        post_type: 'notice',
        notice_type: 'group_upload',
        group_id: 555,
        user_id: 7,
        file,
      }),
    )
    assert.equal(await heard, '<file src="c.txt" file="c.txt" file-id="c"/>')
  })
})
