import { cpSync, readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { INNER_TOOLS } from '@agentdir/directory'
import Console from '@koishijs/plugin-console'
import Server from '@koishijs/plugin-server'
import type { SchemaObject } from 'ajv'
import type { App } from 'koishi'
import * as page from 'koishi-plugin-agentdir-console'
import * as studio from 'koishi-plugin-agentdir-studio'
import { ROOT } from '../docs/pages'
import { afterTest } from '../support/cleanup'
import { tempFolder } from '../support/files'
import { toolsOf } from '../support/model'
import { freePort } from '../support/site'
import { startSuite } from '../support/suite'
import { until } from '../support/wait'
import { AGENT } from './acl'

type Suite = Awaited<ReturnType<typeof startSuite>>

const ours = <Value>(table: Record<string, Value>) =>
  Object.entries(table).filter(([name]) => name.startsWith('agentdir'))

function describeCommands(app: App) {
  return app.$commander._commandList.flatMap(({ name, config, _aliases, _arguments, _options }) => {
    const parameters = _arguments.map(({ name, type = 'string', required, variadic }) => {
      const text = `${variadic ? '...' : ''}${name}:${typeof type === 'string' ? type : 'custom'}`
      return required ? `<${text}>` : `[${text}]`
    })
    return [
      [name, ...parameters].join(' '),
      `${name} needs ${config.permissions.toSorted().join(', ')}`,
      ...Object.keys(_aliases)
        .filter((alias) => alias !== name)
        .map((alias) => `${name} alias ${alias}`),
      ...Object.values(_options).map(({ syntax, type }) => `${name} option ${syntax}: ${type}`),
    ]
  })
}

function describeTables(app: App) {
  return ours(app.model.tables).flatMap(([table, { primary, autoInc, unique, fields }]) => [
    `${table} primary key ${primary}${autoInc ? ', counted up' : ''}`,
    ...unique.map((columns) => `${table} unique ${columns}`),
    ...Object.entries(fields).map(
      ([column, { deftype, length }]) =>
        `${table}.${column}: ${deftype}${length ? `(${length})` : ''}`,
    ),
  ])
}

function describeConsole(app: App) {
  const dist = join(ROOT, 'packages/console/dist')
  const client = readdirSync(dist)
    .filter((file) => file.endsWith('.js'))
    .map((file) => readFileSync(join(dist, file), 'utf8'))
  return [
    ...ours(app.console.listeners).map(
      ([name, { authority }]) => `listener ${name} needs authority:${authority}`,
    ),
    ...(client.join().match(/(?<=["'`])\/agentdir[\w/-]*(?=["'`])/g) ?? []).map(
      (path) => `page ${path}`,
    ),
  ]
}

/** A JSON schema without its wording. A new limit, which a description ends with, changes a line. */
function inputsIn(schema: SchemaObject, path: string): string[] {
  const { properties = {}, items, enum: choices = [], description = '', ...rest } = schema
  for (const [, key, value] of description.matchAll(/\((\w+): (\d+|"\w*")\)/g)) {
    rest[key] = JSON.parse(value)
  }
  const limits = Object.entries({ ...rest, required: rest.required?.toSorted() })
    .filter(([, value]) => value !== undefined)
    .map(([key, value]) => `${key} ${JSON.stringify(value)}`)
  return [
    `${path}: ${limits.sort().join(', ')}`,
    ...choices.map((choice: unknown) => `${path} may be ${JSON.stringify(choice)}`),
    ...Object.entries<SchemaObject>(properties).flatMap(([key, inner]) =>
      inputsIn(inner, `${path}.${key}`),
    ),
    ...(items ? inputsIn(items, `${path}[]`) : []),
  ]
}

async function describeModelTools({ model, ask }: Suite) {
  model.script('Hello.')
  await ask('<at id="bot"/> hello', { channelId: 'room' })
  return Object.entries(toolsOf(model.requests[0])).flatMap(([name, { parameters }]) =>
    inputsIn(parameters, `model ${name}`),
  )
}

/** An inner tool shows its inputs only in its answer to a wrong one. */
async function describeInnerTool({ app, bot }: Suite, name: string) {
  const channel = { platform: bot.platform, selfId: bot.selfId, channelId: 'room', direct: false }
  const answer = await app.agentdir.tool({ channel }, name, 'wrong').then(
    ({ output }) => output,
    (error: Error) => error.message,
  )
  if (answer.endsWith('It takes {}')) return [`inner ${name} requires []`]
  const inputs = /It takes \{ (.+) \}/.exec(answer.replace(/ \/\*.*?\*\//g, ''))?.[1].split(', ')
  if (!inputs) throw new Error(`the inner tool "${name}" did not name its inputs: ${answer}`)
  const required = inputs.flatMap((input) => /^([^?:]+):/.exec(input)?.[1] ?? [])
  return [
    `inner ${name} requires ${JSON.stringify(required.sort())}`,
    ...inputs.flatMap((input) => {
      const [key, type] = input.split(/\??: /)
      return type.split(' | ').map((choice) => `inner ${name}.${key} may be ${choice}`)
    }),
  ]
}

/** What only a running bot shows: every plugin of ours, serving the agent that uses everything. */
export async function describeApp() {
  const baseDir = tempFolder()
  cpSync(AGENT, join(baseDir, 'agents/everything'), { recursive: true })
  const suite = await startSuite({ baseDir, config: { bindings: [{ agent: 'everything' }] } })
  const { app } = suite
  const server = app.plugin(Server, { host: '127.0.0.1', port: await freePort() })
  // A server that outlives Koishi's own services throws when it is disposed, and stays open.
  afterTest(() => server.dispose())
  app.plugin(Console, {})
  app.plugin(page, {})
  app.plugin(studio)
  await until(
    () =>
      app.get('server')?._http.listening && ours(app.get('console')?.listeners ?? {}).length > 0,
    'the console',
  )
  await app.lifecycle.flush()

  const tools = await describeModelTools(suite)
  for (const name of [...INNER_TOOLS, 'document.read'])
    tools.push(...(await describeInnerTool(suite, name)))
  const given = await suite.use('runScript', { name: 'least' })
  return {
    commands: describeCommands(app),
    tables: describeTables(app),
    console: describeConsole(app),
    tools,
    scripts: given.split('\n'),
  }
}
