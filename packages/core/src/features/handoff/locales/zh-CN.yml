agentdir:
  handoff:
    admins:
      for-member: '{who} 需要人工处理：{question}'
      unasked: 需要人工处理：{question}
    operators:
      for-member: '{agent} 在 {channel} 需要人工处理，来自 {who}：{question}'
      unasked: '{agent} 在 {channel} 需要人工处理：{question}'
  log:
    handoff:
      no-admins: 无法列出 {channel} 的管理员，改为通知管理者：{reason}
      not-told: 无法通知管理者 {user} 来人工处理：{reason}
      nobody: 没有联系上任何管理员或管理者（见配置项 operators）。{text}
