import type { Trigger } from '@agentdir/directory'
import { head } from '@agentdir/kit'
import { type Session, Time } from 'koishi'
import type { BlockCause } from '../../kernel/jobs/runs'
import type { Kernel } from '../../kernel/kernel'
import { type Channel, MAX_NAME_CHARS } from '../../kernel/koishi/channel'
import type { Ending } from '../../kernel/turn/host'
import type { Turn } from '../../kernel/turn/turn'
import type { Match } from './match'

/** A script that takes longer, as while it waits for a confirmation, counts as the answer. */
const PATIENCE_MS = 10 * Time.second

export type RunParts = Pick<Kernel, 'log' | 'members' | 'runs'>

/** A message that has set a trigger off. */
export interface Hit extends Match {
  agent: string
  trigger: Trigger
  channel: Channel
  session: Session
  text: string
  /** Resolves once the host has the message, which is to come before its answer in the history. */
  stored: Promise<unknown>
  /** Asked of a script's words, before they are posted. */
  mayAnswer(): boolean
}

export interface Run {
  /** Whether the message is dealt with. Of a script, that is known once it returns. */
  isAnswer: Promise<boolean>
  ended: Promise<unknown>
}

/** Sets off the trigger's reply, script or prompt, unless another process has done so. */
export function runTrigger(parts: RunParts, hit: Hit): Run {
  const { runs, log } = parts
  const { agent, trigger, channel, session, stored } = hit
  const { name, script, prompt } = trigger
  const { cause, data } = describe(parts, hit)
  const job = { agent, name: `(trigger ${name})`, channel }
  const slot = { slot: session.timestamp, item: `${session.userId} ${session.messageId}` }
  const once = (work: () => Promise<Ending>): Promise<unknown> =>
    runs.once(job, slot, work).catch((error) => log.report('cannot run a trigger', error))

  if (script === undefined) {
    const facts = { about: 'The message and who sent it', data }
    const act = (): Promise<unknown> => once(() => runs.act(channel, cause, trigger, facts))
    const ended = stored.then(() => (prompt === undefined ? act() : runs.queue(act)))
    return { isAnswer: Promise.resolve(true), ended }
  }

  let decide: (isAnswer: boolean) => void
  const isAnswer = new Promise<boolean>((resolve) => (decide = resolve))
  const timer = setTimeout(() => decide(true), PATIENCE_MS).unref()
  const work = async (turn: Turn): Promise<unknown> => {
    const result = await runs.resultOf(turn, script, { trigger: name, ...data })
    if (result === undefined || result === null) return undefined
    decide(true)
    await stored
    return result !== '' && hit.mayAnswer() ? result : undefined
  }
  const ended = once(() => runs.post(channel, cause, work)).then((end) => {
    clearTimeout(timer)
    // Without an end, the run was another process's, and so is the message.
    decide(end === undefined)
  })
  return { isAnswer, ended }
}

function describe(
  { members }: RunParts,
  { trigger, session, text, match, groups }: Hit,
): { cause: BlockCause; data: object } {
  const { id, name, isAdmin, authority } = members.callerOf(session)
  // Whoever happens to say a word has not asked for anything, so their rights stay out of it.
  const caller = { id, name, isAdmin: false, authority: Math.min(authority, 1) }
  const member = { id, name: head(name, MAX_NAME_CHARS), isAdmin }
  return {
    cause: { origin: 'trigger', name: trigger.name, caller, session },
    data: { text, messageId: session.messageId, member, match, groups },
  }
}
