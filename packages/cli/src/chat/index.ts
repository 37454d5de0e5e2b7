import { once } from 'node:events'
import { mkdtempSync, rmSync } from 'node:fs'
import { constants, tmpdir } from 'node:os'
import { join, resolve } from 'node:path'
import { createInterface } from 'node:readline'
import { setImmediate } from 'node:timers/promises'
import { checkDirectory } from 'koishi-plugin-agentdir'
import { text } from '../messages'
import { environmentProblem } from '../model'
import { exitWhenIdle, STOP_SIGNALS } from '../shutdown'
import { printDiagnostics } from '../terminal'
import { startChatApp } from './app'
import type { TerminalBot } from './terminal-bot'

/** Shells report a command that a signal ended as this plus the signal's number. */
const EXIT_SIGNAL_BASE = 128

/** Sends each line and waits for its answer, until the input ends or the user leaves. */
async function converse(bot: TerminalBot, name: string): Promise<number> {
  const interactive = process.stdin.isTTY
  const lines = createInterface({
    input: process.stdin,
    output: interactive ? process.stderr : undefined,
    crlfDelay: Infinity,
  })
  let leaving = false
  let open = true
  lines.on('close', () => (open = false))

  async function answerEachLine(): Promise<number> {
    if (interactive) {
      console.error(text('chat.greeting', { name }))
      lines.prompt()
    }
    for await (const line of lines) {
      if (leaving) break
      if (line.trim() !== '') await bot.receive(line.trim())
      if (interactive && open) lines.prompt()
    }
    return 0
  }

  const signalled = STOP_SIGNALS.map(async (signal) => {
    await once(process, signal)
    return EXIT_SIGNAL_BASE + constants.signals[signal]
  })
  const pressedCtrlC = once(lines, 'SIGINT').then(() => 0)
  // The reader has seen enough, as in `agentdir chat DIR | head`.
  const outputClosed = new Promise<number>((done) => process.stdout.on('error', () => done(1)))

  const exitCode = await Promise.race([answerEachLine(), pressedCtrlC, outputClosed, ...signalled])
  leaving = true
  lines.close()
  if (interactive) console.error()
  return exitCode
}

/** `agentdir chat`: talks to one agent, keeping nothing afterwards. */
export async function chat(dir: string, { trust = false }: { trust?: boolean }): Promise<number> {
  const { agent, diagnostics } = await checkDirectory(dir)
  if (!agent || diagnostics.some(({ severity }) => severity === 'error')) {
    printDiagnostics(diagnostics)
    return 1
  }
  const problem = environmentProblem()
  if (problem) console.error(problem)

  const baseDir = mkdtempSync(join(tmpdir(), 'agentdir-chat-'))
  // Not sooner: the plugins may still be writing after they are disposed.
  process.on('exit', () => rmSync(baseDir, { recursive: true, force: true, maxRetries: 3 }))

  const app = await startChatApp({ path: resolve(dir), baseDir, trust })
  try {
    return await converse(app.bot, agent.name)
  } finally {
    // The last turn's spend is written a moment after its reply.
    await setImmediate()
    app.stop()
    exitWhenIdle()
  }
}
