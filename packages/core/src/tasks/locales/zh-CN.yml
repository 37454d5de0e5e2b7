errors:
  bad-argument: “{name}”的类型须为 {type}。
  bad-page: offset 和 limit 须为整数，且 limit 在 1 到 {max} 之间。
  no-turn: 这一轮已经结束。
  no-confirmation: 这项确认已有人处理，或已超时。
  no-schedule: “{agent}”没有在该频道执行的定时任务“{name}”。
  no-reminder: 这条提醒已发出或已取消。
  busy: 该定时任务正在这个频道执行。
  offline: 该频道的机器人账号不在线。
  paused: 智能体已在该频道停用，请先恢复。
  muted: 智能体在该频道处于静音，请先恢复。
  unserved: 智能体已不再服务该频道，或已不再启用提醒。
