commands:
  agentdir.schedule:
    description: 列出本频道的定时任务
  agentdir.schedule.list:
    description: 列出本频道的定时任务
  agentdir.schedule.run:
    description: 立即在本频道执行一个定时任务
    messages:
      busy: 该定时任务正在本频道执行。
  agentdir.schedule.pause:
    description: 在本频道暂停一个定时任务
  agentdir.schedule.resume:
    description: 在本频道恢复一个定时任务

agentdir:
  schedule:
    none: 本频道没有定时任务。
    unknown: 请指定定时任务。现有：{names}
    next: '{name}（{cron}）：下次 {time}'
    never: '{name}（{cron}）：永远不会到期'
    paused: '{name}（{cron}）：已在本频道暂停'
    elsewhere: '{name}（{cron}）：不在本频道执行'
    last: ；上次 {time}，{outcome}

_errors:
  no-schedule: “{agent}”没有在该频道执行的定时任务“{name}”。
  busy: 该定时任务正在这个频道执行。
