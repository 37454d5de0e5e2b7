import assert from 'node:assert/strict'
import { textsOf } from '../support/model'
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
    await say([AT_BOT])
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
})
