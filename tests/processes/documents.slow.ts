import assert from 'node:assert/strict'
import { Time } from 'koishi'
import { tempFolder } from '../support/files'
import { startModel } from '../support/model'
import { until } from '../support/wait'
import { startMariaDb } from './mariadb'
import { startProcess } from './shared-process'

const ROUNDS = 100
const GROUP = { selfId: 'shared', channelId: 'group' }

const AGENTS = {
  'scribe/instructions.md': 'You keep a list.',
  'scribe/agent.acl': `
    collaboration {}
    scripts "big" { path = "big.js"  allowed_tools = ["document"]  command = "big" }
    scripts "size" { path = "size.js"  allowed_tools = ["document"]  command = "size" }`,
  // Noise, so that compression leaves it far above the 64 KiB of MySQL's plain text.
  'scribe/big.js': `async function run(ctx) {
    const text = Array.from({ length: 100_000 }, () => Math.random().toFixed(8)).join('')
    return String((await ctx.document.change('big', 0, text)).size)
  }`,
  'scribe/size.js':
    "const run = async (ctx) => String((await ctx.document.read('big')).value.length)",
}

describe('documents of two processes on one MariaDB', () => {
  it('give each revision to one change, publish an offer once, and warn once of their expiry', async () => {
    const { port, query } = await startMariaDb()
    const { baseURL } = await startModel()
    const config = {
      root: tempFolder(AGENTS),
      bindings: [{ agent: 'scribe' }],
      rateLimit: { commands: 10_000 },
    }
    const bots = []
    for (const name of ['one', 'two']) {
      const { ask, ...rest } = await startProcess({ name, port, baseURL, config })
      const say = (text: string) => ask(text, { ...GROUP, userId: `member-${name}` })
      // One after another, since Koishi's own creation of tables is not made for a race.
      await say('agentdir.document')
      bots.push({ name, say, ...rest })
    }
    const [one, two] = bots

    const wins = { one: 0, two: 0 }
    for (let revision = 0; revision < ROUNDS; revision++) {
      const answers = await Promise.all(
        bots.map(({ name, say }) => say(`agentdir.document.set list ${revision} by-${name}`)),
      )
      const won = answers.indexOf(`list is now at revision ${revision + 1}.`)
      assert.ok(won >= 0, answers.join())
      const [winner, loser] = [bots[won], bots[1 - won]]
      assert.match(answers[1 - won], new RegExp(`^Conflict: "member-${winner.name}" changed`))
      assert.match(await loser.say('agentdir.document list'), new RegExp(`\nby-${winner.name}$`))
      wins[winner.name]++
    }
    // The twenty steps and what they started from: no loser left its content behind.
    assert.equal(Number(query('select count(*) from agentdir_content')[0][0]), 21)

    // Changes to different documents share the row that is compared, and must all get in.
    await Promise.all(
      bots.map(async ({ name, say }) => {
        for (let revision = 0; revision < 30; revision++)
          assert.match(await say(`agentdir.document.set ${name} ${revision} x`), /is now at/)
      }),
    )

    for (let round = 0; round < 10; round++) {
      await one.callTool(GROUP, 'preparePublish', { name: 'list', revision: ROUNDS })
      const answers = await Promise.all(bots.map(({ say }) => say('agentdir.publish')))
      // The winner's last message is the file, which has no text.
      assert.deepEqual(answers.map((text) => text.slice(0, 18)).sort(), ['', 'Nothing is waiting'])
    }

    assert.equal(await one.say('big'), '1000000')
    assert.equal(await two.say('size'), '1000000')

    const start = Date.now()
    const jump = (days: number) => Promise.all(bots.map((it) => it.jumpTo(start + days * Time.day)))
    await jump(182)
    await until(() => query("select 1 from agentdir_shelf where shelf like '%warnedAt%'").length)
    await jump(197)
    await until(() => Number(query('select count(*) from agentdir_content')[0][0]) === 0)
    const sent = await Promise.all(bots.map(({ sentBy }) => sentBy('shared')))
    assert.equal(sent.flat().filter((text) => /deleted in 14 days/.test(text)).length, 1)
    console.log(`      ${ROUNDS} races: one won ${wins.one}, two won ${wins.two}`)
  })
})
