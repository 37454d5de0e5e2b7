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
import { h } from 'koishi'
import { channelKey } from '../kernel/koishi/channel'
import { withNews } from './collaboration'
import { markOutput, sessionKeyOf, visibleEntries } from './history'
import type { HostChannel } from './host-channel'
import type { HostLink } from './host-link'
import { deliverLive } from './outlets'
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
  hosted: HostChannel,
  agentId: string,
): AgentPlugin {
  const key = channelKey(hosted.channel)
  const disposers: (() => void)[] = []

  function follow({ type, turnId, usage, flagged, notice }: RuntimeEvent): void {
    // Our host's model calls that are no step: summaries, descriptions of images, failed calls.
    const turn = type === 'turn.spend' && hosted.current()
    if (turn && hosted.kernel) chargeFor(hosted.kernel, turn, [], { usage })
    if (turn && hosted.running) hosted.running.reportsSpend = true
    if (type === 'turn.moderated' && flagged) hosted.current()?.moderated.add(flagged)
    if (type === 'turn.notice' && notice) {
      hosted.current()?.notePost([h.text(notice.text)], notice.delivered ? 'delivered' : 'failed')
    }
    if (type === 'turn.queued' && turnId) hosted.queue(turnId)
    if (type === 'turn.awaited') hosted.listener?.release()
    if (type === 'turn.start' && turnId) hosted.enter(turnId)
  }

  function stop(): void {
    hosted.leave({ status: 'aborted' })
    for (const dispose of disposers.splice(0)) dispose()
    if (link.channels.get(key) === hosted) link.channels.delete(key)
  }

  // Now, and not in `init`: the host has described its `read` tool by then.
  disposers.push(hosted.resources.use(agentReader(hosted)))
  link.channels.set(key, hosted)
  link.missed.delete(key)

  const prompt = (): string | undefined => hosted.prompt.prompt(hosted.briefing())
  const plugin = {
    name: 'agentdir',
    // Puts the persona as early in the prompt as the host allows.
    enforce: 'pre',
    sessionKey: sessionKeyOf(agentId),
    allowance: () => hosted.running?.turn?.allowance,
    timeZone: () => hosted.current()?.agent.timezone,
    readDocument: (name, bytes) =>
      hosted.kernel?.turns.hooks.all.find((it) => it.readUpload)?.readUpload?.(name, bytes),
    isUnasked: () => hosted.running?.turn?.isUnasked ?? false,
    deliver: (text, outlet) => hosted.running && deliverLive(hosted.running, text, outlet),

    init(runtime: AgentRuntime) {
      const isG3 = 'send' in runtime
      hosted.runtime = runtime
      hosted.sendsText = !isG3
      hosted.frozen = !isG3 && !runtime.rereadsEachTurn
      hosted.model.choose(runtime, hosted.current()?.agent.model)
      disposers.push(runtime.channel.subscribe(isG3 ? 'agent' : 'internal', follow))
    },
    stop,

    appendSystemPrompt: prompt,
    extendInstructions: prompt,
    tools: () => hostTools(hosted),
    extendTools: (soFar?: AgentTool[]) =>
      soFar ? undefined : Object.fromEntries(hostTools(hosted).map((tool) => [tool.name, tool])),

    onAppend: async (entries) => {
      const marked = await markOutput(hosted, entries)
      return hosted.listener ? withNews(hosted, marked) : marked
    },
    transformEntries: (entries) => visibleEntries(hosted, entries),
    prepareStep: (step: ModelMessage[] | G3Step, context?: TurnContext) =>
      Array.isArray(step)
        ? prepareMessages(hosted, context?.turnId ?? '', step)
        : prepareG3Step(hosted, step),
    onStepFinish() {
      // G3 would leave a message that joined during the last step unanswered.
      if (hosted.running?.unseen.size) return { continue: true }
      return hosted.closeIfIdle() ? { continue: false } : undefined
    },
    onTurnFinish: (result) => hosted.leave(result),
  } satisfies EitherPlugin
  return plugin as AgentPlugin
}

/** The two vocabularies, with the hooks that they both name but type differently left open. */
type Clashing = 'extendTools' | 'prepareStep'
type EitherPlugin = Omit<AgentPlugin, Clashing> &
  Pick<G3AgentPlugin, 'extendInstructions' | 'onStepFinish'> &
  Record<Clashing, unknown>
