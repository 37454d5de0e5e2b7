commands:
  agentdir.reminders:
    description: 列出你在这里的提醒；管理员可看到所有人的
    messages:
      none: 没有任何提醒。
      line: '#{id} {time}，{repeat}，{memberName}：{text}'
      paused-line: '#{id} 已被管理者暂停，{repeat}，{memberName}：{text}'
      repeats:
        once: 仅一次
        daily: 每天
        weekdays: 周一至周五
        weekly: 每周
        monthly: 每月
  agentdir.reminders.list:
    description: 列出你在这里的提醒；管理员可看到所有人的
  agentdir.reminders.cancel:
    description: 按编号取消提醒
    messages:
      cancelled: 已取消。
      unknown: 请给出 agentdir.reminders 列出的编号。
      not-yours: 只有设置者或管理员能取消这条提醒。

agentdir:
  reminder:
    due: '⏰ {text}'
    late: '⏰ {text}（原定 {time}）'
  log:
    reminder-missed: '{agent}：{channel} 中的提醒 {id} 一周内都无法发出，已跳过。'

_errors:
  no-reminder: 这条提醒已发出或已取消。
  unserved: 智能体已不再服务该频道，或已不再启用提醒。
