cancel: 取消
close: 关闭
failures:
  offline: 连接不上机器人。连接恢复后页面会自动刷新。
  timeout: 机器人一分钟内没有响应。操作可能仍在进行，请先确认结果再重试。
  unloaded: agentdir 插件没有在运行，请查看日志。
  denied: 机器人拒绝了这个请求。
problems: 问题
severity:
  error: 错误
  warning: 警告
direct-with: 与 {name} 的私聊
all-agents: 全部智能体
