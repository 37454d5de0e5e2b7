// These values are in operators' databases and folders. The build of 0.1.0 gave each of them.
import assert from 'node:assert/strict'
import { readdirSync } from 'node:fs'
import { join } from 'node:path'
import { scriptAgent, startSuite } from '../../../tests/support/suite'
import { until } from '../../../tests/support/wait'
import { fingerprintsOf } from '../src/kernel/grants/fingerprint'

const ACL = `uses { commands = ["echo"]  bridges = ["maze.*"] }
  http "a.invalid:8080" { headers = { Z = "text", A = env("UNSET") } }
  mcp_servers "program" { command = env("UNSET") }
  mcp_servers "tuned" {
    command = "node"  args = ["a.js", env("UNSET")]  env = { Z = "text", A = env("UNSET") }
    direct = ["get-*"]  tool_timeout_secs = 5
  }
  mcp_servers "remote" { url = env("UNSET")  headers = { Z = "text" } }`

const PINNED = {
  'maze.*': '9ca2f9375019b603a0213a257a67088a',
  echo: '899aca7f153bc36e9647075a54bdc17d',
  'a.invalid:8080': 'f39b72272a803dbc815b7e280e6da9e5',
  program: '32559e7e72548717fd2b84cc1ceb2a33',
  tuned: 'd288011b444584b6442191dfc9f46482',
  remote: 'd4c2793bce28c8c1a9b0fd42964af111',
}

describe("an approval's fingerprint", () => {
  it('is the one that 0.1.0 stored', async () => {
    const { app } = await startSuite({
      agents: {
        gm: { 'agent.acl': ACL },
        installed: { 'agent.acl': ACL, '.installed': 'stamp\n' },
      },
    })
    const { grants } = app.agentdir
    const ids = grants.of('gm').requests.map(({ name, id }) => [name, id])
    assert.deepEqual(Object.fromEntries(ids), PINNED)
    assert.equal(grants.of('installed').requests[0].id, 'fa471abb12f3544b43f5d71ba4714fcf')
  })

  it("does not depend on the order of the loader's fields, or on further ones", () => {
    const unset = { added: 1, env: 'UNSET' }
    const server = {
      added: 1,
      env: {},
      args: [],
      command: unset,
      transport: 'stdio',
      direct: [],
      toolTimeoutSeconds: 60,
      name: 'program',
    }
    const host = { added: 1, headers: { Z: 'text', A: unset }, host: 'a.invalid:8080' }
    for (const [kind, name, detail] of [
      ['mcp', 'program', server],
      ['http', 'a.invalid:8080', host],
    ]) {
      assert.equal(fingerprintsOf({ id: 'gm' }, { detail, name, kind })[0], PINNED[name])
    }
  })
})

describe("the names of an agent's folders", () => {
  it('are those of 0.1.0, for its workspace and for each session', async () => {
    const keeper = scriptAgent(
      `async function run(ctx) { await ctx.write('workspace/a', 'a') }`,
      ['write'],
      'command = "job"',
    )
    keeper['agent.acl'] += '\nschedules "recap" { cron = "0 9 1 7 *"  prompt = "recap.md" }'
    const { bot, model, baseDir } = await startSuite({
      agents: { keeper: { ...keeper, 'recap.md': 'Recap.' } },
      config: { operators: ['test:alice'] },
    })
    model.otherwise('Said.')
    for (const [index, content] of ['<at id="bot"/> hi', 'agentdir.schedule.run recap'].entries()) {
      await bot.receive({ content, channelId: 'main' })
      await until(() => bot.sent.filter(({ text }) => text === 'Said.').length > index)
    }
    await bot.receive({ content: 'job', channelId: 'main' })

    const namesIn = (path: string) => readdirSync(join(baseDir, 'data', path)).sort()
    assert.deepEqual(namesIn('agentdir/workspaces/keeper'), ['ca96c4f224146b164510c9510fad0214'])
    assert.deepEqual(namesIn('agentdir-host/channels/shared-test-main-d41df9b749155c4a/sessions'), [
      'agent-keeper-f507c81959548c65',
      'agent-keeper-schedule-recap-527f8b52cb41ff99',
    ])
  })
})
