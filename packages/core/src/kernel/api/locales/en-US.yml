errors:
  no-channel: That is no channel. It needs a platform, a channelId, a selfId and direct.
  bad-query: The search's {field} is not valid.

  bad-id: That is not the id of a request.
  trusted: '"{agent}" is listed under "trusted", which approves all that it asks for. Take it off that list first.'
  not-asked: '"{agent}" does not read a variable "{name}".'
  bad-value: A value is one line of 1 to {max} characters, without control characters.
  no-earlier: No earlier value of "{name}" is stored.

  bad-argument: '"{name}" must be of the type {type}.'
  bad-page: '"offset" and "limit" are whole numbers, and "limit" is from 1 to {max}.'
  no-turn: That turn is already over.
  no-confirmation: That question has already been answered, or has expired.
  no-schedule: '"{agent}" has no schedule "{name}" that runs in that channel.'
  no-reminder: That reminder has been sent or cancelled.
  busy: That schedule is already running in that channel.
  offline: The bot account of that channel is offline.
  paused: The agent is paused in that channel. Resume it first.
  muted: The agent is muted in that channel. Resume it first.
  unserved: The agent no longer serves that channel, or no longer has reminders.
