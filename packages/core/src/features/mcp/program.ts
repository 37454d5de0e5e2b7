import { type ChildProcess, spawnSync } from 'node:child_process'
import { once } from 'node:events'
import { setTimeout as sleep } from 'node:timers/promises'
import { hasCode, messageOf } from '@agentdir/kit'
import { ReadBuffer, serializeMessage, type Transport } from '@modelcontextprotocol/client'
import { getDefaultEnvironment } from '@modelcontextprotocol/client/stdio'
import spawn from 'cross-spawn'
import { onExit } from 'signal-exit'

const IS_WINDOWS = process.platform === 'win32'
/** How long a server has to save its work before it is killed. */
const GRACE_MS = 1000
const KEPT_STDERR_CHARS = 16_000

export interface CommandLine {
  command: string
  args: string[]
  env: Record<string, string>
  cwd: string
}

/**
 * MCP over a child's standard streams. The client's own transport ends only the process that it
 * started, which with `npx` or `uvx` is a launcher and not the server.
 */
export class ProgramTransport implements Transport {
  onclose?: Transport['onclose']
  onerror?: Transport['onerror']
  onmessage?: Transport['onmessage']
  /** Why the program stopped, unless it was told to. */
  ending?: string
  /** The end of what it wrote there. */
  stderr = ''

  private child?: ChildProcess
  private stop?: () => Promise<void>
  private stopping?: Promise<void>
  private readonly buffer = new ReadBuffer()

  constructor(private readonly commandLine: CommandLine) {}

  async start(): Promise<void> {
    const { command, args, env, cwd } = this.commandLine
    // cross-spawn finds `npx.cmd` on Windows. Elsewhere, `detached` starts a process group.
    const options = { cwd, env: environmentWith(env), detached: !IS_WINDOWS, windowsHide: true }
    const child = (this.child = spawn(command, args, options))
    const closed = new Promise((resolve) => child.once('close', resolve))
    const forget = onExit(() => signalTree(child, 'SIGKILL'))

    this.stop = async () => {
      signalTree(child, 'SIGTERM')
      child.stdin?.end()
      await Promise.race([closed, sleep(GRACE_MS, undefined, { ref: false })])
      signalTree(child, 'SIGKILL')
      forget()
      for (const stream of child.stdio) stream?.destroy()
    }

    child.on('error', (error) => {
      this.fail(hasCode(error, 'ENOENT') ? `the command "${command}" was not found` : error.message)
    })
    child.on('exit', (code, signal) => this.fail(`the program ended (${signal ?? `code ${code}`})`))
    child.stdin?.on('error', (error) => this.onerror?.(error))
    child.stdout?.on('data', (chunk: Buffer) => this.receive(chunk))
    child.stderr?.setEncoding('utf8').on('data', (text: string) => {
      this.stderr = (this.stderr + text).slice(-KEPT_STDERR_CHARS)
    })
    await once(child, 'spawn')
  }

  async send(message: Parameters<Transport['send']>[0]): Promise<void> {
    this.child?.stdin?.write(serializeMessage(message))
  }

  close(): Promise<void> {
    this.stopping ??= Promise.resolve(this.stop?.()).finally(() => this.onclose?.())
    return this.stopping
  }

  private receive(chunk: Buffer): void {
    try {
      this.buffer.append(chunk)
    } catch (error) {
      return this.fail(`the program sent too much at once: ${messageOf(error)}`)
    }
    for (;;) {
      try {
        const message = this.buffer.readMessage()
        if (!message) return
        this.onmessage?.(message)
      } catch (error) {
        // Many servers also log to their standard output.
        this.onerror?.(new Error(`unreadable output: ${messageOf(error)}`))
      }
    }
  }

  private fail(reason: string): void {
    if (!this.stopping) this.ending = reason
    this.close().catch((error) => this.onerror?.(error))
  }
}

function environmentWith(granted: Record<string, string>): NodeJS.ProcessEnv {
  if (!IS_WINDOWS) return { PATH: process.env.PATH, HOME: process.env.HOME, ...granted }
  // Names ignore case there, and the author's `Path` must replace our `PATH`.
  const own = Object.entries(granted).map(([name, value]) => [name.toUpperCase(), value])
  return { ...getDefaultEnvironment(), ...Object.fromEntries(own) }
}

/** Synchronous, since it also runs while the bot exits. */
function signalTree({ pid, exitCode }: ChildProcess, signal: NodeJS.Signals): void {
  if (pid === undefined) return
  if (IS_WINDOWS) {
    // Once it has ended, its id may be that of another process.
    if (exitCode !== null) return
    spawnSync('taskkill', ['/pid', String(pid), '/T', '/F'], { windowsHide: true })
    return
  }
  try {
    process.kill(-pid, signal)
  } catch (error) {
    // The group is gone; macOS says EPERM when only zombies are left.
    if (!hasCode(error, 'ESRCH', 'EPERM')) throw error
  }
}
