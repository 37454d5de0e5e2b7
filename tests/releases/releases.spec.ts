// Opens the folder that each release wrote (see write.ts) with today's build, as a user would.
import assert from 'node:assert/strict'
import { once } from 'node:events'
import { readFileSync } from 'node:fs'
import { createServer } from 'node:http'
import { join } from 'node:path'
import { Time } from 'koishi'
import { afterTest, takeCleanup } from '../support/cleanup'
import { callTool, textsOf } from '../support/model'
import { until } from '../support/wait'
import {
  assertHolds,
  copyOf,
  evalCode,
  factsOf,
  openBot,
  PIXEL,
  RELEASES,
  TYPED_VALUE,
  WRITTEN_AT,
} from './bot'

assert.ok(RELEASES.length > 0)

/** Each folder is read as it is, and again after its agent `keeper` has got another name. */
const cases = RELEASES.flatMap((name) => ['keeper', 'warden'].map((agent) => [name, agent]))

for (const [release, keeper] of cases) {
  describe(`a bot's folder from ${release}, with the agent ${keeper}`, () => {
    const reported = JSON.parse(
      readFileSync(join(__dirname, release, 'reported.json'), 'utf8').replaceAll(
        '"keeper"',
        `"${keeper}"`,
      ),
    )
    let bot: Awaited<ReturnType<typeof openBot>>
    /** Read at the start, since every test adds to both. */
    let found: { ledger: object[]; spend: number[] }
    let stop: () => Promise<void>

    before(async () => {
      bot = await openBot(copyOf(release), WRITTEN_AT + 10 * Time.minute)
      stop = takeCleanup()
      if (keeper !== 'keeper') await bot.agentdir.rename('keeper', keeper)
      const { rows } = await bot.agentdir.ledger.list({ limit: 500 })
      found = { ledger: rows.map(factsOf), spend: await bot.spend() }
    })
    after(() => stop?.())

    const lastResult = () => textsOf(bot.model.requests.at(-1), 'tool').at(-1)

    it('has its ledger, with the images', async () => {
      assert.deepEqual(found.ledger, reported.ledger)
      const { turnId } = reported.ledger.find(({ reply }) => reply === 'A red dot.')
      const { record, images } = await bot.agentdir.ledger.get(turnId)
      assert.equal(record.calls[0].tool, 'evalJsCode')
      assert.deepEqual(images, [`data:image/png;base64,${PIXEL}`])
    })

    it('has its spend, from the database and from the backlog', () => {
      assert.deepEqual(found.spend, reported.spend)
    })

    it('has its bindings and holds', async () => {
      const { channels } = await bot.agentdir.bindings.list()
      const bound = channels.map(({ key, claims: [claim], hold }) => [
        key,
        [claim?.source, claim?.agent, hold?.kind],
      ])
      assert.deepEqual(Object.fromEntries(bound), {
        'test:main': ['chat', keeper, undefined],
        'test:private:member@bot': ['chat', keeper, undefined],
        'test:muted': ['chat', keeper, 'muted'],
        'test:paused': ['chat', keeper, 'paused'],
        'test:site': ['chat', 'builder', undefined],
        'test:finished': ['chat', 'builder', undefined],
        'test:unbound': ['chat', undefined, undefined],
        'test:wildcard': ['configuration', keeper, undefined],
      })
    })

    it('has every approval, and can withdraw each', async () => {
      const { grants } = bot.agentdir
      const approved = (agent: string) =>
        grants.of(agent).requests.flatMap((it) => (it.approved ? `${it.kind} ${it.name}` : []))
      assert.deepEqual(approved(keeper), ['http 127.0.0.1'])
      assert.deepEqual(approved('builder'), ['bridge studio.build', 'bridge studio.skin'])
      assert.deepEqual(approved('asker').sort(), [
        'bridge maze.*',
        'command echo',
        'http keyed.invalid:8080',
        'http plain.invalid',
        'mcp events',
        'mcp remote',
        'program program',
        'program tuned',
      ])
      assert.equal(grants.of('asker').dormant, 0)
      for (const { id } of grants.of('asker').requests) await grants.withdraw('asker', id)
      assert.deepEqual(approved('asker'), [])
    })

    it("sends an installed agent's typed env() value", async () => {
      let key: unknown
      const server = createServer((request, response) => {
        key = request.headers.key
        response.end('ok')
      })
      await once(server.listen(0, '127.0.0.1'), 'listening')
      afterTest(() => server.close().closeAllConnections())
      assert.equal(await bot.say('main', `fetch http://127.0.0.1:${server.address().port}/`), 'ok')
      assert.equal(key, TYPED_VALUE)
    })

    it('has the state of each scope, and the workspaces', async () => {
      const state = [['channel'], ['member'], ['agent']]
      assert.deepEqual(JSON.parse(await bot.say('main', 'show')), [...state, 'a file in main'])
      assert.deepEqual(JSON.parse(await bot.say('direct', 'show')), [
        ...state,
        'a file in private:member',
      ])
    })

    it('has its notes', async () => {
      assertHolds(await bot.say('main', 'agentdir.memory'), 'likes tea')
      assertHolds(await bot.say('main', 'agentdir.memory -c'), 'meets on Fridays')
    })

    it('has its reminder', async () => {
      assertHolds(await bot.say('main', 'agentdir.reminders'), 'water the plants')
      const [{ dueAt, repeat }] = (await bot.agentdir.tasks.reminders({})).items
      assert.deepEqual([dueAt, repeat], [Date.parse('2026-02-01T20:00Z'), 'weekly'])
    })

    it("has its schedules' runs, pause, channels and history", async () => {
      const { tasks } = bot.agentdir
      const runs = (await tasks.runs({})).items.map((it) => [it.name, it.channel, it.outcome])
      assert.deepEqual(runs, [['recap', 'test:main', 'done']])
      const { targets } = (await tasks.schedules({})).items.find(({ name }) => name === 'paused')
      const isPaused = Object.fromEntries(targets.map(({ key, paused }) => [key, paused]))
      // A wildcard's channel is a target only because the agent was once spoken to there.
      assert.deepEqual([isPaused['test:main'], isPaused['test:wildcard']], [true, false])

      bot.model.script('The second recap.')
      await bot.operate('main', 'agentdir.schedule.run recap')
      const request = await until(() =>
        bot.model.requests
          .map((it) => JSON.stringify(it))
          .find((it) => it.includes('Write the recap')),
      )
      assertHolds(request, 'The first recap.')
      await until(() => tasks.turns().length === 0)
    })

    it('has its history, with the summary and the images', async () => {
      const request = await bot.ask('main', 'again', 'Yes.')
      assertHolds(
        request,
        'The summary of earlier talk.',
        'talk after the summary',
        'A red dot.',
        PIXEL,
      )
      assert.doesNotMatch(request, /talk before the summary/)
      assertHolds(await bot.ask('direct', 'again', 'Yes.'), 'talk in private', 'In private.')

      const [artifact] = /artifact:\/\/[\w/-]+/.exec(request)
      bot.model.script(`<img src="${artifact}"/>`)
      assertHolds(await bot.say('main', '<at id="bot"/> post it'), PIXEL)
    })

    it('has its documents, with their timelines', async () => {
      assertHolds(await bot.say('main', 'agentdir.document data'), '{"kept":true}')
      assertHolds(await bot.say('main', 'agentdir.document plan'), 'first draft')
      await bot.say('main', 'agentdir.redo plan 3')
      assertHolds(await bot.say('main', 'agentdir.document plan'), 'second draft')
    })

    it("has the studio's build and skin, and the offer to publish", async () => {
      const code = `const { blocks, materials } = CS.studio.build.getState()
        return [blocks + ' blocks', materials, CS.studio.skin.read({ faces: 'head.base.front' })]`
      await bot.ask('site', 'look', evalCode(code), 'Seen.')
      assertHolds(lastResult(), '6 blocks', 'stone', '#123456')
      const spawn = `const { build } = CS.studio
        const { revision, spawn = 'no spawn' } = build.getState()
        const set = build.setSpawn({ revision, at: [0, 9, 0] })
        return [spawn, set.blocks + ' blocks', build.getState().spawn]`
      await bot.ask('site', 'set a spawn', evalCode(spawn), 'Set.')
      assertHolds(lastResult(), 'no spawn', '6 blocks', '[0,9,0]')
      assert.match(await bot.say('site', 'agentdir.publish'), /<file [^>]*skin/)
    })

    it("has a collaboration's open request, and one that is finished", async () => {
      assertHolds(await bot.say('site', 'agentdir.requests'), 'build a wall')
      await bot.ask('site', 'read', callTool('readRequests', { ids: [1] }), 'Read.')
      assertHolds(lastResult(), 'build a wall', 'asset://')

      const channel = { platform: 'test', channelId: 'finished', selfId: 'bot', direct: false }
      const operations = [{ op: 'fill', face: 'head.base.front', color: '#123456' }]
      const change = await bot.agentdir.tool({ channel }, 'studio.skin.apply', {
        revision: 0,
        operations,
      })
      assertHolds(change.output, 'has finished')
    })

    it('restores a file from its trash', async () => {
      const { files } = bot.agentdir
      const [item] = await files.trash()
      await files.restore(item.id)
      assertHolds(JSON.stringify(await files.read(keeper, 'old.md')), 'thrown away')
    })

    it('gave no cause for a warning', () => {
      const warnings = bot.logs.filter((line) => /\[[WE]\]/.test(line))
      assert.deepEqual(
        warnings.filter((line) => !line.includes('RELEASE_UNSET is not set')),
        [],
      )
    })
  })
}
