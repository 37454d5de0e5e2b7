import { join } from 'node:path'
import { stripVTControlCharacters } from 'node:util'
import { formatDiagnostic } from '@agentdir/directory'
import type { Context } from 'koishi'
import { type Happening, testDirectory, type TestResult } from 'koishi-plugin-agentdir'
import * as host from 'koishi-plugin-agentdir-host'
import { logTroubleToStderr } from './chat/app'
import { Failure } from './failure'
import { locale, text } from './messages'
import { environmentProblem, withEnvironmentModel } from './model'
import { exitWhenIdle } from './shutdown'
import { safeExcerpt } from './terminal'

const MAX_SHOWN_CHARS = 200

interface Options {
  show?: boolean
  live?: boolean
  trust?: boolean
  repeat?: number
}

type Call = Extract<Happening, { kind: 'call' }>['call']

/** `agentdir test`: plays the conversations in an agent's tests/, and fails if one does. */
export async function test(dir: string, options: Options): Promise<number> {
  const { show = false, live, trust, repeat } = options
  logTroubleToStderr()
  // The reader has seen enough, as in `agentdir test DIR --show | head`. The exit code still counts.
  process.stdout.on('error', (error) => {
    if (error.code !== 'EPIPE') throw error
  })
  const { passed, diagnostics, tests } = await testDirectory(dir, {
    locale,
    trust,
    repeat,
    live: live ? hostLoader() : undefined,
    onResult: (result) => printResult(dir, result, show),
  })
  exitWhenIdle()

  if (tests.length === 0) {
    const errors = diagnostics.filter(({ severity }) => severity === 'error')
    for (const error of errors) print(formatDiagnostic(error, locale))
    if (errors.length === 0) print(text('test.none', { dir: join(dir, 'tests') }))
    return 1
  }
  const runs = tests.flatMap((result) => result.runs)
  const failed = runs.filter(({ failure }) => failure).length
  print(text(live ? 'test.summary-live' : 'test.summary', { passed: runs.length - failed, failed }))
  return passed ? 0 : 1
}

function hostLoader(): (ctx: Context) => void {
  const config = withEnvironmentModel({})
  if (!config.chatModel) throw new Failure('test.no-model', { problem: environmentProblem() ?? '' })
  return (ctx) => void ctx.plugin(host, config)
}

function printResult(dir: string, { file, name, runs }: TestResult, show: boolean): void {
  const failures = runs.flatMap(({ failure }) => failure ?? [])
  const passes = runs.length - failures.length
  const percent = Math.floor((100 * passes) / runs.length)
  const rate = runs.length > 1 ? ` ${passes}/${runs.length} (${percent}%)` : ''
  const verdict = text(failures.length > 0 ? 'test.failed' : 'test.passed')
  print(`${verdict} ${file}${name ? `: ${name}` : ''}${rate}`)

  for (const { transcript, failure } of runs) {
    if (show) for (const happening of transcript) printHappening(happening)
    if (failure) print(`${join(dir, file)}:${failure.line}: ${failure.message}`, 1)
    const { expected, actual = '' } = failure ?? {}
    if (expected !== undefined) print(text('test.difference', { expected, actual }), 2)
    if (show) print('')
  }
}

function printHappening(happening: Happening): void {
  const mark = 'scripted' in happening && happening.scripted ? ` ${text('test.scripted')}` : ''
  switch (happening.kind) {
    case 'message':
      return print(`${happening.from}: ${happening.text}`, 1)
    case 'reply':
      return print(`${text('test.bot')}${mark}: ${happening.text}`, 1)
    case 'call':
      return printCall(happening.call, 2, mark)
    case 'wait':
      return print(text('test.wait', { time: happening.until }), 1)
    case 'schedule':
      print(text('test.schedule', { name: happening.name }), 1)
      return happening.error ? print(`(${happening.error})`, 2) : undefined
    case 'note':
      return print(`(${happening.text})`, 2)
  }
}

function printCall({ tool, input, outcome, output, calls }: Call, depth: number, mark = ''): void {
  print(`> ${tool}${mark} ${safeExcerpt(JSON.stringify(input ?? {}), MAX_SHOWN_CHARS)}`, depth)
  for (const call of calls) printCall(call, depth + 1)
  print(
    `< ${text(`test.call-${outcome}`, { output: safeExcerpt(output, MAX_SHOWN_CHARS) })}`,
    depth,
  )
}

/** What an agent says is text: it must not move the cursor or retitle the window. */
function print(lines: string, depth = 0): void {
  console.log(stripVTControlCharacters(lines).replace(/^(?=.)/gm, '  '.repeat(depth)))
}
