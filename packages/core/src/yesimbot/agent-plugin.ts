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
import { withNews } from './collaboration'
import { markOutput, sessionKeyOf, visibleEntries } from './history'
import type { HostChannel } from './host-channel'
import type { HostLink } from './host-link'
import { chargeFor } from './output'
import { agentReader } from './reader'
import { prepareG3Step, prepareMessages } from './steps'
import { hostTools } from './tools'

/**
 * The plugin for one of the host's runtimes. It speaks the documented vocabulary and G3's at once:
 * each host ignores the other's hooks, and those with a shared name go by their arguments.
 */
export function createAgentPlugin(
  link: HostLink,
  here: HostChannel,
  agentName: string,
): AgentPlugin {
  const key = channelKey(here.channel)
  const disposers: (() => void)[] = []

  function follow({ type, turnId, usage }: RuntimeEvent): void {
    // Our host's model calls that are no step: summaries, and descriptions of images.
    const turn = type === 'turn.spend' && here.current()
    if (turn && here.kernel) chargeFor(here.kernel, turn, [], { usage })
    if (type === 'turn.queued' && turnId) here.queue(turnId)
    if (type === 'turn.awaited') here.listener?.release()
    if (type === 'turn.start' && turnId) here.enter(turnId)
  }

  function stop(): void {
    here.leave({ status: 'aborted' })
    for (const dispose of disposers.splice(0)) dispose()
    if (link.channels.get(key) === here) link.channels.delete(key)
  }

  // Now, and not in `init`: the host has described its `read` tool by then.
  disposers.push(here.resources.use(agentReader(here)))
  link.channels.set(key, here)
  link.missed.delete(key)

  const prompt = (): string | undefined => here.prompt.prompt(here.briefing())
  const plugin = {
    name: 'agentdir',
    // Puts the persona as early in the prompt as the host allows.
    enforce: 'pre',
    sessionKey: sessionKeyOf(agentName),

    init(runtime: AgentRuntime) {
      const isG3 = 'send' in runtime
      here.runtime = runtime
      here.sendsText = !isG3
      here.frozen = !isG3 && !runtime.rereadsEachTurn
      here.model.choose(runtime, here.current()?.agent.model)
      disposers.push(runtime.channel.subscribe(isG3 ? 'agent' : 'internal', follow))
    },
    stop,

    appendSystemPrompt: prompt,
    extendInstructions: prompt,
    tools: () => hostTools(here),
    extendTools: (soFar?: AgentTool[]) =>
      soFar ? undefined : Object.fromEntries(hostTools(here).map((tool) => [tool.name, tool])),

    onAppend: (entries) => {
      const marked = markOutput(here, entries)
      return here.listener ? withNews(here, marked) : marked
    },
    transformEntries: (entries) => visibleEntries(here, entries),
    prepareStep: (step: ModelMessage[] | G3Step, context?: TurnContext) =>
      Array.isArray(step)
        ? prepareMessages(here, context?.turnId ?? '', step)
        : prepareG3Step(here, step),
    onStepFinish() {
      // G3 would leave a message that joined during the last step unanswered.
      if (here.running?.unseen.size) return { continue: true }
      return here.closeIfIdle() ? { continue: false } : undefined
    },
    onTurnFinish: (result) => here.leave(result),
  } satisfies EitherPlugin
  return plugin as AgentPlugin
}

/** The two vocabularies, with the hooks that they both name but type differently left open. */
type Clashing = 'extendTools' | 'prepareStep'
type EitherPlugin = Omit<AgentPlugin, Clashing> &
  Pick<G3AgentPlugin, 'extendInstructions' | 'onStepFinish'> &
  Record<Clashing, unknown>
