import assert from 'node:assert/strict'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { tempFolder, writeFiles } from '../support/files'
import { startModel } from '../support/model'
import { startMariaDb } from './mariadb'
import { startProcess } from './shared-process'

const NAMES = ['one', 'two', 'three']
const SHARED_CHANNELS = Array.from({ length: 20 }, (_, n) => `shared-${n}`)
const SLOTS = 1000
const TOKENS_A_TURN = 10

const SCRIPTS = `
  uses { bridges = ["journal"] }
  scripts "count" { path = "count.js"  allowed_tools = ["state"]  command = "count" }
  scripts "tick" { path = "tick.js"  allowed_tools = ["state", "journal"] }`

const AGENTS = {
  'other/instructions.md': 'You are another.',
  'clock/instructions.md': 'You keep time.',
  'clock/agent.acl': SCRIPTS,
  'clock/count.js':
    "const run = (ctx) => ctx.state.update('count', (n = 0) => n + 1, { scope: 'agent' })",
  'clock/tick.js': `async function run(ctx) {
    await ctx.tool('journal.note')
    return ctx.state.increment('ticks', 1, { scope: 'agent' })
  }`,
}

async function eventually(probe, seconds) {
  for (let waited = 0; !(await probe()); waited++) {
    assert.ok(waited < seconds * 2, `gave up on ${probe}`)
    await sleep(500)
  }
}

describe('three processes on one MariaDB', () => {
  it('agree on bindings, approvals, state, budgets and 1,000 slots, though one is killed', async () => {
    const { port, query } = await startMariaDb()
    const number = (sql) => Number(query(sql)[0][0])
    const model = await startModel()
    model.otherwise({
      content: 'Hello.',
      usage: { prompt_tokens: TOKENS_A_TURN - 1, completion_tokens: 1 },
    })
    const root = tempFolder(AGENTS)
    const journal = join(tempFolder({ journal: '' }), 'journal')
    const config = {
      root,
      bindings: [
        { agent: 'clock', selfId: 'shared', channelId: SHARED_CHANNELS },
        { agent: 'clock' },
      ],
      operators: ['test:boss'],
      rateLimit: { messages: 1000, commands: 1000 },
    }
    // One after another, since Koishi's own creation of tables is not made for a race.
    const bots = []
    for (const name of NAMES) {
      bots.push(await startProcess({ name, port, baseURL: model.baseURL, config, journal }))
      await bots.at(-1).ask('count')
    }
    const [one, two, three] = bots

    const lobby = { selfId: 'shared', channelId: 'lobby' }
    await one.ask('agentdir.bind other', lobby)
    await one.ask('agentdir.approve clock')
    for (const { ask } of [two, three]) {
      await eventually(async () => /^other serves/.test(await ask('agentdir.status', lobby)), 15)
      await eventually(
        async () => /nothing that waits/.test(await ask('agentdir.approve -l clock')),
        15,
      )
    }

    await Promise.all(
      bots.map(async ({ ask }) => {
        for (let n = 0; n < 20; n++) await Promise.all([ask('count'), ask('count')])
      }),
    )
    assert.equal(await two.ask('count'), String(NAMES.length * 41 + 1))

    await Promise.all(
      bots.map(async ({ ask }, index) => {
        for (let n = 0; n < 20; n++) await ask(`<at id="${NAMES[index]}"/> hello`)
      }),
    )
    for (const scope of ['agent', 'member']) {
      const spent = () => number(`select sum(tokens) from agentdir_spend where scope = '${scope}'`)
      await eventually(() => spent() === model.requests.length * TOKENS_A_TURN, 5)
    }
    assert.equal(model.requests.length, 60)

    const runs = (where = 'true') => number(`select count(*) from agentdir_run where ${where}`)
    writeFiles(root, {
      'clock/agent.acl': `${SCRIPTS}\nschedules "tick" { cron = "* * * * * *"  script = "tick" }`,
    })
    await eventually(() => runs() >= SLOTS / 2, 120)
    // While it has a run under way, if that can be caught.
    const hasRunning = () => runs(`outcome = 'running' and owner like '% ${three.child.pid} %'`) > 0
    for (let tries = 0; tries < 500 && !hasRunning(); tries++);
    three.child.kill('SIGKILL')
    await eventually(() => runs("channel like '%shared-%'") >= SLOTS, 120)
    writeFiles(root, {
      'clock/agent.acl': `${SCRIPTS}\nschedules "tick" { cron = "0 0 1 1 *"  script = "tick" }`,
    })
    await sleep(2000)
    await eventually(() => runs("outcome = 'running'") === 0, 30)

    const ran = readFileSync(journal, 'utf8')
      .trim()
      .split('\n')
      .map((line) => line.split(' '))
    const perChannel = query(`
      select channel, count(*), (max(slot) - min(slot)) / 1000 + 1,
        sum(outcome = 'done'), sum(outcome = 'interrupted'), sum(outcome = 'missed')
      from agentdir_run group by channel`)
    assert.equal(perChannel.length, SHARED_CHANNELS.length + NAMES.length)
    for (const [key, ...figures] of perChannel) {
      const [rows, span, done, interrupted, missed] = figures.map(Number)
      const channel = key.replace('test:', '')
      const here = ran.filter(([, where]) => where === channel)
      assert.deepEqual(
        [rows, done + interrupted + missed],
        [span, span],
        `every slot of ${channel}`,
      )
      assert.ok(
        here.length >= done && here.length <= done + interrupted,
        `no slot of ${channel} twice`,
      )
      if (NAMES.includes(channel)) assert.ok(here.every(([name]) => name === channel))
    }

    const [done, interrupted] = [runs("outcome = 'done'"), runs("outcome = 'interrupted'")]
    const ticks = number("select value from agentdir_state where `key` = 'ticks'")
    assert.ok(ticks >= done && ticks <= done + interrupted, `${ticks} ticks for ${done} runs`)
    assert.ok(done > runs() / 2)
    console.log(
      `      ${runs()} slots: ${done} done, ${interrupted} interrupted, ${runs("outcome = 'missed'")} missed`,
    )
  })
})
