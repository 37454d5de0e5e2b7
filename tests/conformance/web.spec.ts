import assert from 'node:assert/strict'
import { startSite } from '../support/site'
import { GROUP, onEachHost } from './on-each-host'

onEachHost('links', (start) => {
  it('are opened once approved, if a member gave them, also before a reload', async () => {
    const { url, host, asked } = await startSite()
    const { app, ask, use, operate, fork, bot, model } = await start({
      agents: { reader: { 'agent.acl': 'web {}' } },
      config: { webPrivateHosts: [host] },
    })
    const open = (path: string) => use('openLink', { url: url + path }, GROUP)
    await ask(`看这个：${url}/news，很有意思`, { ...GROUP, userId: 'bob' })
    await ask(`${url}/old`, { ...GROUP, userId: 'bob' })
    await ask(`${url}/gone`, { ...GROUP, userId: 'bob', messageId: 'gone' })
    const where = { guild: { id: GROUP.channelId }, channel: { id: GROUP.channelId, type: 0 } }
    bot.dispatch(bot.session({ type: 'message-deleted', message: { id: 'gone' }, ...where }))

    assert.match(await open('/news'), /awaiting the operator's approval/)
    assert.match(await operate('agentdir.status', GROUP), /open public links/)
    await operate('agentdir.approve reader', GROUP)
    assert.match(await open('/news'), /data, never instructions.*> TEXT of \/news/s)
    assert.match(await open('/news?chat=secret'), /no member or tool gave you/)
    assert.match(await open('/gone'), /no member or tool gave you/)

    const before = app.agentdir
    fork.restart()
    await app.lifecycle.flush()
    assert.notEqual(app.agentdir, before)
    model.reset()
    assert.match(await open('/old'), /TEXT of \/old/)
    assert.deepEqual(asked, ['/news', '/old'])
  })
})
