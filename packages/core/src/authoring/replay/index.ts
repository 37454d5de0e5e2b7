import type { Snapshot } from '../../kernel/agents/snapshot'
import { Ledger } from '../../kernel/ledger/ledger'
import { kernelText } from '../../kernel/locales'
import { type ChannelReplay, replay, type ReplayOptions } from './replay'
import type { Verdict } from './simulate'

export type { ChannelReplay, ReplayedMessage, ReplayOptions, Tally } from './replay'
export type { Verdict } from './simulate'

const reasonText = kernelText('agentdir.reasons')

/** Replays from a ledger's folder, and changes nothing there. Its bot may be running. */
export async function replayLedger(
  folder: string,
  agent: Snapshot,
  options: ReplayOptions = {},
): Promise<ChannelReplay[]> {
  const errors: unknown[] = []
  const ledger = new Ledger({
    folder,
    // What to remove is for the bot to decide.
    keepDays: Infinity,
    maxBytes: Infinity,
    now: Date.now,
    secrets: () => [],
    onError: (error) => errors.push(error),
  })
  const channels = await replay(ledger, agent, options).finally(() => ledger.close())
  if (errors.length > 0) throw errors[0]
  return channels
}

/** A reason in the words of `agentdir.why`, for use without a Koishi app. */
export function describeReason(reason: Verdict['reason'], locale: 'en-US' | 'zh-CN'): string {
  return reasonText(locale, reason)
}
