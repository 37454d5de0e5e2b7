import assert from 'node:assert/strict'
import { execFileSync } from 'node:child_process'
import { BIN } from '../../packages/cli/tests/command'
import { manifestOf, WORKSPACES } from './pages'

/** Programs and commands whose arguments are not ours to check. */
const FOREIGN = /^(cd|echo|git|docker|yesimbot-cli|npm install|node \.yarn\S+)( |$)/

const PACKAGES = ['', ...WORKSPACES].map(manifestOf)
const PACKAGE_NAMES = PACKAGES.map(({ name }) => name)
const TARBALLS = PACKAGES.map(({ name }) => `${name}-<version>.tgz`)

export function help(...args: string[]) {
  const env = { ...process.env, LC_ALL: 'en_US.UTF-8' }
  return execFileSync(process.execPath, [BIN, ...args, '--help'], { env, encoding: 'utf8' })
}

let known: Map<string, string[]> | undefined

/** The subcommands of `agentdir` with their flags, as its help gives them. */
export function subcommands() {
  if (known) return known
  const names = help().match(/(?<=^ {2})(?!help)[a-z]+/gm)
  const flagsOf = (name: string) => help(name).match(/(?<=^ {2})--[\w-]+/gm) ?? []
  return (known = new Map(names.map((name) => [name, flagsOf(name)])))
}

function checkAgentdir(name: string, rest: string) {
  const flags = subcommands().get(name) ?? assert.fail(`agentdir has no command "${name}"`)
  for (const flag of rest.match(/--[\w-]+/g) ?? []) {
    assert.ok(flags.includes(flag), `agentdir ${name} has no ${flag}`)
  }
}

function checkNpm(verb: string, rest: string) {
  if (verb === 'pack') {
    for (const [, workspace] of rest.matchAll(/--workspace[ =](\S+)/g)) {
      assert.ok(PACKAGE_NAMES.includes(workspace), `there is no workspace ${workspace}`)
    }
    return
  }
  const script = verb === 'run' ? rest.split(' ')[0] : verb
  assert.ok(script in manifestOf('').scripts, `package.json has no script "${script}"`)
  if (script === 'start') checkAgentdir('start', rest)
}

/** Checks that shell lines name real scripts, commands, flags and packages. It runs none of them. */
export function checkShell(lines: string) {
  for (const tarball of lines.match(/[\w.<>-]+\.tgz/g) ?? []) {
    assert.ok(TARBALLS.includes(tarball), `npm pack writes no ${tarball}`)
  }
  const commands = lines
    .replace(/\\\n/g, ' ')
    .replace(/(^|\s)#.*/g, '')
    .split(/\n|&&| \| /)
    .map((command) => command.trim().replace(/^(\w+=\S+ )*(npx |docker exec \S+ )?/, ''))
  for (const command of commands.filter((command) => command && !FOREIGN.test(command))) {
    const [program, verb, ...rest] = command.split(/\s+/)
    if (program === 'agentdir') checkAgentdir(verb, rest.join(' '))
    else if (program === 'npm') checkNpm(verb, rest.join(' '))
    else assert.fail(`nothing checks the command: ${command}`)
  }
}
