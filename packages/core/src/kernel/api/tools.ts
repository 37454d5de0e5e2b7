import type { Session } from 'koishi'
import type { Gate } from '../gate/gate'
import type { ToolResult } from '../gate/tool'
import type { Kernel } from '../kernel'
import { type Caller, type Channel, channelOf } from '../koishi/channel'
import { failedWith } from '../turn/host'
import { Refusal } from '../util/tool-errors'

/** In which channel, and for whom, a plugin calls a tool. A session gives both. */
export type Where = Session | { channel: Channel; caller?: Caller }

/** Makes a plugin's call through the gate, as a turn of its own. */
export async function callTool(
  kernel: Kernel,
  where: Where,
  call: Parameters<Gate['callFromPlugin']>[1],
): Promise<ToolResult> {
  const { channel, ...who } =
    'bot' in where
      ? { channel: channelOf(where), caller: kernel.members.callerOf(where), session: where }
      : where
  const turn = kernel.turns.create(channel, { ...who, origin: 'service' })
  if (!turn) throw new Refusal(`no agent serves the channel "${channel.channelId}"`)
  if (kernel.holds.on(turn.channel)?.kind === 'paused')
    throw new Refusal('the agent is paused here')

  return kernel.turns.run(
    turn,
    () => kernel.gate.callFromPlugin(turn, call),
    ({ exitCode, output }) => (exitCode === 0 ? {} : failedWith(output)),
  )
}
