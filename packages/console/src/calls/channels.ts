import { Schema } from 'koishi'
import type { Channel, ChannelQuery } from 'koishi-plugin-agentdir'
import { type Argument, call, paging, text } from './call'

export const channel: Argument<Channel> = Schema.object({
  platform: Schema.string().required(),
  channelId: Schema.string().required(),
  selfId: Schema.string().required(),
  direct: Schema.boolean().required(),
  guildId: Schema.string(),
  userId: Schema.string(),
  parentId: Schema.string(),
})
const keys: Argument<string[]> = Schema.array(Schema.string().required())
const channelQuery: Argument<ChannelQuery> = Schema.object({ ...paging, search: Schema.string() })

export const CHANNEL_CALLS = {
  listChannels: call([channelQuery], ({ agentdir, locale }, query) =>
    agentdir.bindings.list(query, locale),
  ),
  channelNames: call([keys], ({ agentdir }, keys) => agentdir.bindings.named(keys)),
  bindingRules: call([], ({ agentdir }) => agentdir.bindings.rules()),
  bindChannel: call([channel, text], ({ agentdir }, channel, agent) =>
    agentdir.bindings.bind(channel, agent),
  ),
  unbindChannel: call([channel], ({ agentdir }, channel) => agentdir.bindings.unbind(channel)),
  resetChannel: call([channel], ({ agentdir }, channel) => agentdir.bindings.reset(channel)),
  resumeChannel: call([channel], ({ agentdir }, channel) => agentdir.bindings.resume(channel)),
}
