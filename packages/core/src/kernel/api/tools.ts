import { messageOf } from '@agentdir/kit'
import type { Session } from 'koishi'
import { MODEL_TOOLS } from '../reply/briefing'
import type { Caller, Channel } from '../koishi/channel'
import { channelOf } from '../koishi/session'
import type { Engine } from '../kernel'
import { callFromPlugin } from '../gate/gate'
import { Refusal, type ToolResult } from '../gate/tool'

/** In which channel, and for whom, a plugin calls a tool. A session gives both. */
export type Where = Session | { channel: Channel; caller?: Caller }

/** Makes a plugin's call through the gate, as a turn of its own. */
export async function callTool(
  engine: Engine,
  where: Where,
  call: Parameters<typeof callFromPlugin>[1],
): Promise<ToolResult> {
  const { channel, ...who } =
    'bot' in where
      ? { channel: channelOf(where), caller: engine.members.callerOf(where), session: where }
      : where
  const turn = engine.newTurn(channel, { ...who, origin: 'service' })
  if (!turn) throw new Refusal(`no agent serves the channel "${channel.channelId}"`)
  if (engine.holds.on(turn.channel)?.kind === 'paused')
    throw new Refusal('the agent is paused here')

  let error: string | undefined
  try {
    const modelTool = MODEL_TOOLS.find(({ name }) => name === call.name)
    const result = await callFromPlugin(engine.turns.begin(turn), call, modelTool)
    if (result.exitCode !== 0) error = result.output
    return result
  } catch (refusal) {
    error = messageOf(refusal)
    throw refusal
  } finally {
    engine.turns.finish(turn, { outcome: error ? 'failed' : 'done', error, delivery: 'silent' })
  }
}
