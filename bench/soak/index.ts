// npm run soak -- [messages] [seed]
import { fork } from 'node:child_process'
import { join } from 'node:path'
import { buildSync } from 'esbuild'
import { frugalOptions } from '../../packages/cli/src/start/footprint'

const [size = 50_000, seed = 1] = process.argv.slice(2).map(Number)
if (![size, seed].every(Number.isSafeInteger) || size < 1000) {
  console.error('usage: npm run soak -- [messages, at least 1000] [seed]')
  process.exit(2)
}

// The run's memory is judged, so it goes without tsx, as a bot does.
const outfile = join(__dirname, '../../node_modules/.cache/soak.cjs')
buildSync({
  entryPoints: [join(__dirname, 'run.ts')],
  outfile,
  bundle: true,
  platform: 'node',
  packages: 'external',
  define: { __dirname: JSON.stringify(__dirname) },
})
process.execArgv = ['--expose-gc']

// It has the flags and the environment that `agentdir start` gives a bot.
const run = fork(outfile, [`${size}`, `${seed}`], frugalOptions())
run.on('exit', (code) => process.exit(code ?? 1))
// Ctrl+C reaches the run too, which then reports what it has seen.
process.on('SIGINT', () => undefined)
