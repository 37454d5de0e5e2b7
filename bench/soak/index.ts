// npm run soak -- [messages] [seed]
import { fork } from 'node:child_process'
import { join } from 'node:path'
import { frugalOptions } from '../../packages/cli/src/start/footprint'

const [size = 50_000, seed = 1] = process.argv.slice(2).map(Number)
if (![size, seed].every(Number.isSafeInteger) || size < 1000) {
  console.error('usage: npm run soak -- [messages, at least 1000] [seed]')
  process.exit(2)
}

// The run has the flags and environment that `agentdir start` gives a bot.
const run = fork(join(__dirname, 'run.ts'), [`${size}`, `${seed}`], frugalOptions())
run.on('exit', (code) => process.exit(code ?? 1))
// Ctrl+C reaches the run too, which then reports what it has seen.
process.on('SIGINT', () => undefined)
