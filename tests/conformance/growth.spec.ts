import assert from 'node:assert/strict'
import { callTool, type Model, textsOf } from '../support/model'
import { until } from '../support/wait'
import { GROUP, MENTION, onEachHost } from './on-each-host'

const BOB = { ...GROUP, userId: 'bob' }
const compute = callTool('evalJsCode', { code: 'return 1' })

type Request = Model['requests'][number]

/** The first `count` messages of one request, by default all, begin the next. */
function assertBegins(one: Request, next: Request, count = one.messages.length) {
  assert.deepEqual(next.tools, one.tools)
  assert.deepEqual(next.messages.slice(0, count), one.messages.slice(0, count))
}

const notesIn = (request: Request) => textsOf(request).filter((text) => /notes from/.test(text))

onEachHost('a request only grows', (start, host) => {
  /** G1 itself first shows a message that joined at the end, and later where it arrived. */
  function withoutMoved(request: Request): Request {
    const texts = textsOf(request)
    const isMoved = (index: number) =>
      host.generation === 'G1' && /^\[time=.*sender="bob|me too$/.test(texts[index])
    return { ...request, messages: request.messages.filter((_, index) => !isMoved(index)) }
  }

  function assertGrowing(requests: Request[]) {
    const all = requests.map(withoutMoved)
    for (const [index, next] of all.slice(1).entries()) assertBegins(all[index], next)
  }

  it('while notes are written and a member adds more, and the next turn keeps all before the notes', async () => {
    const { ask, use, model, ledger } = await start({
      agents: { keeper: { 'agent.acl': 'memory {}' } },
    })
    await use('memory', { remember: 'plays a healer' }, GROUP)
    await use('memory', { remember: 'plays a tank' }, BOB)
    model.reset()
    model.script(
      callTool('memory', { remember: 'likes tea' }),
      async () => {
        void ask(`${MENTION} me too`, GROUP)
        await ledger('decision', 4)
        return compute
      },
      compute,
      'Noted.',
    )
    await ask(`${MENTION} I like tea`, GROUP)
    assert.equal(model.requests.length, 4)
    assertGrowing(model.requests)
    const last = model.requests[3]
    assert.deepEqual(
      notesIn(last).map((text) => text.match(/plays a \w+/g)),
      [['plays a healer']],
    )

    model.script('Tea.')
    await ask(`${MENTION} what do I like?`, GROUP)
    assertBegins(last, model.requests[4], textsOf(last).indexOf(notesIn(last)[0]))
    assert.match(notesIn(model.requests[4]).join(), /^[^\n]*\n.*healer.*tea.*$/)
  })

  it('while requests come in during a collaboration', async () => {
    const { app, ask, model } = await start({ agents: { gm: { 'agent.acl': 'collaboration {}' } } })
    const interrupted = (id: number) => async () => {
      void ask(`${MENTION} tower ${id}`, BOB)
      await until(async () => (await app.database.get('agentdir_request', { id })).length)
      return compute
    }
    const complete = callTool('completeRequests', { ids: [1, 2, 3] })
    model.script(interrupted(2), compute, interrupted(3), complete, 'Built.')
    await ask(`${MENTION} a house`, GROUP)
    assert.match(textsOf(model.requests[4]).join(), /openRequests[^]*tower 2[^]*tower 3/)
    assertGrowing(model.requests)
  })

  it('while the list of open requests is kept true', async () => {
    const { ask, model } = await start({ agents: { gm: { 'agent.acl': 'collaboration {}' } } })
    model.script('Later.')
    await ask(`${MENTION} a house`, GROUP)
    model.reset()
    const complete = (id: number) => callTool('completeRequests', { ids: [id] })
    model.script(complete(1), compute, complete(2), compute, 'Built.')
    await ask(`${MENTION} a tower`, GROUP)

    const listsIn = (request: Request) =>
      textsOf(request, 'user')
        .flatMap((text) => /^\{"openRequests".*/m.exec(text) ?? [])
        .map((list) => JSON.parse(list).openRequests.map(({ id }) => id))
    assert.deepEqual(
      model.requests.map((request) => listsIn(request).at(-1)),
      [[1, 2], [2], [2], [], []],
    )
    assert.equal(listsIn(model.requests[4]).length, 3)
    assertGrowing(model.requests)
  })
})
