import { mkdtemp, readFile, realpath, rm } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join, resolve } from 'node:path'
import { decodeText, type Diagnostic } from '@agentdir/directory'
import { messageOf } from '@agentdir/kit'
import { YAMLException } from 'js-yaml'
import type { Context } from 'koishi'
import { checkDirectory } from '../../kernel/agents/check'
import { LocalizedError } from '../../kernel/util/localized'
import { locateContent } from '../editing/paths'
import { checkScene } from './expect'
import { findTests } from './find'
import { Mistake } from './format'
import { loadLocated, type Located, type Path } from './located'
import { Player } from './player'
import { findUnquoted, quoted, type Unquoted } from './quotes'
import { readConversation } from './read'
import type { Happening } from './recorder'
import { type Assemble, Stage, type StageOptions } from './stage'
import { type Texts, textsIn } from './texts'

export interface TestOptions {
  /** The language of failures. The default is `en-US`. */
  locale?: string
  /** Lets the agent reach the HTTP hosts and MCP servers that it asks for. */
  trust?: boolean
  /** How often each test is run. */
  repeat?: number
  /** A Koishi app's folder, in which to look for the tests' `plugins` before looking beside core. */
  appDir?: string
  /** Loads a host into each test's Koishi, whose model then replaces the scripted steps. */
  live?(ctx: Context): void
  /** Called as soon as a test has had all its runs. */
  onResult?(result: TestResult): void
}

export interface TestFailure {
  line: number
  message: string
  expected?: string
  actual?: string
}

/** One playing of a conversation. It ends at its first failure. */
export interface TestRun {
  transcript: Happening[]
  failure?: TestFailure
}

export interface TestResult {
  /** Within the agent's folder, such as `tests/roll.yml`. */
  file: string
  name?: string
  runs: TestRun[]
}

export interface TestReport {
  /** Whether the agent loads, has tests, and passed every run of each. */
  passed: boolean
  /** With an error among these, no test was run. */
  diagnostics: Diagnostic[]
  tests: TestResult[]
}

/** Runs the conversations in an agent's `tests/`, each in a bot of its own that `assemble` makes. */
export async function runTests(
  assemble: Assemble,
  dir: string,
  options: TestOptions,
): Promise<TestReport> {
  const { locale = 'en-US', trust, live, appDir, repeat = 1, onResult } = options
  if (!Number.isInteger(repeat) || repeat < 1) throw new RangeError('repeat must be 1 or more')
  const path = resolve(dir)
  const { agent, diagnostics } = await checkDirectory(path)
  if (!agent || diagnostics.some(({ severity }) => severity === 'error')) {
    return { passed: false, diagnostics, tests: [] }
  }

  const forStage = { assemble, path, agent, locale, trust, live, appDir, texts: textsIn(locale) }
  const tests: TestResult[] = []
  const cacheDir = await mkdtemp(join(tmpdir(), 'agentdir-cache-'))
  try {
    for (const file of await findTests(path)) {
      const result = await runFile(file, { ...forStage, cacheDir }, repeat)
      tests.push(result)
      onResult?.(result)
    }
  } finally {
    await rm(cacheDir, { recursive: true, force: true, maxRetries: 3 })
  }
  const hasFailure = tests.some(({ runs }) => runs.some(({ failure }) => failure))
  return { passed: tests.length > 0 && !hasFailure, diagnostics, tests }
}

async function runFile(file: string, options: StageOptions, repeat: number): Promise<TestResult> {
  let source: Located
  let unquoted: Unquoted[] = []
  try {
    const location = await locateContent(await realpath(options.path), file)
    const text = decodeText(await readFile(location))
    if (text === undefined) throw new Error(options.texts('not-text'))
    unquoted = findUnquoted(text)
    source = loadLocated(text)
  } catch (error) {
    const line = error instanceof YAMLException ? (error.mark?.line ?? 0) + 1 : 1
    // The parser may stumble only on the next line.
    const cause = unquoted.find((it) => it.read === undefined && [line, line - 1].includes(it.line))
    const reason = cause ? askForQuotes(cause, options.texts) : reasonOf(error, options.locale)
    const message = options.texts('unreadable', { reason })
    return { file, runs: [{ transcript: [], failure: { line: cause?.line ?? line, message } }] }
  }

  const hints = unquoted.filter(({ read }) => read).map((it) => askForQuotes(it, options.texts))
  const runs: TestRun[] = []
  while (runs.length < repeat) runs.push(withHints(await runOnce(source, options), hints))
  return { file, name: Object(source.value).name?.toString(), runs }
}

function askForQuotes({ line, written, read = '' }: Unquoted, texts: Texts): string {
  return texts(read ? 'misread' : 'unquoted', { line, written, read, quoted: quoted(written) })
}

/** A misread value does not fail a test by itself, since the file is valid and may be meant so. */
function withHints({ transcript, failure }: TestRun, hints: string[]): TestRun {
  if (failure) {
    return { transcript, failure: { ...failure, message: [failure.message, ...hints].join(' ') } }
  }
  return { transcript: [...hints.map((text) => ({ kind: 'note' as const, text })), ...transcript] }
}

function reasonOf(error: unknown, locale: string): string {
  if (error instanceof YAMLException) return error.reason
  return error instanceof LocalizedError ? error.localize(locale) : messageOf(error)
}

export async function runOnce({ value, lineOf }: Located, options: StageOptions): Promise<TestRun> {
  const transcript: Happening[] = []
  let stage: Stage | undefined
  let where: Path = []
  try {
    // A copy, since the gate fills defaults into the inputs that it is given.
    const test = readConversation(structuredClone(value), options.texts)
    stage = new Stage(test, options)
    await stage.open()
    const player = new Player(stage)
    for (const [index, step] of test.steps.entries()) {
      where = ['steps', index]
      const scene = await player.play(step)
      transcript.push(...scene.happenings)
      const expect = { ...step.expect }
      // A live model cannot be paused, so a request may as well start a turn of its own.
      if (options.live) delete expect.newRequests
      checkScene(scene, expect, options.texts)
    }
    return { transcript }
  } catch (error) {
    if (!(error instanceof Mistake)) throw error
    const { path, message, difference } = error
    return { transcript, failure: { line: lineOf([...where, ...path]), message, ...difference } }
  } finally {
    await stage?.close()
  }
}
