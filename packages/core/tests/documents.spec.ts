import assert from 'node:assert/strict'
import { h } from 'koishi'
import { TestBot } from '../../../tests/support/bot'
import { setClock } from '../../../tests/support/clock'
import { ALICE, art, BOB, startMaker } from './fixtures/documents'

describe('documents', () => {
  it('lets a script and people change one document, and refuses what is stale', async () => {
    const { chat, script, evaluate, events, operate } = await startMaker()
    assert.match(await script('read', 'plan'), /"revision":0/)
    assert.match(await script('change', 'plan', 0, { rooms: 1 }, 'one room'), /"revision":1/)
    assert.match(await chat('agentdir.document.set plan 1 rooms', BOB), /not JSON/)
    assert.match(
      await chat('agentdir.document.set plan 1 {"rooms": "&lt;2&gt;"}', BOB),
      /revision 2/,
    )
    assert.match(
      await script('change', 'plan', 1, { rooms: 9 }),
      /Conflict: "bob" changed "plan".*revision 2, not 1.*Read it again/,
    )
    assert.match(await script('discard', 'plan', 1), /Conflict/)
    assert.match(await chat('agentdir.document plan'), /revision 2.*bob\n\{"rooms": "<2>"\}$/)

    assert.match(await chat('agentdir.undo'), /plan is now at revision 3/)
    assert.match(await chat('agentdir.undo plan 2', BOB), /Conflict: "alice" undid/)
    assert.match(await chat('agentdir.document.history'), /1\. maker: one room\n2\. bob.*undone/)
    assert.match(await script('discard', 'plan', 3), /not a step/)
    const asCode = (code: string) =>
      evaluate(`const { document } = await import('agentdir'); return document.${code}`, ALICE)
    assert.match(await asCode("read('plan')"), /"revision":3.*"value":\{"rooms":1\}/)
    assert.match(await asCode("change('plan', 3, 'mine')"), /may not call "document"/)

    assert.match(await chat('agentdir.redo'), /revision 4/)
    await script('change', 'plan', 4, { rooms: 3 })
    assert.match(await script('discard', 'plan', 5), /"revision":6/)
    assert.match(await chat('agentdir.redo'), /no undone step/)
    assert.match(await chat('agentdir.document plan'), /<2>/)
    assert.match(await chat('agentdir.document', { channelId: 'other' }), /no documents/)

    assert.doesNotMatch(await chat('agentdir.document.delete plan'), /deleted/)
    assert.match(await operate('agentdir.document.delete plan', ALICE), /deleted/)
    assert.match(await script('change', 'plan', 6, 'late'), /Conflict.*deleted/)
    assert.match(await chat('agentdir.document.set plan 0 anew'), /revision 8/)
    assert.match(await chat('agentdir.document.set ../x 0 no'), /name has up to 40/)
    assert.deepEqual(
      events.map(({ revision, action, by }) => `${revision} ${action} ${by.kind} ${by.id}`),
      [
        '1 change agent maker',
        '2 change person bob',
        '3 undo person alice',
        '4 redo person alice',
        '5 change agent maker',
        '6 discard agent maker',
        '7 delete person operator',
        '8 change person alice',
      ],
    )
  })

  it('lets the operator clear those of another chat, and of a deleted agent', async () => {
    const { app, chat, operate } = await startMaker()
    await chat('agentdir.document.set plan 0 here')
    await chat('agentdir.document.set diary 0 mine', { userId: 'bob' })
    assert.doesNotMatch(await chat('agentdir.document.usage'), /KiB/)
    assert.doesNotMatch(await chat('agentdir.document.clear maker all'), /deleted/)
    assert.match(await operate('agentdir.document.clear maker'), /Give an agent and a chat/)

    const [, listed] = /^(maker \S+bob\S+): 1 KiB$/m.exec(await operate('agentdir.document.usage'))
    assert.equal(await operate(`agentdir.document.clear ${listed}`), 'Documents deleted: 1')
    assert.match(await chat('agentdir.document plan'), /here$/)

    await app.agentdir.files.removeAgent('maker')
    assert.equal(await operate('agentdir.document.clear maker all'), 'Documents deleted: 1')
    assert.match(await operate('agentdir.document.usage'), /No documents/)
    assert.deepEqual(await app.database.get('agentdir_content', {}), [])
  })

  it('publishes the prepared revision once, and only for a person', async () => {
    const { app, bot, chat, use, inBridge, pictured, sentFiles, ledger, plugin } =
      await startMaker()
    const prepare = (revision: number) => use('preparePublish', { name: 'wall', revision }, ALICE)
    assert.equal(await chat('paint 0 first'), 'by person')
    assert.match(await chat('agentdir.publish wall 1'), /Nothing is waiting/)
    assert.match(await prepare(7), /Conflict/)
    assert.match(await prepare(1), /Not published yet/)
    assert.ok(bot.sent.some(({ text }) => text.endsWith('agentdir.publish wall 1')))
    await inBridge(async (documents, call) => {
      for (let revision = 1; revision <= 22; revision++)
        await documents.change(call, art('wall', revision, 'later'))
    })
    await prepare(23)

    const twin = app.plugin(TestBot, { selfId: 'twin' })
    // Koishi drops a bot's own message before any middleware, so there is nothing to wait for.
    void chat('agentdir.publish wall 1', { ...ALICE, userId: 'bot' })
    await chat('agentdir.publish wall 1', { ...ALICE, userId: 'twin' })
    twin.dispose()
    await chat('agentdir.publish wall 1', { ...ALICE, event: { user: { id: 'b', isBot: true } } })
    const channel = { platform: 'test', selfId: 'bot', channelId: 'group', direct: false }
    const callTool = (name: string, input: object) => app.agentdir.tool({ channel }, name, input)
    await assert.rejects(callTool('document.publish', { name: 'wall', revision: 1 }), /no tool/)
    await assert.rejects(callTool('command', { name: 'agentdir.publish' }), /cannot run/)
    assert.match(await chat('agentdir.publish'), /wall 1 \| agentdir.publish wall 23/)
    assert.deepEqual([pictured, sentFiles()], [[], []])

    bot.failure = new Error('offline')
    await chat('agentdir.publish wall 1')
    bot.failure = undefined
    await Promise.all([chat('agentdir.publish wall 1', BOB), chat('agentdir.publish wall 1', BOB)])
    assert.deepEqual(sentFiles(), ['wall.art: first'])
    assert.deepEqual(pictured, ['first', 'first'])
    const posts = bot.sent.filter(({ text }) => text === 'bob published wall, revision 1.')
    assert.deepEqual(
      posts.map(({ elements }) => h.select(elements, 'img').length),
      [1],
    )
    const isPublished = ({ calls: [call] }) =>
      call?.output.startsWith('published wall at revision 1')
    let record
    for (let count = 1; !record; count++) record = (await ledger('turn', count)).find(isPublished)
    assert.deepEqual([record.caller.id, record.calls[0].tool], ['bob', 'document.publish'])

    plugin.dispose()
    assert.match(await chat('agentdir.publish'), /plugin .* "art" is not running/)
    setClock(new Date(Date.now() + 61 * 60_000).toISOString())
    assert.match(await chat('agentdir.publish'), /Nothing is waiting/)
  })

  it('refuses where it is paused, not permitted, or finished', async () => {
    const acl = `agent { eval_tools = ["command"] }
      permissions "document.publish" { who = "admin" }`
    const { chat, operate, use, evaluate, inBridge, sentFiles } = await startMaker({ acl })
    const code = "return (await import('agentdir')).command('paint', 0, 'first')"
    assert.match(await evaluate(code, ALICE), /by agent/)
    await use('preparePublish', { name: 'wall', revision: 1 }, ALICE)
    assert.match(await chat('agentdir.publish'), /not permitted/)

    await operate('agentdir.pause', ALICE)
    for (const command of ['paint 1 x', 'agentdir.undo', 'agentdir.publish'])
      assert.match(await operate(command, ALICE), /paused here/)
    await operate('agentdir.resume', ALICE)

    const byBot = { ...BOB, event: { user: { id: 'b', isBot: true } } }
    assert.equal(await chat('agentdir.finish', byBot), '')
    await operate('agentdir.finish', ALICE)
    const change = (documents, call) => documents.change(call, art('wall', 1, 'late'))
    await assert.rejects(inBridge(change), /finished|ended/)
    assert.equal(await chat('paint 1 mine'), 'by person')
    await operate('agentdir.publish', ALICE)
    assert.deepEqual(sentFiles(), ['wall.art: first'])
  })
})
