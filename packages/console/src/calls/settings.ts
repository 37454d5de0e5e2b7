import { Schema } from 'koishi'
import type { SettingChange } from 'koishi-plugin-agentdir'
import { type Argument, call, text } from './call'
import { channel } from './channels'

/** Core checks each of them. */
const changes: Argument<Record<string, SettingChange>> = Schema.object({})

export const SETTINGS_CALLS = {
  settingsOf: call([text], ({ agentdir, locale }, agent) =>
    agentdir.settings.read(agent, { locale }),
  ),
  changeSettings: call([text, changes], ({ agentdir, locale }, agent, given) =>
    agentdir.settings.change(agent, given, { locale }),
  ),
  channelSettingsOf: call([text, channel], ({ agentdir, locale }, agent, where) =>
    agentdir.settings.read(agent, { channel: where, locale }),
  ),
  changeChannelSettings: call(
    [text, channel, changes],
    ({ agentdir, locale }, agent, where, given) =>
      agentdir.settings.change(agent, given, { channel: where, locale }),
  ),
}
