import assert from 'node:assert/strict'
import { readdirSync, readFileSync, renameSync } from 'node:fs'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { dump, load } from 'js-yaml'
import type { Dict } from 'koishi'
import { bin } from '../../package.json'
import { agentdir, COUNTER, modelEnv, startBot } from '../../packages/cli/tests/command'
import { assertForms, assertPageServed, openConsole } from '../../packages/cli/tests/console'
import { tempFolder, writeFiles } from '../support/files'
import { startModel, textsOf } from '../support/model'
import {
  assertExamplesDraw,
  assertToolCall,
  checkout,
  EXAMPLE_BINDINGS,
  EXAMPLES,
  npmProject,
  pack,
  run,
} from './support'

const packageIn = (project: string) => join(project, 'node_modules/agentdir')
const binIn = (project: string) => join(packageIn(project), bin)
const npx = (project: string, ...args: string[]) => run(project, 'npx', '--no', 'agentdir', ...args)

/** What a new user does first. Gives the bot's folder. */
async function assertFirstRun(project: string) {
  const [dir, model] = [tempFolder(), await startModel()]
  const options = { bin: binIn(project), env: modelEnv(model) }
  const bot = await startBot(dir, options)
  await assert.rejects(openConsole({ ...bot, password: 'wrong' }))
  const page = await openConsole(bot)
  await assertForms(page)
  await assertPageServed(page)
  const offered = (await page.call('agentdir/listExamples', 'en-US')) as { value: Dict[] }
  assert.deepEqual(
    offered.value.map(({ name }) => name).sort(),
    readdirSync(join(checkout, 'agents')).sort(),
  )
  assert.match(await page.say('roll 1d1+41'), /42/)
  await assertToolCall(model, page.say)
  assert.equal((await bot.stop()).code, 0)

  await assertToolCall(model, async (input) => {
    const args = ['chat', join(dir, 'agents/dicey')]
    const { stdout, stderr } = await agentdir(args, { ...options, input })
    return stdout + stderr
  })
  // Its tests load the maze plugin, which only the installation can have brought.
  npx(project, 'test', join(packageIn(project), 'agents/maze-runner'))
  return dir
}

/** Adds the examples that need plugins, and an agent with state. Nothing is trusted. */
function furnish(dir: string, project: string) {
  const root = join(dir, 'agents')
  for (const name of EXAMPLES) {
    npx(project, 'install', join(packageIn(project), 'agents', name), '--root', root)
  }
  writeFiles(join(root, 'counter'), COUNTER)

  const config = load(readFileSync(join(dir, 'koishi.yml'), 'utf8')) as Dict
  const agents = config.plugins['agentdir:agents']
  agents.bindings.push(...EXAMPLE_BINDINGS)
  agents.operators = ['sandbox:Olga']
  Object.assign(config.plugins, { 'agentdir-maze': {}, 'agentdir-studio': {} })
  writeFiles(dir, { 'koishi.yml': dump(config) })
}

function moved(folder: string, name: string) {
  const path = join(tempFolder(), name)
  renameSync(folder, path)
  return path
}

describe('the agentdir package', () => {
  it('works when installed from git', async () => {
    const commit = run(checkout, 'git', 'rev-parse', 'HEAD').trim()
    await assertFirstRun(npmProject(`git+${pathToFileURL(checkout)}#${commit}`))
  })

  it('works from its tarball, and loses nothing when both it and the bot have moved', async () => {
    const project = npmProject(...pack())
    const dir = await assertFirstRun(project)
    furnish(dir, project)

    const [model, operator] = [await startModel(), { user: 'Olga' }]
    const first = await startBot(dir, { bin: binIn(project), env: modelEnv(model) })
    const before = await openConsole(first)
    assert.doesNotMatch(await before.say('maze', { user: 'maze-runner' }), /🔵/)
    for (const name of EXAMPLES) await before.say(`agentdir.approve ${name}`, operator)
    await before.say('agentdir.bind counter', operator)
    assert.equal(await before.say('count', operator), 'count 1')
    await first.stop()

    const options = { bin: binIn(moved(project, '程序 (new)')), env: modelEnv(model) }
    const second = await startBot(moved(dir, '我的 bot #2'), options)
    const after = await openConsole({ port: second.port, password: first.password })
    await assertForms(after)
    await assertPageServed(after)
    assert.equal(await after.say('count', operator), 'count 2')
    await assertExamplesDraw(after)
    model.script('Still here.')
    assert.equal(await after.say('Are you there?'), 'Still here.')
    assert.match(textsOf(model.requests[0], 'assistant').join(), /It is 7006652/)
  })
})
