import type { TestBot } from '../support/bot'
import { textsOf } from '../support/model'
import { startSuite, type SuiteOptions } from '../support/suite'
import { until } from '../support/wait'
import { HOSTS, type Host } from './hosts'

// YesImBot's `read` returns images in a form that `ai` 7 warns of, and so does its double.
globalThis.AI_SDK_LOG_WARNINGS = false

export const GROUP = { channelId: 'group' }
export const ADMIN = { ...GROUP, userId: 'boss', event: { member: { roles: [{ id: 'admin' }] } } }
export const MENTION = '<at id="bot"/>'

/** Declares the same tests once for each host. */
export function onEachHost(
  title: string,
  declare: (start: (options: SuiteOptions) => ReturnType<typeof startSuite>, host: Host) => void,
) {
  for (const host of HOSTS) {
    describe(`${title}, on ${host.name}`, () =>
      declare((options) => startSuite({ ...options, host }), host))
  }
}

/** Hosts that read prompt and tools once for a channel's life. */
export function freezes(host: Host) {
  return host.generation === 'G1' || host.generation === 'G2'
}

/** A turn is recorded once its reply is out, which a paced host may put after a later turn's end. */
export function byStart<T extends { at: number }>(turns: T[]) {
  return turns.toSorted((one, other) => one.at - other.at)
}

/** The texts sent, once there are at least `count`. A paced host sends after the turn has ended. */
export async function untilSent(bot: TestBot, count: number) {
  await until(() => bot.sent.length >= count, `${count} messages`)
  return bot.sent.map(({ text }) => text)
}

/** All that a request shows the model: its messages and its tools' descriptions. */
export function allTextOf(request) {
  const descriptions = (request.tools ?? []).map((tool) => tool.function.description)
  return [...textsOf(request), ...descriptions].join('\n')
}
