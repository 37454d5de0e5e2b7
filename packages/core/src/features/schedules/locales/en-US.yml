commands:
  agentdir.schedule:
    description: List this channel's schedules
  agentdir.schedule.list:
    description: List this channel's schedules
  agentdir.schedule.run:
    description: Run a schedule in this channel now
    messages:
      busy: That schedule is running here already.
  agentdir.schedule.pause:
    description: Pause a schedule in this channel
  agentdir.schedule.resume:
    description: Resume a schedule in this channel

agentdir:
  schedule:
    none: This channel has no schedules.
    unknown: 'Name a schedule. There are: {names}'
    next: '{name} ({cron}): next at {time}'
    never: '{name} ({cron}): never due'
    paused: '{name} ({cron}): paused here'
    elsewhere: '{name} ({cron}): does not run here'
    last: '; last at {time}, {outcome}'

_errors:
  no-schedule: '"{agent}" has no schedule "{name}" that runs in that channel.'
  busy: That schedule is already running in that channel.
