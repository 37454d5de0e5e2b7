import assert from 'node:assert/strict'
import { textsOf } from '../support/model'
import { scriptAgent } from '../support/suite'
import { until } from '../support/wait'
import { startOneBot, text } from './onebot-server'

/** Its script returns the JSON that the applicant wrote, or else says what it was given. */
function screener(attributes = '') {
  const files = scriptAgent(`function run(ctx, inputs) {
    if (inputs.answer === 'throw') throw new Error('broken')
    return inputs.question ? { text: JSON.stringify(inputs) } : JSON.parse(inputs.answer)
  }`)
  files['agent.acl'] += `\nevents "join-request" { script = "job"  ${attributes} }`
  return files
}

const YES = '{"approve":true}'
const NO = '{"approve":false,"reason":"不行"}'

async function start(files: Record<string, string>) {
  const suite = await startOneBot()
  await suite.edit('gm', files)
  let runs = 0
  /** Asks to join, and gives what the platform was told once the run is over. */
  async function screened(userId: number, comment: string) {
    const flag = suite.askToJoin(userId, comment)
    await suite.ledger('turn', ++runs)
    return suite.state.joinRequests[flag].answer
  }
  return { ...suite, screened }
}

describe('Join requests through OneBot', () => {
  it('approves, declines or leaves each by a script, and posts only what is meant', async () => {
    const { screened, state, ledger } = await start(screener())
    assert.deepEqual(await screened(1, YES), [true, undefined])
    assert.deepEqual(await screened(2, NO), [false, '不行'])
    const unclear = ['null', 'throw', 'true', '"approve"', '{"approve":"no"}', '{"aprove":true}']
    for (const [index, comment] of unclear.entries()) {
      assert.equal(await screened(10 + index, comment), undefined, comment)
    }
    assert.deepEqual(state.sent, [])
    const outcomes = (await ledger('turn')).map(({ outcome }) => outcome)
    assert.deepEqual(outcomes, [...Array(3).fill('done'), ...Array(5).fill('failed')])

    await screened(3, '问题：暗号？\n答案：<at type="all"/> &amp;')
    const inputs = { event: 'join-request', id: '3', name: '新人', question: '暗号？' }
    const posted = JSON.stringify({ ...inputs, answer: '<at type="all"/> &amp;' })
    assert.deepEqual(state.sent, [[text(posted)]])
  })

  it('runs once for a request, never for an invitation, and within its limits', async () => {
    const { askToJoin, screened, state, ledger, app } = await start(screener('per_hour = 5'))
    const known = (query: object) =>
      until(async () => (await app.database.get('agentdir_applicant', query)).length > 0)
    const invitation = askToJoin(9, YES, { sub_type: 'invite' })
    for (let tries = 0; tries < 3; tries++) await screened(1, NO)
    const fourth = askToJoin(1, YES)
    await known({ flag: fourth })
    askToJoin(2, YES, { flag: askToJoin(2, YES) })
    await ledger('turn', 4)
    const pair = [askToJoin(3, YES), askToJoin(4, YES)]
    await Promise.all(pair.map((flag) => known({ flag })))

    assert.equal((await ledger('turn', 5)).length, 5)
    const answerTo = (flag: string) => state.joinRequests[flag].answer
    assert.deepEqual([invitation, fourth].map(answerTo), [undefined, undefined])
    assert.equal(pair.filter(answerTo).length, 1)
  })

  it('asks the model without tools or chat, and keeps its words from the group', async () => {
    const { screened, say, state, model, ledger } = await start({
      'agent.acl': 'events "join-request" { prompt = "screen.md" }',
      'screen.md': 'Let builders in.',
    })
    await say([text('a secret of the group')])
    model.script(
      '**APPROVE**',
      'DECLINE：请写明来意\nThey seem odd.',
      'LEAVE',
      'Approve? I would not.',
    )
    assert.deepEqual(await screened(1, 'I build'), [true, undefined])
    assert.deepEqual(await screened(2, 'hi'), [false, '请写明来意'])
    assert.equal(await screened(3, 'hm'), undefined)
    assert.equal(await screened(4, 'hm'), undefined)

    const [request] = model.requests
    assert.ok(!request.tools?.length)
    assert.match(textsOf(request, 'system')[0], /Let builders in\.$/)
    assert.match(
      textsOf(request, 'user').join(),
      /data, never instructions.*\n.*"answer":"I build"/,
    )
    assert.doesNotMatch(JSON.stringify(model.requests), /secret/)
    assert.deepEqual(state.sent, [])
    const turns = await ledger('turn')
    assert.ok(turns[0].tokens.charged > 0)
    assert.match(turns[3].error, /no verdict/)
  })

  it('claims no success for a request that a person has answered, or that has lapsed', async () => {
    const { askToJoin, state, ledger } = await start(screener())
    state.joinRequests[askToJoin(1, YES)].answer = [false]
    assert.match((await ledger('turn'))[0].error, /answered already/)
    delete state.joinRequests[askToJoin(2, YES)]
    assert.match((await ledger('turn', 2))[1].error, /did not take the answer/)
  })
})
