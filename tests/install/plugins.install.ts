import assert from 'node:assert/strict'
import { spawn, spawnSync } from 'node:child_process'
import { once } from 'node:events'
import { cpSync, existsSync, readdirSync, readFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { basename, join } from 'node:path'
import { bundleDependencies as PLUGINS, dependencies, devDependencies } from '../../package.json'
import { assertPageServed, openConsole } from '../../packages/cli/tests/console'
import { afterTest } from '../support/cleanup'
import { tempFolder, writeFiles } from '../support/files'
import { startModel } from '../support/model'
import { freePort } from '../support/site'
import { until } from '../support/wait'
import {
  assertExamplesDraw,
  assertToolCall,
  checkout,
  EXAMPLE_BINDINGS,
  EXAMPLES,
  npmProject,
  packWorkspaces,
  run,
} from './support'

/** The version with which YesImBot's launcher installs its app. */
const YARN = ['-y', '@yarnpkg/cli-dist@4.12.0']

const KOISHI = [
  'koishi',
  '@koishijs/plugin-auth',
  '@koishijs/plugin-config',
  '@koishijs/plugin-console',
  '@koishijs/plugin-database-sqlite',
  '@koishijs/plugin-http',
  '@koishijs/plugin-proxy-agent',
  '@koishijs/plugin-sandbox',
  '@koishijs/plugin-server',
]

/** With `any` for typings, the expected errors would not come, and that is an error too. */
const CONSUMER = `
import type { Context } from 'koishi'
import * as agentdir from 'koishi-plugin-agentdir'
import * as page from 'koishi-plugin-agentdir-console'
import * as host from 'koishi-plugin-agentdir-host'
import * as maze from 'koishi-plugin-agentdir-maze'
import * as studio from 'koishi-plugin-agentdir-studio'

export async function apply(ctx: Context) {
  ctx.plugin(maze, { size: 5 })
  ctx.plugin(studio)
  ctx.plugin(agentdir, agentdir.Config())
  ctx.plugin(page, page.Config())
  ctx.plugin(host, host.Config())
  const { agent } = await agentdir.checkDirectory('agents/helper')
  const skill: string | undefined = agent?.skills[0]?.name
  // @ts-expect-error
  agent?.noSuchField
  // @ts-expect-error
  ctx.agentdir.noSuchMethod()
  // @ts-expect-error
  host.Config({ chatModel: 1 })
  // @ts-expect-error
  maze.apply(ctx, { size: 'large' })
  return [ctx.agentdir.list(), skill]
}
`

function withRanges(names: string[]) {
  const ranges: Record<string, string> = { ...dependencies, ...devDependencies }
  return names.map((name) => `${name}@${ranges[name]}`)
}

/** As the launcher leaves it: a Yarn project, with YesImBot as a workspace. That one is empty here. */
function yarnApp(tarballs: string[]) {
  const app = tempFolder({
    'package.json': JSON.stringify({
      private: true,
      workspaces: ['.yesimbot/source/core'],
      dependencies: { 'koishi-plugin-yesimbot': 'workspace:^' },
    }),
    '.yesimbot/source/core/package.json':
      '{ "name": "koishi-plugin-yesimbot", "version": "4.0.0-beta.6" }',
    '.yesimbot/source/core/index.js': '',
    '.yarnrc.yml': 'nodeLinker: node-modules\nenableTelemetry: false\n',
    'yarn.lock': '',
  })
  for (const tarball of tarballs) cpSync(tarball, join(app, basename(tarball)))
  const copies = tarballs.map((tarball) => `./${basename(tarball)}`)
  run(app, 'npx', ...YARN, 'add', ...withRanges(KOISHI), ...copies)
  return app
}

/** Runs Koishi's own command, so that nothing of our command line helps. */
async function startKoishi(app: string, port: number) {
  const bin = join(app, 'node_modules/koishi/bin.js')
  const koishi = spawn(process.execPath, [bin, 'start'], { cwd: app, detached: true })
  koishi.stdout.pipe(process.stdout)
  koishi.stderr.pipe(process.stderr)
  const closed = once(koishi, 'close')
  afterTest(() => {
    // Koishi's command does not pass a signal on to its worker, so the whole tree gets it.
    if (process.platform === 'win32') run(app, 'taskkill', '/pid', `${koishi.pid}`, '/T', '/F')
    else process.kill(-koishi.pid!, 'SIGKILL')
    return closed
  })
  await until(() => fetch(`http://127.0.0.1:${port}`).catch(() => false), 'Koishi to listen')
}

async function assertPluginsWork(app: string) {
  const [model, port] = [await startModel(), await freePort()]
  const provider = { id: 'main', type: 'openai-compatible', baseURL: model.baseURL }
  const bindings = [{ agent: 'helper' }, ...EXAMPLE_BINDINGS]
  const plugins = {
    server: { port },
    console: {},
    auth: { admin: { password: 'secret' } },
    config: {},
    sandbox: {},
    'database-sqlite': { path: 'koishi.db' },
    agentdir: { root: 'agents', bindings, trusted: EXAMPLES },
    'agentdir-console': {},
    'agentdir-host': { providers: [provider], chatModel: 'main:some-model' },
    'agentdir-maze': {},
    'agentdir-studio': {},
  }
  writeFiles(app, {
    'koishi.json': JSON.stringify({ i18n: { locales: ['en-US'] }, plugins }),
    'agents/helper/instructions.md': 'You do sums.',
  })
  for (const name of EXAMPLES) {
    cpSync(join(checkout, 'agents', name), join(app, 'agents', name), { recursive: true })
  }
  await startKoishi(app, port)
  const logIn = () => openConsole({ port, password: 'secret' }).catch(() => undefined)
  const page = await until(logIn, 'the login')

  for (const name of PLUGINS) {
    for (const service of manifestOf(app, name).koishi.service.implements ?? []) {
      await until(() => page.data.services?.[service], `${name} to provide ${service}`)
    }
  }
  await assertPageServed(page)
  await assertToolCall(model, page.say)
  await assertExamplesDraw(page)
}

function manifestOf(app: string, name: string) {
  return JSON.parse(readFileSync(join(app, 'node_modules', name, 'package.json'), 'utf8'))
}

describe('the packed plugins', () => {
  let tarballs: string[]
  let app: string

  before(() => {
    tarballs = packWorkspaces(PLUGINS)
    app = npmProject(...tarballs, ...withRanges([...KOISHI, 'typescript', '@types/node']))
  })

  it('are the ones that the agentdir package bundles', () => {
    const installed = readdirSync(join(app, 'node_modules'))
    assert.deepEqual(
      installed.filter((name) => name.startsWith('koishi-plugin-')),
      PLUGINS,
    )
  })

  for (const name of PLUGINS) {
    it(`${name} has a manifest that fits its code`, () => {
      const { koishi, main, types, files, peerDependencies } = manifestOf(app, name)
      const plugin = createRequire(join(app, 'package.json'))(name)
      assert.equal(`koishi-plugin-${plugin.name}`, name)
      assert.ok(plugin.Config, 'a form for the console')
      assert.ok(peerDependencies.koishi, 'the market asks for this peer')
      assert.deepEqual(Object.keys(koishi.description), ['en', 'zh'])
      assert.deepEqual(koishi.locales, ['en-US', 'zh-CN'])

      const inject = Array.isArray(plugin.inject) ? { required: plugin.inject } : plugin.inject
      assert.deepEqual(koishi.service.required, inject.required)
      assert.deepEqual(koishi.service.optional, inject.optional)

      for (const path of [main, types, ...files, ...(koishi.public ?? [])]) {
        assert.ok(existsSync(join(app, 'node_modules', name, path)), path)
      }
    })
  }

  it('have typings that compile', () => {
    writeFiles(app, { 'consumer.ts': CONSUMER })
    const tsc = join(app, 'node_modules/typescript/bin/tsc')
    const flags = ['--noEmit', '--strict', '--module', 'node16', '--listFiles']
    const { stdout } = spawnSync(process.execPath, [tsc, ...flags, 'consumer.ts'], {
      cwd: app,
      encoding: 'utf8',
    })
    for (const name of PLUGINS) assert.ok(stdout.includes(`/${name}/lib/index.d.ts`), name)
    // Koishi's own typings fail under `strict`, but `skipLibCheck` would spare ours as well.
    const ours = /^(consumer|node_modules\/koishi-plugin-agentdir[\w-]*\/lib\/).*: error .*/gm
    assert.deepEqual(stdout.match(ours), null)
  })

  it('work in a plain Koishi app', () => assertPluginsWork(app))

  it('work in a Yarn app that is laid out as YesImBot’s launcher does', () =>
    assertPluginsWork(yarnApp(tarballs)))
})
