import assert from 'node:assert/strict'
import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { agentdir } from './command'
import { callTool } from '../../../tests/support/model'
import { startSuite } from '../../../tests/support/suite'
import { until } from '../../../tests/support/wait'

const AGENT = {
  'agent.acl': `scripts "job" {
      path = "scripts/job.js"
      allowed_tools = ["read", "write"]
      command = "job"
      inputs = {
        mode  = { type = "string" }
        about = { type = "string", required = false }
      }
    }
    permissions "write" { confirm = true }
    events "member-joined" { script = "job" }`,
  'scripts/job.js': `async function run(ctx, { mode }) {
    const file = { file_path: 'workspace/a' }
    if (mode === 'chance') return String(Math.random())
    if (mode === 'mark') await ctx.tool('write', { ...file, content: 'a' })
    if (mode === 'recall' && (await ctx.tool('read', file)).exitCode) throw new Error('gone')
    return 'for ' + ctx.caller.id + ', ' + ctx.caller.name
  }`,
}
const ann = { channelId: '55501', userId: '90001', name: '安安' }

async function start() {
  const suite = await startSuite({ agents: { aide: AGENT } })
  const { ledger } = suite.app.agentdir
  const folder = join(suite.root, 'aide')

  async function saveLast() {
    const test = await ledger.saveAsTest((await ledger.list()).rows[0]!.turnId)
    return { ...test, text: readFileSync(join(folder, test.file), 'utf8') }
  }

  async function markAndConfirm() {
    const turn = suite.runJob({ mode: 'mark' }, ann)
    await until(() => suite.bot.sent.length > 0, 'the question')
    await suite.operate('yes', ann)
    await turn
  }
  return { ...suite, folder, saveLast, markAndConfirm }
}

describe('saving a turn as a test', () => {
  it('writes tests that pass agentdir test, and name nobody', async () => {
    const { ask, runJob, model, folder, saveLast, markAndConfirm } = await start()
    await markAndConfirm()
    assert.match((await saveLast()).text, /confirms: write\n[^]*say: 'yes'/)

    await ask('nice weather', { ...ann, userId: '90002', name: 'Bo' })
    assert.match((await saveLast()).text, /silent: true/)

    const inputs = { mode: 'plain', about: '90002 in 55501' }
    model.script(callTool('runScript', { name: 'job', inputs }), '好的安安，Bo 也在。')
    await ask('greet <at id="90003"/>, <at id="bot"/>', ann)
    const chat = await saveLast()
    assert.ok(chat.exact)
    assert.match(chat.text, /returns: for user, user\n/)
    assert.doesNotMatch(chat.text, /9000|55501|安安|Bo/)
    await assert.rejects(saveLast(), /already/)

    await ask('job plain', { userId: '90001' })
    assert.match((await saveLast()).text, /direct: true[^]*run: job/)
    await runJob({ mode: 'chance' }, ann)
    const { exact, differs } = await saveLast()
    assert.deepEqual([exact, differs], [false, 'chance'])

    const { code, stdout } = await agentdir(['test', folder])
    assert.equal(code, 0, stdout)
  })

  it('says why it cannot, and writes nothing', async () => {
    const { app, ask, bot, runJob, folder, saveLast, markAndConfirm } = await start()
    await markAndConfirm()
    await runJob({ mode: 'recall' }, ann)
    await assert.rejects(
      saveLast(),
      /goes differently as a test.*"read" fails: there is no file "workspace\/a"$/,
    )
    await runJob({ mode: 'x'.repeat(5000) }, ann)
    await assert.rejects(saveLast(), /input of "runScript" was shortened/)
    await ask('<at id="bot"/> the model has no answer to this', ann)
    await assert.rejects(saveLast(), /did not run to its end/)

    const where = { guild: { id: ann.channelId }, channel: { id: ann.channelId, type: 0 } }
    bot.dispatch(bot.session({ type: 'guild-member-added', ...where, user: { id: '90004' } }))
    await until(async () => (await app.agentdir.ledger.list()).rows[0]?.origin === 'event')
    await assert.rejects(saveLast(), /A schedule, an event or a reminder/)
    assert.ok(!existsSync(join(folder, 'tests')))
  })
})
