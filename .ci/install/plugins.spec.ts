import assert from 'node:assert/strict'
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { dependencies, devDependencies } from '../../package.json'
import { freePort } from '../../packages/cli/tests/command'
import { assertPageServed, openConsole } from '../../packages/cli/tests/console'
import { afterTest } from '../../tests/support/cleanup'
import { tempFolder, writeFiles } from '../../tests/support/files'
import { startModel } from '../../tests/support/model'
import { until } from '../../tests/support/wait'
import { assertToolCall, checkout, npmInstall, run } from './support'

const PLUGINS = [
  'koishi-plugin-agentdir',
  'koishi-plugin-agentdir-console',
  'koishi-plugin-agentdir-host',
]
const KOISHI_PLUGINS = [
  'server',
  'console',
  'auth',
  'config',
  'sandbox',
  'database-sqlite',
  'http',
  'proxy-agent',
]

/** With `any` for typings, the expected errors would not come, and that is an error too. */
const CONSUMER = `
import type { Context } from 'koishi'
import agentdir, { checkDirectory } from 'koishi-plugin-agentdir'
import * as host from 'koishi-plugin-agentdir-host'

export async function apply(ctx: Context) {
  const service: object = ctx.agentdir
  const { agent } = await checkDirectory('agents/helper')
  const skill: string | undefined = agent?.skills[0]?.name
  // @ts-expect-error
  agent?.noSuchField
  // @ts-expect-error
  ctx.agentdir.noSuchMethod()
  // @ts-expect-error
  host.noSuchField
  return [service, skill, agentdir]
}
`

async function installInEmptyApp() {
  const app = tempFolder({ 'package.json': '{ "private": true }' })
  const workspaces = PLUGINS.flatMap((name) => ['--workspace', name])
  await run(checkout, 'npm', 'pack', ...workspaces, '--pack-destination', app)
  const tarballs = readdirSync(app).filter((name) => name.endsWith('.tgz'))

  const ranges: Record<string, string> = { ...dependencies, ...devDependencies }
  const others = ['koishi', 'typescript', '@types/node']
    .concat(KOISHI_PLUGINS.map((name) => `@koishijs/plugin-${name}`))
    .map((name) => `${name}@${ranges[name]}`)
  await npmInstall(app, ...tarballs, ...others)
  return app
}

async function assertTypingsCompile(app: string) {
  for (const plugin of PLUGINS) {
    const typings = readFileSync(join(app, 'node_modules', plugin, 'lib/index.d.ts'), 'utf8')
    assert.doesNotMatch(typings, /(from |import\()['"](@agentdir\/|\.)/)
  }
  writeFiles(app, { 'consumer.ts': CONSUMER })
  const flags = ['--noEmit', '--strict', '--skipLibCheck', '--module', 'node16']
  await run(app, 'npx', 'tsc', ...flags, 'consumer.ts')
}

/** Runs Koishi's own command, so that nothing of our command line helps. */
async function startKoishi(app: string, port: number) {
  const koishi = spawn('npx', ['koishi', 'start'], { cwd: app, detached: true })
  koishi.stdout.pipe(process.stdout)
  koishi.stderr.pipe(process.stderr)
  const closed = once(koishi, 'close')
  afterTest(() => {
    // Koishi's command does not pass a signal on to its worker, so the whole group gets it.
    process.kill(-koishi.pid!, 'SIGKILL')
    return closed
  })
  await until(() => fetch(`http://127.0.0.1:${port}`).catch(() => false), 'Koishi to listen')
}

describe('the packed plugins', () => {
  it('work in an empty Koishi app, with typings that compile', async () => {
    const app = await installInEmptyApp()
    await assertTypingsCompile(app)

    const [model, port] = [await startModel(), await freePort()]
    const provider = { id: 'main', type: 'openai-compatible', baseURL: model.baseURL }
    const plugins = {
      server: { port },
      console: {},
      auth: { admin: { password: 'secret' } },
      config: {},
      sandbox: {},
      'database-sqlite': { path: 'koishi.db' },
      'agentdir-host': { providers: [provider], chatModel: 'main:some-model' },
      'agentdir-console': {},
      agentdir: { root: 'agents', bindings: [{ agent: 'helper', platform: 'sandbox' }] },
    }
    writeFiles(app, {
      'koishi.json': JSON.stringify({ plugins }),
      'agents/helper/instructions.md': 'You do sums.',
    })
    await startKoishi(app, port)
    const page = await until(
      () => openConsole({ port, password: 'secret' }).catch(() => undefined),
      'the login',
    )
    await until(() => page.data.services?.agentdir, 'the agents to load')
    await assertPageServed(page)
    await assertToolCall(model, page.say)
  })
})
