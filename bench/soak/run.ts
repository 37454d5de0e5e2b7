import { setTimeout as sleep } from 'node:timers/promises'
import { inspect } from 'node:util'
import { until } from '../../tests/support/wait'
import { type Account, Accounts } from './accounts'
import { type Bot, startBot } from './bot'
import { Expectations } from './expectations'
import { Faults } from './faults'
import { Findings } from './findings'
import { startModel } from './model'
import { startNews } from './news'
import { PATIENCE_MS, planMessages, seeded } from './plan'
import { checkFlat, checkPeak, leftOver, measure, peakMiB, type Sample } from './resources'

const ROUNDS = 10
/** A reload frees what a plugin has piled up, so the later rounds have none. */
const ROUNDS_WITH_RELOADS = 3
const MESSAGES_AT_ONCE = 16
const MESSAGES_PER_FAULT = 40
const MESSAGES_PER_ANNOUNCEMENT = 200
const STOP_SECONDS = 15

/** What the faults are meant to leave in the log. */
const EXPECTED_LOG = [
  /a turn in \S+ failed/,
  /HTTP 401 .* planned failure .* rests for/,
  /the MCP server home is unavailable/,
  /its last good version keeps running/,
  /agent\d+\/(agent\.acl|instructions\.md|builtins|skills|scripts\/runaway)/,
]

const [size, seed] = process.argv.slice(2).map(Number)

const findings = new Findings()
const random = seeded(seed)
const accounts = new Accounts(planMessages(size, random), findings)
const expectations = new Expectations(accounts.posts, findings)

/** Sends a round's messages while faults strike, one after another, until all is quiet again. */
async function playRound(bot: Bot, faults: Faults, messages: Account[], reloads: boolean) {
  const usual = [
    () => faults.edit(),
    () => faults.rebind(),
    () => faults.breakFile(),
    () => faults.rebind({ underFoot: true }),
    () => faults.killServer(),
  ]
  const waiting = messages.entries()
  let striking: Promise<unknown> = Promise.resolve()
  const strike = (fault: () => unknown) => {
    striking = striking.then(fault).catch((error) => findings.violate('a fault failed', `${error}`))
  }
  const watchdog = setTimeout(giveUp, PATIENCE_MS)

  async function keepSending() {
    for (const [index, account] of waiting) {
      // As from a platform, each message comes from the event loop.
      await sleep(1)
      const handled = bot.send(account)
      if (account.id % MESSAGES_PER_FAULT === 0) {
        strike(usual[(account.id / MESSAGES_PER_FAULT) % usual.length])
      }
      if (account.id % MESSAGES_PER_ANNOUNCEMENT === 0) {
        const source = (account.id / MESSAGES_PER_ANNOUNCEMENT) % 2 ? 'feed' : 'webhook'
        // The numbers below `size` are those of reminders.
        strike(() => faults.announce(size + account.id, source))
      }
      if (reloads && index === Math.floor(messages.length / 4)) strike(() => faults.reload('core'))
      if (reloads && index === Math.floor(messages.length / 2)) strike(() => faults.reload('host'))
      await handled
      watchdog.refresh()
    }
  }

  await Promise.all(Array.from({ length: MESSAGES_AT_ONCE }, keepSending))
  await striking
  clearTimeout(watchdog)
  await faults.awaitEdits()
}

function checkLog({ logs }: Bot) {
  for (const line of logs.splice(0)) {
    if (!/\[[WE]\]/.test(line)) continue
    const [, missedIn = ''] = /the webhook git were not posted in (\w+)/.exec(line) ?? []
    if (EXPECTED_LOG.some((it) => it.test(line)) || accounts.posts.wasAway(missedIn, 'webhook'))
      findings.count('warnings in the log, about the faults')
    else findings.violate('an unexpected line in the log', line)
  }
}

async function checkStop(before: Sample) {
  let after = measure()
  for (let second = 0; second < STOP_SECONDS && leftOver(before, after).length > 0; second++) {
    await sleep(1000)
    after = measure()
  }
  for (const name of leftOver(before, after)) findings.violate('left after the stop', name)
  return after
}

async function main() {
  console.log(`${size} messages, seed ${seed}`)
  // Opens the pipe now, which would otherwise count as left over.
  process.stderr.write('')
  const before = measure()
  const model = await startModel(accounts, findings, expectations)
  const news = await startNews()
  const bot = await startBot(model.baseURL, news.url, accounts)
  await until(news.areFollowed, 'the feeds to be fetched', PATIENCE_MS)
  const faults = new Faults(bot, news, accounts, expectations, findings, random)

  const samples: Sample[] = []
  const startOf = (round: number) => Math.floor((round * size) / ROUNDS)
  for (let round = 0; round < ROUNDS; round++) {
    const messages = accounts.all.slice(startOf(round), startOf(round + 1))
    await playRound(bot, faults, messages, round < ROUNDS_WITH_RELOADS)
    checkLog(bot)
    const sample = measure()
    samples.push(sample)
    const seconds = Math.round(process.uptime())
    const cpu = Math.round(process.cpuUsage().user / 1e6)
    const memory = `heap ${sample.heapMiB}, resident ${sample.rssMiB}, peak ${peakMiB()} MiB`
    console.log(`round ${round + 1}: ${seconds} s, ${cpu} s of CPU, ${memory}`)
  }

  // What is still owed after that is reported as lost.
  await until(() => accounts.posts.owed.length === 0, 'the posts', PATIENCE_MS).catch(() => {})
  await bot.stop()
  news.stop()
  void model.stop()
  const after = await checkStop(before)
  checkLog(bot)
  // A reload empties the caches, so growth counts from the first round without one.
  checkFlat(samples[ROUNDS_WITH_RELOADS], samples, findings)
  const rounds = Object.fromEntries(samples.map((sample, at) => [`round ${at + 1}`, sample]))
  console.table({ before, ...rounds, stopped: after })
  checkPeak(findings)
}

function giveUp() {
  for (const account of accounts.open) findings.violate('a message hangs', account)
  findings.violate('the run is stuck', `nothing ended in ${PATIENCE_MS} ms`)
  report()
}

function report() {
  accounts.settle()
  expectations.checkCoverage()
  findings.print()
  process.exit(findings.violations.size > 0 ? 1 : 0)
}

process.on('unhandledRejection', (error) => findings.violate('unhandled rejection', inspect(error)))
process.on('warning', (warning) => findings.violate('a warning from Node', inspect(warning)))
process.on('SIGINT', () => {
  findings.violate('the run was interrupted', `after ${Math.round(process.uptime())} s`)
  report()
})
main()
  .catch((error) => findings.violate('the run broke off', inspect(error)))
  .finally(report)
