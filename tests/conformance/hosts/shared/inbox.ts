import type { ChannelInput, PostOptions, WillEngine } from '@agentdir/host-api'
import type { Context, Session } from 'koishi'
import type { Serial } from './async'
import { agentBusy } from './errors'
import type { Runtime, TurnOrigin } from './generation'
import { announce, type ChannelRecord, inputOf } from './inputs'
import type { Turn } from './turns'

/** Takes a channel's records one at a time. Turns are awaited outside that queue. */
export function createInbox(ctx: Context, runtime: Runtime, will: WillEngine, inOrder: Serial) {
  const { turns } = runtime

  async function admit(record: ChannelRecord) {
    const input = inputOf(record)
    await runtime.store(input)
    announce(ctx, input)
    return input
  }

  function trigger(input: ChannelInput, mayJoin: boolean, origin: TurnOrigin) {
    if (mayJoin && turns.active) return void turns.active.joined.push(input)
    return { answered: runtime.answer(input, origin) }
  }

  const observe = ({ id }: Turn) => will.observe?.({ turnId: id, status: 'done', messages: [] })

  return {
    async receive(record: ChannelRecord, session: Session) {
      const started = await inOrder(async () => {
        const input = await admit(record)
        const decision = await will.decide(input, { activeTurnId: turns.active?.id ?? null })
        if (runtime.noteDecision) await runtime.noteDecision({ eventId: input.id, decision })
        if (decision !== 'wait') return trigger(input, true, { session, observe })
      })
      await started?.answered
    },

    async post(event: ChannelRecord, options: PostOptions = {}) {
      const { trigger: triggers = true, ifBusy, delivery } = options
      const started = await inOrder(async () => {
        if (triggers && ifBusy === 'reject' && turns.active) throw agentBusy()
        const input = await admit(event)
        if (triggers) return trigger(input, ifBusy === 'join', { silent: delivery === 'silent' })
      })
      await started?.answered
    },

    stop: () => inOrder(() => runtime.stop()),
  }
}

export type Inbox = ReturnType<typeof createInbox>
