tab: Channels
title: Channels
hint: Pick an agent for a channel. Your choice outranks every rule.
search: Search by name, id or agent
empty: Koishi knows no channel yet. Connect a bot, or write something in the sandbox, and it appears here.
open-sandbox: Open the sandbox
no-match: No channel matches.
bot:
  asking: Asking {platform} {selfId} for its channels…
  failed: '{platform} {selfId} did not list all its channels: {problem}'
this-browser: This browser
other-browser: Another browser ({id})
sandbox: Sandbox
direct: Direct
paused: Paused
muted: Muted until {until}
resume: Resume
pick: Agent for {channel}
by-rules: Follow the rules
no-agent: No agent
unclaimed: 'No agent: no rule matches'
beats: beats
health:
  missing: No such agent
  broken: Not running
source:
  chat: chosen for this channel
  parent: chosen for the thread's channel
  rule: 'rule {number}: {scope}'
rule:
  platform: platform {values}
  selfId: bot {values}
  guildId: server {values}
  channelId: channel {values}
  direct: direct chats
  groups: groups
  everywhere: everywhere
rules:
  title: Rules
  hint: 'From bindings in the settings of agentdir. The most specific wins: channel, then server, bot, kind of chat and platform. Among equals, the first.'
  none: None. To bind many channels at once, such as a whole platform, add bindings in the settings of agentdir.
  number: Rule {number}
