import assert from 'node:assert/strict'
import { AT_BOT, segment, startOneBot, text } from '../adapters/onebot-server'
import { until } from '../support/wait'
import { GROUP, MENTION, onEachHost, untilSent } from './on-each-host'

const agentWith = (long: string) => ({ gm: { 'agent.acl': `replies { long = "${long}" }` } })
const PARAGRAPHS = ['甲', '乙', '丙'].map((it) => `${it.repeat(900)}。`)
const ANSWER = PARAGRAPHS.join('\n\n')
const wordsIn = (messages) =>
  messages
    .flat()
    .map(({ data }) => data.text)
    .join('')
    .replace(/\s/g, '')
const warnings = (logs: string[]) => logs.filter((line) => line.includes('has long ='))

onEachHost('a long answer', (start, host) => {
  const program = host.name === 'G3' ? 'LLOneBot' : 'NapCat'

  async function startForwarding() {
    const suite = await startOneBot(program, host)
    await suite.edit('gm', agentWith('forward').gm)
    return suite
  }

  it('goes into one bundle on OneBot, and as text where QQ refuses that', async () => {
    const suite = await startForwarding()
    const { say, state, model, ledger, logs } = suite
    let turns = 0
    async function answer(reply: string, where?: object) {
      model.reset()
      model.script(reply)
      // G3 asks the model again after a message that it did not send itself.
      model.otherwise({ content: '' })
      await say([AT_BOT, text(' explain')], where)
      return (await ledger('turn', ++turns)).at(-1)
    }

    const turn = await answer(`<at id="10003"/> ${ANSWER}`)
    const [{ to, nodes }] = state.forwarded
    assert.equal(to, 555)
    assert.deepEqual(
      nodes.map(({ name, uin, content }) => [name, uin, content]),
      [`@Bob ${PARAGRAPHS[0]}`, ...PARAGRAPHS.slice(1)].map((it) => ['Bot', '20002', [text(it)]]),
    )
    await until(() => state.sent.length > 0)
    assert.deepEqual(state.sent.splice(0), [[segment('at', { qq: '10003' })]])
    assert.equal(turn.delivery, 'delivered')

    await answer('Short.')
    await until(() => state.sent.length > 0)
    assert.deepEqual(state.sent.splice(0), [[text('Short.')]])
    const history = JSON.stringify(model.requests[0].messages)
    for (const paragraph of PARAGRAPHS) assert.ok(history.includes(paragraph))

    const direct = await answer(ANSWER, { message_type: 'private', sub_type: 'friend' })
    assert.deepEqual([state.forwarded[1].to, direct.delivery], [10001, 'delivered'])
    assert.deepEqual([state.sent, warnings(logs)], [[], []])

    state.takesTextOnly = true
    for (const count of [1, 2]) {
      await answer(ANSWER)
      await until(() => wordsIn(state.sent) === PARAGRAPHS.join('').repeat(count))
    }
    assert.equal(state.sent.length, 6)
    assert.equal(warnings(logs).length, 1)
    assert.match(warnings(logs)[0], /gm has long = "forward".* did not take it/)
  })

  it('stays text where there are no bundles, or no font has its characters', async () => {
    const { ask, bot, model, logs, edit } = await start({ agents: agentWith('forward') })
    // Unicode has no character with this number.
    const answer = `${'word '.repeat(200)}\u0379`
    model.otherwise(answer)
    await ask(`${MENTION} explain`, GROUP)
    await untilSent(bot, 1)
    await edit('gm', agentWith('image').gm)
    await ask(`${MENTION} again`, GROUP)
    assert.deepEqual(await untilSent(bot, 2), [answer, answer])
    assert.match(warnings(logs)[0], /Only OneBot has forwarded bundles/)
    assert.match(warnings(logs)[1], /no font for: .*\u0379/)
  })

  if (host.generation === 'own') return
  it('does not show the thoughts that YesImBot hides', async () => {
    const { say, state, model } = await startForwarding()
    model.script(`<inner_thought>secret</inner_thought><text>a < b</text> &amp; ${ANSWER}`)
    await say([AT_BOT, text(' explain')])
    const { nodes } = await until(() => state.forwarded[0])
    assert.equal(wordsIn(nodes.map(({ content }) => content)), `a<b&${PARAGRAPHS.join('')}`)
  })
})
