import assert from 'node:assert/strict'
import { readdirSync } from 'node:fs'
import { join } from 'node:path'
import spawn from 'cross-spawn'
import type { Page } from '../../packages/cli/tests/console'
import { tempFolder } from '../support/files'
import { callTool, type Model, textsOf } from '../support/model'

export const checkout = join(__dirname, '../..')

export const LIBRARIES = ['@agentdir/directory', '@agentdir/sandbox', '@agentdir/host-api']

/** In the console's sandbox, each of these users has a direct chat with the example of that name. */
export const EXAMPLES = ['maze-runner', 'builder']
export const EXAMPLE_BINDINGS = EXAMPLES.map((agent) => ({ agent, channelId: `@${agent}` }))

/** Runs a program and gives its output; a failure shows all that it printed. */
export function run(cwd: string, program: string, ...args: string[]) {
  const { error, status, stdout, stderr } = spawn.sync(program, args, { cwd, encoding: 'utf8' })
  if (error) throw error
  assert.equal(status, 0, `${program} ${args.join(' ')}\n${stdout}${stderr}`)
  return stdout
}

/** The paths of the tarballs that `npm pack` makes of the checkout, as it was last built. */
export function pack(...flags: string[]) {
  const folder = tempFolder()
  run(
    checkout,
    'npm',
    'pack',
    '--silent',
    '--ignore-scripts',
    '--pack-destination',
    folder,
    ...flags,
  )
  return readdirSync(folder).map((name) => join(folder, name))
}

export const packWorkspaces = (names: string[]) =>
  pack(...names.flatMap((name) => ['--workspace', name]))

/** A new project that has these packages. Flags for `npm install` may be among them. */
export function npmProject(...packages: string[]) {
  const project = tempFolder({ 'package.json': '{ "private": true }' })
  run(project, 'npm', 'install', '--no-audit', '--no-fund', '--prefer-offline', ...packages)
  return project
}

/** Has the model run code in the sandbox, and checks that the result comes back as the reply. */
export async function assertToolCall(model: Model, say: (text: string) => Promise<string>) {
  model.script(callTool('evalJsCode', { code: 'return 1234 * 5678' }), (request) => {
    const product = /\d{7}/.exec(textsOf(request, 'tool').join())
    return `It is ${product}.`
  })
  assert.equal((await say('What is 1234 times 5678?')).trim(), 'It is 7006652.')
}

/** Has the maze and the studio draw a picture each, which the studio does on its own thread. */
export async function assertExamplesDraw({ say }: Page) {
  assert.match(await say('maze', { user: 'maze-runner' }), /🔵 0,0[^]*<img/)
  const built = await say('studio.fill 0 0 0 1 1 1 stone', { user: 'builder' })
  assert.match(built, /Blocks: 8\b/)
  assert.match(built, /<img/)
}
