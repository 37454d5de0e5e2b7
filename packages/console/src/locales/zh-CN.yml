_config:
  allowWithoutLogin: 未启用 auth 插件时仍提供页面。届时任何能访问控制台的人都能查看全部聊天记录，并在本机运行任意代码。
errors:
  bad-argument: '“{name}”的第 {position} 个参数无效：{reason}'
  no-agent: 没有这个智能体，它可能已被改名或删除。
  no-run: 这次运行已经结束，或机器人在此期间重载过。请重新运行。
  no-transfer: 传输已中断，请重试。
  no-backup: 这个机器人不是用“agentdir start”启动的，请改用“agentdir backup”。
  backup-running: 正在发送一份备份，请等它完成。
