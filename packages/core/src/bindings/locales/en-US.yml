errors:
  no-channel: That is no channel. It needs a platform, a channelId, a selfId and direct.
  no-agent: There is no agent "{name}".
  broken-agent: '{name} is not running, because its files have an error. Mend them first.'
  bad-query: The search's {field} is not valid.
form:
  other: Another name
