// What happens to the data of 0.1.0 when its agents' names are used again.
import assert from 'node:assert/strict'
import { join } from 'node:path'
import { Time } from 'koishi'
import { copyOf, openBot, WRITTEN_AT } from './bot'

async function open() {
  const source = join(__dirname, '0.1.0/agents/keeper')
  return { ...(await openBot(copyOf('0.1.0'), WRITTEN_AT + 10 * Time.minute)), source }
}

type Bot = Awaited<ReturnType<typeof open>>

/** How much of each kind an agent has. */
async function belongings({ agentdir }: Bot, agent: string) {
  const { channels } = await agentdir.bindings.list()
  return {
    channels: channels.filter(({ claims }) => claims[0]?.agent === agent).length,
    approvals: agentdir.grants.of(agent).requests.filter((it) => it.approved).length,
    notes: (await agentdir.memory.list({ agent })).total,
    state: (await agentdir.state.list({ agent })).total,
    reminders: (await agentdir.tasks.reminders({ agent })).total,
    runs: (await agentdir.tasks.runs({ agent })).total,
    ledger: (await agentdir.ledger.list({ agent })).rows.length,
    versions: (await agentdir.files.versions(agent, 'notes.md')).length,
    trash: (await agentdir.files.trash()).filter((it) => it.agent === agent && it.path).length,
  }
}

describe('a name that is used again', () => {
  it('starts fresh, and the deleted agent comes back with all that it had', async () => {
    const bot = await open()
    const { agentdir } = bot
    await agentdir.files.create('keeper', 'notes.md', 'A first version.')
    const before = await belongings(bot, 'keeper')
    assert.ok(Object.values(before).every(Boolean), JSON.stringify(before))

    const item = await agentdir.files.removeAgent('keeper')
    await agentdir.install(bot.source)
    assert.ok(!Object.values(await belongings(bot, 'keeper')).some(Boolean))

    await agentdir.files.restore(item.id)
    assert.deepEqual(await belongings(bot, 'keeper-old'), before)
    assert.match(await bot.ask('main', 'again', 'Yes.'), /talk after the summary/)

    await bot.operate('main', 'agentdir.bind keeper')
    assert.doesNotMatch(await bot.ask('main', 'hello', 'Hi.'), /A red dot|likes tea|earlier talk/)
    assert.doesNotMatch(await bot.say('main', 'agentdir.document plan'), /draft/)
  })

  it('starts fresh after a rename, and two agents can swap names', async () => {
    const bot = await open()
    const { agentdir } = bot
    await agentdir.files.create('keeper', 'notes.md', 'A first version.')
    const before = await belongings(bot, 'keeper')
    await agentdir.rename('keeper', 'warden')
    await agentdir.create('keeper')
    assert.ok(!Object.values(await belongings(bot, 'keeper')).some(Boolean))

    await agentdir.rename('keeper', 'spare')
    await agentdir.rename('warden', 'keeper')
    await agentdir.rename('spare', 'warden')
    assert.deepEqual(await belongings(bot, 'keeper'), before)
    assert.ok(!Object.values(await belongings(bot, 'warden')).some(Boolean))
  })

  it("does not say that an earlier install's approval would apply", async () => {
    const { agentdir, source } = await open()
    const { grants } = agentdir
    for (let round = 0; round < 2; round++) {
      await agentdir.install(source, { update: true })
      const { requests, dormant } = grants.of('keeper')
      assert.deepEqual([requests[0].approved, dormant], [false, 0])
      await grants.approve('keeper', requests[0].id)
    }
  })
})
