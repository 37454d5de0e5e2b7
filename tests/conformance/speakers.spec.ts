import assert from 'node:assert/strict'
import { join } from 'node:path'
import { callTool, textsOf } from '../support/model'
import { latch, until } from '../support/wait'
import { ADMIN, byStart, GROUP, MENTION, onEachHost } from './on-each-host'

const ROOT = join(__dirname, '../../agents')
const member = (userId, channelId = GROUP.channelId) => ({ channelId, userId })

/**
 * A model that makes one call for each request that it can see and has not yet served. `calls` has
 * them by the request's words.
 */
function eager(calls: Record<string, { name: string; inputs: object }>) {
  const left = new Map(Object.entries(calls))
  return (request) => {
    const seen = textsOf(request, 'user').join('\n')
    const [words, call] = [...left].find(([words]) => seen.includes(words)) ?? []
    if (!words) return `Done, with ${left.size} left.`
    left.delete(words)
    return callTool('runScript', call)
  }
}

onEachHost('members who ask at once', (start) => {
  it('are each served as themselves, whomever the model names', async () => {
    const bindings = [{ agent: 'dicey', channelId: 'table' }, { agent: 'guild' }]
    const { ask, model, ledger } = await start({
      config: { root: ROOT, only: ['guild', 'dicey'], bindings },
    })
    const signUp = (role) => ({ name: 'sign-up', inputs: { activity: '团本', role } })
    model.otherwise(eager({ 我来坦克: signUp('坦克'), 我来输出: signUp('输出') }))
    await Promise.all([
      ask(`${MENTION} 我来坦克`, member('ann')),
      ask(`${MENTION} 我来输出`, member('ben')),
    ])
    const turns = byStart(await ledger('turn', 2))
    assert.deepEqual(
      turns.map(({ caller, joiners, calls }) => [caller.id, joiners, calls[0].input.inputs.role]),
      [
        ['ann', [], '坦克'],
        ['ben', [], '输出'],
      ],
    )
    assert.match((await ask('名单 团本', GROUP)).join(), /1\. ann（坦克）\n2\. ben（输出）/)

    const roll = (reason) => ({ name: 'roll', inputs: { dice: 'd1', reason } })
    model.reset()
    model.script(callTool('runScript', { ...roll('forged'), member: 'ben' }))
    model.otherwise(eager({ 'I sneak': roll('sneak'), 'I climb': roll('climb') }))
    await Promise.all([
      ask(`${MENTION} I sneak`, member('ann', 'table')),
      ask(`${MENTION} I climb`, member('ben', 'table')),
    ])
    await ledger('turn', 5)
    const results = textsOf(model.requests.at(-1)!, 'tool').join('\n')
    assert.deepEqual(results.match(/🎲 \w+ · \w+/g), ['🎲 ann · sneak', '🎲 ben · climb'])
  })

  it('wait with all that they add, while commands go by, and keep their own rights', async () => {
    const { ask, model, ledger, bot } = await start({
      agents: {
        gm: {
          'agent.acl': `scripts "wipe" { path = "wipe.js"  allowed_tools = ["ls"] }
            scripts "ping" { path = "ping.js"  allowed_tools = ["ls"]  command = "ping" }
            permissions "wipe" { who = "admin" }`,
          'wipe.js': 'const run = (ctx) => ctx.caller.id',
          'ping.js': 'const run = () => "pong"',
        },
      },
    })
    const wipe = callTool('runScript', { name: 'wipe' })
    const thinking = latch()
    model.script(() => thinking.opened.then(() => wipe), 'I may not.', wipe)
    model.otherwise('Wiped.')
    const asked = [ask(`${MENTION} wipe it`, GROUP)]
    await until(() => model.requests.length === 1)
    asked.push(ask(`${MENTION} wipe the board`, ADMIN), ask('the old one', ADMIN))
    await ask(`${MENTION} ping`, ADMIN)
    assert.equal(bot.sent[0].text, 'pong')
    thinking.open()
    await Promise.all(asked)

    const turns = byStart(await ledger('turn', 3)).filter(({ origin }) => origin === 'message')
    assert.deepEqual(
      turns.map(({ caller, calls }) => [caller.id, calls[0].outcome]),
      [
        ['alice', 'refused'],
        ['boss', 'ok'],
      ],
    )
    assert.doesNotMatch(textsOf(model.requests[1]).join(), /the board|the old one/)
    assert.match(textsOf(model.requests.at(-1)!).join(), /the board[^]*the old one/)
  })
})
