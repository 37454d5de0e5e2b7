import assert from 'node:assert/strict'
import { cpSync, existsSync, readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import type { Context } from 'koishi'
import { setClock } from '../../../tests/support/clock'
import { tempFolder } from '../../../tests/support/files'
import { callTool } from '../../../tests/support/model'
import { scriptAgent, startSuite } from '../../../tests/support/suite'
import { until } from '../../../tests/support/wait'

const AT = '<at id="bot"/>'
const [ann, bob] = ['ann', 'bob'].map((userId) => ({ channelId: '555', userId }))
const never = () => new Promise<never>(() => undefined)
const sum = (numbers: number[]) => numbers.reduce((a, b) => a + b, 0)

/** Puts a usage on each answer, and adds up what it has handed out. */
function meter() {
  const bill = { total: 0 }
  const billed = (answer: object) => () => {
    const usage = { prompt_tokens: 100 + bill.total, completion_tokens: 7 }
    bill.total += usage.prompt_tokens + usage.completion_tokens
    return { ...answer, usage } as never
  }
  return { bill, billed }
}

function draftsIn(baseDir: string) {
  const folder = join(baseDir, 'data/agentdir/running')
  const names = existsSync(folder) ? readdirSync(folder) : []
  return names.map((name) => readFileSync(join(folder, name), 'utf8')).join()
}

async function totalsOf({ agentdir: { ledger } }: Context) {
  const { rows, open } = await ledger.list({ limit: 500 })
  const { days } = await ledger.usage()
  return {
    rows: sum([...open, ...rows].map(({ tokens = 0 }) => tokens)),
    today: days.at(-1)?.tokens,
  }
}

describe('the ledger, against the chat and the bill', () => {
  it('has all of a mixed day', async () => {
    const job = scriptAgent(
      `async function run(ctx) { await ctx.tool('ls', {}) }`,
      ['state'],
      'command = "peek"',
    )
    const agents = {
      east: {
        ...job,
        'agent.acl': `timezone = "Asia/Shanghai"\ndocuments {}\n${job['agent.acl']}`,
      },
      west: {},
    }
    const bindings = [{ agent: 'west', channelId: '777' }, { agent: 'east' }]
    // The two agents are on different dates.
    setClock('2026-03-04T20:00Z')
    const { app, bot, ask, model } = await startSuite({ agents, config: { bindings } })
    const { ledger, tasks } = app.agentdir
    const { bill, billed } = meter()
    const rowOf = async (said: string) => {
      const { rows, open } = await ledger.list()
      return [...open, ...rows].find((row) => row.said?.includes(said))
    }
    const heard: string[] = []
    const say = (text: string, from = ann) => {
      heard.push(text.replace(AT, from.channelId === '777' ? '@west' : '@east'))
      return ask(text, from)
    }

    await say('nice weather')
    model.script(billed({ content: 'Hello from the west.' }))
    await say(`${AT} hello`, { channelId: '777', userId: 'cy' })

    const broken = { toolCalls: [{ name: 'runScript', arguments: '{"name": ' }] }
    model.script(
      billed(callTool('teleport', { to: 'Mars' })),
      billed(broken),
      billed({ content: 'I cannot.' }),
    )
    await say(`${AT} stumble`)
    const { record } = await ledger.get((await rowOf('stumble'))!.turnId)
    assert.deepEqual(
      record.kind === 'turn' && record.calls.map(({ tool, problem }) => [tool, problem]),
      [
        ['teleport', 'unknown-tool'],
        ['runScript', 'malformed'],
      ],
    )

    const [apology] = await say(`${AT} fail`)
    const failed = await ledger.get((await rowOf('fail'))!.turnId)
    assert.deepEqual([failed.row.outcome, failed.row.reply], ['failed', apology])
    assert.equal(failed.record.kind === 'turn' && failed.record.delivery, 'delivered')

    await say(`${AT} peek`)
    const { outcome, problem, error } = (await rowOf('peek'))!
    assert.deepEqual([outcome, problem, error], ['refused', 'not-allowed', undefined])
    assert.equal((await ledger.list({ outcome: 'refused' })).rows.length, 1)

    await say('agentdir.document.set list 0 milk')
    await say('agentdir.undo')
    assert.equal((await rowOf('agentdir.undo'))?.outcome, 'replied')

    const asked = model.requests.length
    model.script(
      billed(callTool('evalJsCode', { code: 'return 1' })),
      never,
      billed({ content: 'Your turn, Bob.' }),
    )
    const pending = [say(`${AT} think long`)]
    await until(() => model.requests.length === asked + 2, 'the second step')
    pending.push(say(`${AT} and this too`), say(`${AT} me next`, bob))
    await until(async () => (await rowOf('this too'))?.joined && rowOf('me next'), 'both rows')
    assert.equal((await rowOf('think long'))?.outcome, 'running')
    assert.equal((await rowOf('me next'))?.outcome, 'waiting')
    assert.deepEqual(await totalsOf(app), { rows: bill.total, today: bill.total })

    tasks.stop(tasks.turns()[0]!.id)
    await Promise.all(pending)
    await until(async () => (await rowOf('me next'))?.outcome === 'replied', "Bob's answer")
    assert.match((await rowOf('this too'))!.explanation!, /unanswered.*stopped/)
    assert.ok(bot.sent.some(({ text }) => /stopped me/.test(text)))

    const { rows, open } = await ledger.list()
    assert.deepEqual(open, [])
    assert.deepEqual(rows.flatMap(({ said }) => said ?? []).sort(), heard.sort())
    const entries = await Promise.all(
      rows.filter((it) => !it.joined).map((it) => ledger.get(it.turnId)),
    )
    const replies = entries.flatMap(
      ({ record }) => (record.kind === 'turn' && record.replies) || [],
    )
    assert.deepEqual(
      replies.map(({ text }) => text).sort(),
      bot.sent.map(({ text }) => text).sort(),
    )

    // Only the request that Stop cut off was never billed, and its row says that it is a guess.
    const guessed = rows.filter(({ estimated }) => estimated)
    assert.deepEqual(
      guessed.map(({ said }) => said),
      ['@east think long'],
    )
    const totals = await totalsOf(app)
    assert.equal(totals.rows, totals.today)
    assert.ok(totals.rows > bill.total)
  })

  it('erases a recalled message that waits from the disk', async () => {
    const { ask, model, baseDir, bot } = await startSuite({ agents: { aide: {} } })
    model.script(never)
    void ask(`${AT} think long`, ann)
    await until(() => model.requests.length === 1, 'the request')
    void ask(`${AT} my diary`, { ...bob, messageId: 'diary' })
    await until(() => draftsIn(baseDir).includes('my diary'), 'the draft')
    const recall = { channel: { id: bob.channelId, type: 0 }, message: { id: 'diary' } }
    bot.dispatch(bot.session({ type: 'message-deleted', ...recall }))
    await until(() => !draftsIn(baseDir).includes('my diary'), 'the text to go')
  })

  it("leaves a deleted agent's running turn out of its namesake's ledger", async () => {
    const { app, ask, model } = await startSuite({ agents: { aide: {} } })
    const { files, ledger, tasks } = app.agentdir
    model.script(never)
    void ask(`${AT} think long`, ann)
    await until(() => model.requests.length === 1, 'the request')
    await files.removeAgent('aide')
    await app.agentdir.create('aide')
    await until(() => tasks.turns().length === 0, 'the turn to end')
    const { rows } = await ledger.list()
    assert.equal(rows.find(({ said }) => said)?.agent, 'aide-old')
  })

  it('keeps a turn that a kill or a reload cuts off, once', async () => {
    const agents = { aide: {} }
    const { app, ask, model, baseDir, fork, bot } = await startSuite({ agents })
    const { bill, billed } = meter()
    let answer = (): void => undefined
    const answered = new Promise<void>((resolve) => (answer = resolve))
    model.script(billed(callTool('loadSkill', { name: 'none' })), () =>
      answered.then(billed({ content: 'Late.' })),
    )
    void ask(`${AT} password=hush`, ann)
    await until(() => model.requests.length === 2, 'the second step')
    const draft = () => draftsIn(baseDir)
    await until(() => draft().includes('"charged":107'), 'the draft')
    assert.doesNotMatch(draft(), /hush/)

    // What a kill would leave behind.
    const copy = tempFolder()
    cpSync(join(baseDir, 'data'), join(copy, 'data'), { recursive: true })
    const revived = await startSuite({ agents, baseDir: copy })
    const { rows } = await revived.app.agentdir.ledger.list()
    assert.deepEqual(
      rows.map(({ explanation, tokens }) => [explanation, tokens]),
      [['The turn was cut off by a restart.', bill.total]],
    )
    assert.deepEqual(readdirSync(join(copy, 'data/agentdir/running')), [])

    fork.restart()
    answer()
    await until(() => bot.sent.length > 0 && app.get('agentdir'), 'the notice')
    const after = (await app.agentdir.ledger.list()).rows
    assert.equal(after.filter(({ said }) => said).length, 1)
    assert.ok(after.some(({ reply }) => reply === bot.sent[0]!.text))
    assert.deepEqual(await totalsOf(app), { rows: bill.total, today: bill.total })
    await until(() => draft() === '', 'the draft to go')
  })
})
