import assert from 'node:assert/strict'
import { fork } from 'node:child_process'
import { once } from 'node:events'
import { appendFileSync, mkdirSync, readFileSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { build } from 'esbuild'
import fc from 'fast-check'
import { historyFiles, historyText } from '../../packages/host/tests/support'
import { afterTest } from '../support/cleanup'
import { tempFolder } from '../support/files'
import { callTool, startModel, textsOf } from '../support/model'

const KILLS = 200
const LANES = 2
const MAX_REQUESTS = 5
const MAX_DELAY_MS = 20
const TEAR_EVERY = 10
/** Chance alone can miss the few milliseconds of a tool call, so some kills wait for one. */
const IN_TOOL_EVERY = 7

/** One file starts much faster. It is below the workspace, so that it finds the other packages. */
async function compileBot() {
  const folder = join(__dirname, '../../node_modules/.cache', `kills-${process.pid}`)
  const outfile = join(folder, 'bot.cjs')
  mkdirSync(folder, { recursive: true })
  afterTest(() => rmSync(folder, { recursive: true }))
  const entryPoints = [join(__dirname, 'killed-bot.ts')]
  await build({
    entryPoints,
    outfile,
    bundle: true,
    platform: 'node',
    external: ['koishi'],
    minify: true,
  })
  return outfile
}

function isValid({ messages }) {
  const calls = messages.flatMap((message) => message.tool_calls ?? []).map(({ id }) => id)
  const results = messages.flatMap((message) => message.tool_call_id ?? [])
  return messages[1].role === 'user' && calls.join() === results.join()
}

/** Of the whole lines only: one that was joined to a torn line does not count. */
function storedIds(baseDir) {
  const wholeLine = /^\{"format":1,(?:"after":"[\w-]+",)?"entry":\{"id":"([\w-]+)".*\}\}$/gm
  return new Set([...historyText(baseDir).matchAll(wholeLine)].map(([, id]) => id))
}

/** Kills one bot again and again, each time on the files that the last kill left. */
async function runLane(bot, moments) {
  const baseDir = tempFolder({ journal: '' })
  const journal = join(baseDir, 'journal')
  const model = await startModel()
  const counts = { jobs: 0, summaries: 0, interrupted: 0 }
  model.otherwise((request) => {
    if (!request.tools) return `summary ${++counts.summaries}`
    return request.messages.at(-1).role === 'tool'
      ? 'done'
      : callTool('work', { job: ++counts.jobs })
  })

  for (const [round, { requests, delay }] of moments.entries()) {
    const stopsInTool = round % IN_TOOL_EVERY === 0
    const options = JSON.stringify({ baseDir, baseURL: model.baseURL, journal, stopsInTool })
    const child = fork(bot, [options], { execArgv: [] })
    const exited = once(child, 'exit')
    const died = exited.then(() => assert.fail('the bot ended by itself'))
    try {
      await Promise.race([once(child, 'message'), died])
      const asked = model.requests.length
      child.send('go')
      if (stopsInTool) {
        await Promise.race([once(child, 'message'), died])
      } else {
        // A cold start takes far longer than a turn, so the clock starts at one of the requests.
        while (model.requests.length < asked + requests) await Promise.race([sleep(2), died])
        await sleep(delay)
      }
    } finally {
      child.kill('SIGKILL')
      await exited
    }
    // A kill seldom falls inside a write, so some are made to look as if they had.
    if (round % TEAR_EVERY === 0) {
      appendFileSync(historyFiles(baseDir).sort().at(-1), '{"format":1,"entry":{"id":"to')
    }
  }

  const lines = readFileSync(journal, 'utf8').split('\n')
  const noted = (kind) =>
    lines.filter((it) => it.startsWith(kind)).map((it) => it.slice(kind.length))
  const onDisk = storedIds(baseDir)
  assert.deepEqual(
    noted('stored ').filter((id) => !onDisk.has(id)),
    [],
  )
  assert.equal(new Set(noted('ran ')).size, noted('ran ').length)
  assert.deepEqual(
    noted('warned ').filter((line) => !line.includes('damaged line')),
    [],
  )
  assert.ok(model.requests.every(isValid))

  // Each call that ran is known to later requests: in the conversation, or in what was summarized.
  const shown = model.requests.map(({ messages }) => JSON.stringify(messages)).join()
  const known = new Set([...shown.matchAll(/job\\":(\d+)/g)].map(([, job]) => job))
  assert.deepEqual(
    noted('ran ')
      .slice(0, -1)
      .filter((job) => !known.has(job)),
    [],
  )

  const results = model.requests.flatMap(({ messages }) => messages)
  const cutOff = results.filter((it) => /interrupted/.test(textsOf({ messages: [it] }, 'tool')[0]))
  counts.interrupted = new Set(cutOff.map((it) => it.tool_call_id)).size
  return { ...counts, stored: noted('stored ').length }
}

describe('a host that is killed at random', () => {
  it(`loses nothing complete and reruns no tool in ${KILLS} kills`, async () => {
    const bot = await compileBot()
    const moment = fc.record({
      requests: fc.integer({ min: 1, max: MAX_REQUESTS }),
      delay: fc.nat(MAX_DELAY_MS),
    })
    const lanes = Array.from({ length: LANES }, (_, seed) =>
      runLane(bot, fc.sample(fc.noBias(moment), { seed, numRuns: KILLS / LANES })),
    )
    const outcomes = await Promise.allSettled(lanes)
    for (const outcome of outcomes) {
      if (outcome.status === 'rejected') throw outcome.reason
      console.log(outcome.value)
      assert.ok(outcome.value.summaries > 0 && outcome.value.interrupted > 0)
    }
  })
})
