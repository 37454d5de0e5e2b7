import { isRecord } from '@agentdir/kit'
import { channelKey, storageKey } from '../../kernel/koishi/channel'
import type { Turn } from '../../kernel/turn/turn'
import { dayIn } from '../../kernel/util/time'
import type { StateStore } from '../state'

const KEY = 'pictures'
const FORMAT = 1

/** A place of its own, which no script can name and which a member's "forget me" does not reset. */
export function placeOfCount({ agent, channel, caller, options }: Turn): string {
  const owner = caller ? ['member', channel.platform, caller.id] : ['channel', channelKey(channel)]
  return storageKey(agent.id, options.scratch ? 'trial-pictures' : KEY, ...owner)
}

/**
 * Counts a picture before it is made, so that two processes cannot both have the last one. Gives
 * the way to take that back, or nothing if today's are used up.
 */
export async function countPicture(
  state: StateStore,
  turn: Turn,
  most: number,
): Promise<(() => Promise<unknown>) | undefined> {
  const space = { agent: turn.agent.id, place: placeOfCount(turn), member: '' }
  const day = dayIn(turn.agent.timezone, turn.now())
  const countIn = (value: unknown): number =>
    isRecord(value) && value.day === day ? Number(value.count) : 0
  const add = (
    step: number,
    isPossible: (count: number) => boolean,
  ): ReturnType<StateStore['change']> =>
    state.change(space, KEY, ({ value }) => {
      const count = countIn(value)
      return isPossible(count) ? { value: { format: FORMAT, day, count: count + step } } : undefined
    })

  const { swapped } = await add(1, (count) => count < most)
  return swapped ? () => add(-1, (count) => count > 0) : undefined
}
