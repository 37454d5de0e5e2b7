import assert from 'node:assert/strict'
import { allTextOf, GROUP, MENTION, onEachHost } from './on-each-host'

const entry = (fields: string, text: string) => `---\n${fields}\n---\n${text}`
const keeper = {
  'instructions.md': 'You keep a lighthouse.',
  'agent.acl': 'knowledge {\n lore_tokens = 100\n lore_messages = 2\n}',
  'knowledge/tower.md': entry('keys: [灯塔, cat]', 'LORE-tower'),
  'knowledge/rose.md': entry('keys: Rose\ncase_sensitive: true', 'LORE-rose'),
  'knowledge/oath.md': entry('constant: true', 'ALWAYS-oath'),
  'knowledge/ghost.md': entry('keys: cat\nenabled: false', 'LORE-ghost'),
  ...Object.fromEntries([
    ...['any', 'all', 'none', 'not_all'].map((logic) => [
      `knowledge/${logic}.md`,
      entry(`keys: reef\nsecondary_keys: [tide, fog]\nsecondary_logic: ${logic}`, `LORE-${logic}`),
    ]),
    ...[2, 1, 3].map((order, index) => [
      `knowledge/storm-${index}.md`,
      entry(`keys: storm\norder: ${order}`, `LORE-${order} ${'wind '.repeat(30)}`),
    ]),
  ]),
}

onEachHost('lore', (start) => {
  it('enters the request while recent talk has its keys, within the budget', async () => {
    const { ask, bot, model, operate } = await start({ agents: { keeper } })
    model.otherwise(() => `Reply ${model.requests.length}.`)
    const latest = () => allTextOf(model.requests.at(-1))
    async function loreAfter(talk: string, channelId = GROUP.channelId) {
      await ask(talk, { channelId, userId: 'bystander' })
      await ask(`${MENTION} well?`, GROUP)
      return (latest().match(/(?<=LORE-)\w+/g) ?? []).join(' ')
    }

    assert.equal(await loreAfter('昨天去灯塔玩了'), 'tower')
    assert.equal(await loreAfter('a category of rose'), '')
    assert.equal(await loreAfter('我的ＣＡＴ叫Rose'), 'rose tower')
    assert.equal(await loreAfter('灯塔', 'elsewhere'), '')
    assert.equal(await loreAfter('reef'), 'none not_all')
    assert.equal(await loreAfter('reef at low tide'), 'any not_all')
    assert.equal(await loreAfter('fog, tide and reef'), 'all any')
    assert.equal(await loreAfter('storm'), '2 3')
    assert.equal(latest().match(/ALWAYS-oath/g).length, 1)

    await ask('灯塔', { ...GROUP, userId: 'bystander', messageId: 'gone' })
    const where = { guild: { id: GROUP.channelId }, channel: { id: GROUP.channelId, type: 0 } }
    bot.dispatch(bot.session({ type: 'message-deleted', message: { id: 'gone' }, ...where }))
    assert.equal(await loreAfter('灯塔', 'elsewhere'), '', 'the key was recalled')

    await ask('灯塔', { ...GROUP, userId: 'bystander' })
    const channel = { platform: bot.platform, selfId: bot.selfId, channelId: GROUP.channelId }
    await bot.ctx.parallel('agentdir/chat-cleared', { ...channel, direct: false })
    assert.equal(await loreAfter('灯塔', 'elsewhere'), '', 'the chat was cleared')

    const status = await operate('agentdir.status', GROUP)
    assert.match(String(status), /no room \(1\): knowledge\/storm-1\.md/)
  })
})
