errors:
  no-channel: That is no channel. It needs a platform, a channelId, a selfId and direct.
  bad-query: The search's {field} is not valid.
form:
  other: Another name
