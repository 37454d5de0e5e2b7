import { type Schedule, sessionKeyOf } from '@agentdir/directory'
import { messageOf } from '@agentdir/kit'
import type { Channel } from '../../kernel/koishi/channel'
import { toPost } from '../../kernel/scripts/post'
import type { Engine } from '../../kernel/kernel'
import { callFromPerson } from '../../kernel/gate/gate'
import { scriptTool } from '../../kernel/scripts/script'
import type { Turn } from '../../kernel/turn/turn'
import type { Ending } from '../../kernel/turn/turns'
import type { RunEnd } from '../../kernel/jobs/slots'

/** Runs a schedule once in a channel. */
export function runSchedule(engine: Engine, channel: Channel, schedule: Schedule): Promise<Ending> {
  const { name, prompt, script, context } = schedule
  const session = context === 'channel' ? undefined : sessionKeyOf(schedule)
  return prompt
    ? engine.host.perform(channel, { origin: 'schedule', name, prompt, session })
    : runScript(engine, engine.newTurn(channel, { origin: 'schedule' }), script)
}

/** Runs a script and posts its result. One that declares its inputs gets only those of `offered`. */
export async function runScript(
  engine: Engine,
  turn: Turn | undefined,
  name: string | undefined,
  offered: object = {},
): Promise<Ending> {
  const script = turn?.agent.scripts.find((candidate) => candidate.name === name)
  if (!turn || !script)
    return { outcome: 'failed', error: `there is no script "${name}"`, delivery: 'silent' }

  const inputs = Object.entries(offered).filter(
    ([key]) => script.inputs?.some((input) => input.name === key) ?? true,
  )
  let ending: Ending
  try {
    const { metadata } = await callFromPerson(
      engine.turns.begin(turn),
      scriptTool(script),
      Object.fromEntries(inputs),
    )
    ending = { outcome: 'done', ...(await turn.post(await toPost(turn, metadata?.script_result))) }
  } catch (error) {
    ending = {
      outcome: turn.signal.aborted ? 'aborted' : 'failed',
      error: messageOf(error),
      delivery: 'silent',
    }
  }
  engine.turns.finish(turn, ending)
  return ending
}

export function toRunEnd({ outcome, error, delivery }: Ending): RunEnd {
  if (
    outcome === 'aborted' ||
    outcome === 'stopped' ||
    outcome === 'paused' ||
    outcome === 'muted'
  ) {
    return { outcome: 'interrupted' }
  }
  if (outcome !== 'done')
    return { outcome: 'failed', detail: outcome === 'failed' ? error : outcome }
  const arrived = delivery === 'delivered' || delivery === 'silent'
  return arrived ? { outcome: 'done' } : { outcome: 'undelivered', detail: error }
}
