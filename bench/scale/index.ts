// What the sandbox, the prompt and a large agent folder cost. It runs the built packages, so build first.
import { cpus, loadavg } from 'node:os'
import { takeCleanup } from '../../tests/support/cleanup'
import { measureLoading } from './loading'
import { measurePrompts } from './prompt'
import type { Row } from './row'
import { measureSandbox } from './sandbox'

function print(rows: Row[]) {
  for (const { measure, result, target, met } of rows) {
    const verdict = target ? `${met ? 'met' : 'MISSED'}: ${target}` : ''
    console.log(`${measure.padEnd(42)}${result.padEnd(32)}${verdict}`.trimEnd())
    if (target && !met) process.exitCode = 1
  }
}

async function main() {
  print(await measureSandbox())
  print(await measureLoading())
  print(await measurePrompts())
  const machine = `${cpus().length} × ${cpus()[0]?.model}, load ${loadavg()[0]!.toFixed(1)}`
  console.log(`\nNode ${process.version}, ${machine}`)
}

void main().finally(() => takeCleanup()())
