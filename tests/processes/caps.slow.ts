import assert from 'node:assert/strict'
import { HourlyRate } from '../../packages/core/src/features/moderation/rate'
import { Settings } from '../../packages/core/src/kernel/koishi/settings'
import type { Turn } from '../../packages/core/src/kernel/turn/turn'
import { startImages } from '../providers/images'
import { tempFolder } from '../support/files'
import { startModel } from '../support/model'
import { until } from '../support/wait'
import { startAppOn, startMariaDb } from './mariadb'
import { startProcess } from './shared-process'

const TURNS_EACH = 10

const AGENTS = {
  'aide/instructions.md': 'Help.',
  // Three pictures at 0.06, and twenty turns at 0.1. Neither process reaches it alone.
  'aide/agent.acl': `
    budget { money { CNY { agent = 2.18 } } }
    draw { per_member = 3 }
    scripts "paint" { path = "paint.js"  allowed_tools = ["drawPicture"]  command = "paint" }`,
  'aide/paint.js': "const run = (ctx) => ctx.drawPicture('a cat')",
}

describe('two processes on one MariaDB', () => {
  it("share a member's pictures and a cap in money, and say once that it is reached", async () => {
    const { port, query } = await startMariaDb()
    const model = await startModel()
    model.otherwise({ content: 'Hello.', usage: { prompt_tokens: 9, completion_tokens: 1 } })
    const images = await startImages('zhipu')
    const hostConfig = {
      providers: [{ id: 'main', baseURL: model.baseURL }, images.provider],
      imageModel: images.model,
      models: [
        { model: 'main:test', price: { currency: 'CNY', input: 10_000, output: 10_000 } },
        { model: images.model, price: { currency: 'CNY', picture: 0.06 } },
      ],
    }
    const config = {
      root: tempFolder(AGENTS),
      bindings: [{ agent: 'aide' }],
      trusted: ['aide'],
      operators: ['test:boss'],
      rateLimit: { messages: 1000, commands: 100_000 },
    }
    const bots = []
    for (const name of ['one', 'two']) {
      bots.push({ name, ...(await startProcess({ name, port, config, hostConfig })) })
      // One after another, since Koishi's own creation of tables is not made for a race.
      await bots.at(-1).ask('agentdir.usage')
    }
    const inBoth = (work) => Promise.all(bots.map((bot) => work(bot)))

    for (let n = 0; n < 3; n++) await inBoth(({ ask }) => ask('paint'))
    assert.equal(images.state.bodies.length, 3)

    await inBoth(async ({ name, ask, sentBy }) => {
      for (let n = 1; n <= TURNS_EACH; n++) {
        await ask(`<at id="${name}"/> hi ${n}`)
        await until(async () => (await sentBy(name)).filter((it) => it === 'Hello.').length === n)
      }
    })
    await inBoth(({ ask }) =>
      until(async () => (await ask('agentdir.usage')).includes('2.18 CNY of 2.18 CNY')),
    )

    const lobby = { selfId: 'shared', channelId: 'lobby' }
    // Koishi fails one of two messages that race to create a channel.
    await bots[0].ask('agentdir.usage', lobby)
    await inBoth(({ ask }) => ask('<at id="shared"/> more', lobby))
    await inBoth(({ ask }) => until(async () => /daily cap/.test(await ask('agentdir.why', lobby))))
    const notices = async () =>
      (await inBoth(({ sentBy }) => sentBy('shared'))).flat().filter((it) => /used up/.test(it))
    await until(async () => (await notices()).length)
    assert.equal((await notices()).length, 1)
    assert.equal(model.requests.length, 2 * TURNS_EACH)
    for (const scope of ['agent', 'channel', 'member']) {
      const spent = query(`select sum(tokens) from agentdir_spend where scope = 'v1:${scope}:CNY'`)
      assert.deepEqual(spent, [['2180000000']], scope)
    }
  })

  it("share the hour's unattended actions", async () => {
    const { port } = await startMariaDb()
    const rates: HourlyRate[] = []
    while (rates.length < 2) {
      const settings = new Settings(await startAppOn(port))
      await settings.refresh()
      rates.push(new HourlyRate(settings))
    }
    for (let group = 0; group < 10; group++) {
      const channel = { platform: 'test', guildId: String(group) }
      const turn = { agent: { id: 'gm' }, channel, now: Date.now } as Turn
      const takes = rates.flatMap((rate) => Array.from({ length: 5 }, () => rate.take(turn, 7)))
      assert.equal((await Promise.all(takes)).filter(Boolean).length, 7)
    }
  })
})
