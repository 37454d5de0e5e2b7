import assert from 'node:assert/strict'
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { closeSync, openSync, readdirSync, readFileSync } from 'node:fs'
import { readFile } from 'node:fs/promises'
import { join } from 'node:path'
import { afterTest } from '../support/cleanup'
import { tempFolder } from '../support/files'
import { until } from '../support/wait'

/** Wine is slow to start a process, and much slower on a busy machine. */
export const PATIENCE_MS = 240_000

/** Wine shows this machine's files as drive Z. */
export const windowsPath = (path: string) => `Z:${path.replaceAll('/', '\\')}`

/** Where install.sh puts it. */
const NODE = windowsPath(join(__dirname, '../../node_modules/.cache/windows-node/node.exe'))
const PRELOAD = windowsPath(join(__dirname, 'keep-alive.cjs'))

/** This system's id of the process with these arguments. Wine's own ids are of no use here. */
async function pidOf(argv: string[]) {
  for (const pid of readdirSync('/proc').filter(Number)) {
    const found = await readFile(`/proc/${pid}/cmdline`, 'utf8').catch(() => '')
    if (found.startsWith(argv.join('\0'))) return Number(pid)
  }
  assert.fail(`no process runs ${argv.join(' ')}`)
}

/** Runs a program in a folder of its own, where the files `wine.log` and `node.log` take its output. */
function launch(program: string, args: string[], env: NodeJS.ProcessEnv) {
  const cwd = tempFolder({ 'node.log': '' })
  const log = openSync(join(cwd, 'wine.log'), 'a')
  const child = spawn(program, args, { cwd, env, stdio: ['ignore', log, log] })
  closeSync(log)
  const exited = once(child, 'exit').then(([code]) => code)
  const hasEnded = () => child.exitCode !== null || child.signalCode !== null
  const read = () =>
    ['wine.log', 'node.log'].map((name) => readFileSync(join(cwd, name), 'utf8')).join('')

  /** Waits for the end, and gives the output. */
  async function ended(expectedCode = 0) {
    await until(hasEnded, `the end of ${program} ${args.join(' ')}`, PATIENCE_MS)
    assert.equal(child.exitCode, expectedCode, read())
    return read()
  }

  async function printed(text: string) {
    await until(() => hasEnded() || read().includes(text), `"${text}"`, PATIENCE_MS)
    assert.ok(read().includes(text), read())
  }

  return { exited, read, ended, printed }
}

/** A new Windows 10, whose processes are ended when the test is over. */
export async function startWindows() {
  const env = {
    PATH: process.env.PATH,
    HOME: tempFolder(),
    LC_ALL: 'C.UTF-8',
    NODE_OPTIONS: `--require ${JSON.stringify(PRELOAD)}`,
    WINEPREFIX: tempFolder(),
    WINEDEBUG: '-all',
    // With the first two, Wine would download Mono and Gecko. The third writes desktop menus.
    WINEDLLOVERRIDES: 'mscoree,mshtml,winemenubuilder.exe=',
  }

  /** Waits until no program runs. */
  const idle = () => launch('wineserver', ['--wait'], env).ended()

  function node(args: string[], more: NodeJS.ProcessEnv = {}) {
    // Node cannot use a pipe of this system, nor look at a file that was not opened in Wine.
    const command = ['cmd', '/c', NODE, ...args, '>node.log', '2>&1']
    // Wine turns this signal into Ctrl-C.
    const pressCtrlC = async () => process.kill(await pidOf([NODE, ...args]), 'SIGINT')
    return { ...launch('wine', command, { ...env, ...more }), pressCtrlC }
  }

  // A server, and so this command, knows only the processes of its own prefix.
  afterTest(() => launch('wineserver', ['--kill'], env).exited)
  // The first program sets up the prefix. The next must not meet a server that is shutting down.
  await launch('wine', ['winecfg', '-v', 'win10'], env).ended()
  await idle()
  return { node, idle }
}
