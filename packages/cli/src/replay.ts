import { existsSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { formatCost, messageOf } from '@agentdir/kit'
import {
  type ChannelReplay,
  checkDirectory,
  describeReason,
  type ReplayedMessage,
  replayLedger,
  type ReplayOptions,
  type Tally,
  type Verdict,
} from 'koishi-plugin-agentdir'
import { Failure } from './failure'
import { locale, text } from './messages'
import { localTime, printDiagnostics, safeExcerpt } from './terminal'

const MAX_LISTED = 20
const MAX_TEXT_CHARS = 80

interface Options extends ReplayOptions {
  bot?: string
  all?: boolean
  json?: boolean
}

/** `agentdir replay`: what an agent's `will` would make of the messages that a bot has recorded. */
export async function replay(dir: string, options: Options): Promise<number> {
  const { from = -Infinity, to = Infinity, bot, all, json } = options
  if (to < from) throw new Failure('schedules.backwards')
  const { agent, diagnostics } = await checkDirectory(dir)
  printDiagnostics(diagnostics)
  if (!agent) return 1

  const ledger = findLedger(bot ? [bot] : [join(dir, '..', '..'), '.', 'bot'])
  const onDamage = (): void => console.error(text('replay.damaged', { ledger }))
  const channels = await replayLedger(ledger, agent, { ...options, onDamage }).catch(
    (error: unknown) => {
      throw new Failure('replay.cannot-read', { ledger, reason: messageOf(error) })
    },
  )
  if (channels.length === 0) {
    throw new Failure('replay.nothing', { ledger, name: options.agent ?? agent.name })
  }
  const report = (channel: ChannelReplay): string => describe(channel, agent.timezone, all)
  console.log(json ? JSON.stringify(channels, null, 2) : channels.map(report).join('\n\n'))
  return 0
}

function findLedger(bots: string[]): string {
  const candidates = new Set(bots.map((bot) => resolve(bot, 'data', 'agentdir', 'ledger')))
  const found = [...candidates].find((path) => existsSync(path))
  if (!found) throw new Failure('replay.no-ledger', { paths: [...candidates].join(', ') })
  return found
}

function describe(replayed: ChannelReplay, timeZone: string, all = false): string {
  const { channel, heard, before, after, messages } = replayed
  const reasons = Object.keys({ ...before.reasons, ...after.reasons }) as Verdict['reason'][]
  const changed = messages.filter((message) => message.before.speak !== message.after.speak)
  const listed = all ? messages : changed.slice(-MAX_LISTED)
  return [
    text('replay.heading', { channel: safeExcerpt(channel, MAX_TEXT_CHARS), heard }),
    text('replay.answered', { before: before.answered, after: after.answered }),
    ...reasons.map((reason) => {
      const counts = `${before.reasons[reason] ?? 0} → ${after.reasons[reason] ?? 0}`
      return `  ${counts}  ${describeReason(reason, locale)}`
    }),
    text('replay.tokens', { before: before.tokens, after: after.tokens }),
    ...(before.cost ? [text('replay.cost', { before: costOf(before), after: costOf(after) })] : []),
    text('replay.changed', { count: changed.length }),
    ...listed.map((message) => describeMessage(message, timeZone)),
    ...(listed.length < changed.length ? [text('replay.more', { count: MAX_LISTED })] : []),
  ].join('\n')
}

function costOf({ tokens, cost }: Tally): string {
  if (cost) return formatCost(cost)
  return tokens > 0 ? '?' : '0'
}

function describeMessage(message: ReplayedMessage, timeZone: string): string {
  const { at, sender, before, after } = message
  const change = after.speak ? '+' : '-'
  const sign = before.speak === after.speak ? '=' : change
  const said = [sender, message.text].map((words) => safeExcerpt(words, MAX_TEXT_CHARS)).join(': ')
  const why = [before, after].map(({ reason }) => describeReason(reason, locale)).join(' → ')
  const judged = before.why ? ` (${safeExcerpt(before.why, MAX_TEXT_CHARS)})` : ''
  return `${sign} ${localTime(at, timeZone)} ${said}\n    ${why}${judged}`
}
