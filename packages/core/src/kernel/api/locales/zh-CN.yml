errors:
  no-channel: 这不是有效的频道，需要提供 platform、channelId、selfId 和 direct。
  bad-query: 查询条件中的 {field} 无效。

  bad-id: 这不是有效的申请编号。
  trusted: “{agent}”在 trusted 名单中，全部申请都会自动获批。请先把它移出名单。
  not-asked: “{agent}”没有用到变量“{name}”。
  bad-value: 变量值须为一行，长度 1 至 {max} 个字符，且不含控制字符。
  no-earlier: 没有保存“{name}”以前的值。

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
