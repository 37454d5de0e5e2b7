// The resident memory of `agentdir start` in a new folder, once it has settled. It needs `ps`.
import { execFileSync, spawn } from 'node:child_process'
import { once } from 'node:events'
import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { freePort } from '../tests/support/site'

const BIN = join(__dirname, '../packages/cli/bin/agentdir.js')
const TARGET_MIB = 160
/** The sandbox thread that read the example's builtins stops after a minute. */
const SETTLE_MS = 90_000

/** The resident MiB of a process, and then of each of its descendants. */
function residentTree(root: number): number[] {
  const rows = execFileSync('ps', ['-Ao', 'pid=,ppid=,rss='], { encoding: 'utf8' })
    .trim()
    .split('\n')
    .map((line) => line.trim().split(/\s+/).map(Number) as [number, number, number])
  const below = (id: number): number[] => [
    ...rows.filter(([pid]) => pid === id).map(([, , kib]) => kib / 1024),
    ...rows.filter(([, parent]) => parent === id).flatMap(([pid]) => below(pid)),
  ]
  return below(root)
}

async function measure(folder: string): Promise<number[]> {
  const args = [BIN, 'start', '--dir', folder, '--port', String(await freePort())]
  const command = spawn(process.execPath, args, { stdio: ['ignore', 'pipe', 'inherit'] })
  const closed = once(command, 'close')
  let output = ''
  command.stdout.setEncoding('utf8').on('data', (chunk) => (output += chunk))
  const isAlive = () => command.exitCode === null && command.signalCode === null
  try {
    while (isAlive() && !output.includes('Ctrl-C')) await sleep(100)
    if (isAlive()) await sleep(SETTLE_MS)
    if (!isAlive()) throw new Error(`the bot did not keep running:\n${output}`)
    return residentTree(command.pid!)
  } finally {
    command.kill()
    await closed
  }
}

async function main(): Promise<void> {
  if (process.platform === 'win32') return console.log('idle: not measured, as Windows has no ps')
  const folder = mkdtempSync(join(tmpdir(), 'agentdir-idle-'))
  const sizes = await measure(folder).finally(() => rmSync(folder, { recursive: true }))
  const total = sizes.reduce((sum, size) => sum + size)
  const isMet = total <= TARGET_MIB
  console.log(
    `idle: ${total.toFixed(1)} MiB resident in ${sizes.length} processes, ` +
      `${sizes[0]!.toFixed(1)} of it the supervisor. ` +
      `Target ${TARGET_MIB}: ${isMet ? 'met' : 'missed'}`,
  )
  if (!isMet) process.exitCode = 1
}

main().catch((error: Error) => {
  console.error(error.message)
  process.exitCode = 1
})
