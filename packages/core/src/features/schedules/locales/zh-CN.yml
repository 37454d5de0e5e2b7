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
    outcomes:
      running: 执行中
      done: 已完成
      undelivered: 未送达
      failed: 失败
      interrupted: 被中断
      missed: 已错过
  log:
    schedule: '{agent}：定时任务 {name}（{channel}）{outcome}。{detail}'
