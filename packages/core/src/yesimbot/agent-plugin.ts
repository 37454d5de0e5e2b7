import type {
  AgentPlugin,
  AgentRuntime,
  AgentTool,
  G3AgentPlugin,
  G3Step,
  ModelMessage,
  RuntimeEvent,
  TurnContext,
} from '@agentdir/host-api'
import { channelKey } from '../kernel/koishi/channel'
import { markOutput, sessionKeyOf, visibleEntries } from './history'
import { chargeFor } from './output'
import { agentReader } from './reader'
import { withNews } from './requests'
import type { Seat } from './seat'
import { prepareG3Step, prepareMessages } from './steps'
import { hostTools } from './tools'

/**
 * The plugin for one of the host's runtimes. It speaks the documented vocabulary and G3's at once:
 * each host ignores the other's hooks, and those with a shared name go by their arguments.
 */
export function createAgentPlugin(seat: Seat, agentName: string): AgentPlugin {
  const key = channelKey(seat.channel)
  const { link } = seat
  const disposers: (() => void)[] = []

  function follow({ type, turnId, usage }: RuntimeEvent): void {
    // Our host's model calls that are no step: summaries, and descriptions of images.
    const turn = type === 'turn.spend' && seat.current()
    if (turn) chargeFor(turn, [], { usage })
    if (type === 'turn.queued' && turnId) seat.queue(turnId)
    if (type === 'turn.awaited') seat.listener?.waiting.release()
    if (type === 'turn.start' && turnId) seat.enter(turnId)
  }

  function stop(): void {
    seat.leave({ status: 'aborted' })
    for (const dispose of disposers.splice(0)) dispose()
    if (link.seats.get(key) === seat) link.seats.delete(key)
  }

  // Now, and not in `init`: the host has described its `read` tool by then.
  disposers.push(seat.resources.use(agentReader(seat)))
  link.seats.set(key, seat)
  link.missed.delete(key)

  const prompt = (): string | undefined => seat.told.prompt(seat.current())
  const plugin = {
    name: 'agentdir',
    // Puts the persona as early in the prompt as the host allows.
    enforce: 'pre',
    sessionKey: sessionKeyOf(agentName),

    init(runtime: AgentRuntime) {
      const isG3 = 'send' in runtime
      seat.runtime = runtime
      seat.sendsText = !isG3
      seat.frozen = !isG3 && !runtime.rereadsEachTurn
      seat.model.choose(runtime, seat.current()?.agent.model)
      disposers.push(runtime.channel.subscribe(isG3 ? 'agent' : 'internal', follow))
    },
    stop,

    appendSystemPrompt: prompt,
    extendInstructions: prompt,
    tools: () => hostTools(seat),
    extendTools: (soFar?: AgentTool[]) =>
      soFar ? undefined : Object.fromEntries(hostTools(seat).map((tool) => [tool.name, tool])),

    onAppend: (entries) => {
      const marked = markOutput(seat, entries)
      return seat.listener ? withNews(seat, marked) : marked
    },
    transformEntries: (entries) => visibleEntries(seat, entries),
    prepareStep: (step: ModelMessage[] | G3Step, context?: TurnContext) =>
      Array.isArray(step)
        ? prepareMessages(seat, context?.turnId ?? '', step)
        : prepareG3Step(seat, step),
    onStepFinish() {
      // G3 would leave a message that joined during the last step unanswered.
      if (seat.running?.unseen.size) return { continue: true }
      return seat.closeIfIdle() ? { continue: false } : undefined
    },
    onTurnFinish: (result) => seat.leave(result),
  } satisfies EitherPlugin
  return plugin as AgentPlugin
}

/** The two vocabularies, with the hooks that they both name but type differently left open. */
type Clashing = 'extendTools' | 'prepareStep'
type EitherPlugin = Omit<AgentPlugin, Clashing> &
  Pick<G3AgentPlugin, 'extendInstructions' | 'onStepFinish'> &
  Record<Clashing, unknown>
