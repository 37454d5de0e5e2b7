import type { BindingRule, Channel, ChannelPage, ChannelQuery } from 'koishi-plugin-agentdir'
import type { Call } from '../call'

export function listChannels(
  { agentdir, locale }: Call,
  query: ChannelQuery,
): Promise<ChannelPage> {
  return agentdir.bindings.list(query, locale)
}

export function bindingRules({ agentdir }: Call): BindingRule[] {
  return agentdir.bindings.rules()
}

export function bindChannel({ agentdir }: Call, channel: Channel, agent: string): Promise<void> {
  return agentdir.bindings.bind(channel, agent)
}

export function unbindChannel({ agentdir }: Call, channel: Channel): Promise<void> {
  return agentdir.bindings.unbind(channel)
}

export function resetChannel({ agentdir }: Call, channel: Channel): Promise<void> {
  return agentdir.bindings.reset(channel)
}

export function resumeChannel({ agentdir }: Call, channel: Channel): Promise<void> {
  return agentdir.bindings.resume(channel)
}
