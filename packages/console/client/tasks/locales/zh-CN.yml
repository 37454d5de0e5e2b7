tab: 任务
filter: 智能体
run: 立即执行
pause: 暂停
resume: 恢复
paused: 已暂停
started: 已开始，结果见“最近执行”。
confirmations:
  title: 等待确认
  hint: 你可以代替被询问的人作答。结果会发到聊天中，记录里会注明由你处理。
  wants: 想调用
  left: 还剩 {n} 秒
  approve: 同意
  decline: 拒绝
turns:
  title: 正在进行
  none: 现在没有智能体在工作。
  elapsed: 已进行 {n} 秒
  stop: 停止
  stopping: 正在停止……
origins:
  message: 消息
  event: 事件
  schedule: 定时任务
  trigger: 触发器
  feed: 订阅源
  webhook: Webhook
  reminder: 提醒
  command: 指令
  service: 插件
obstacles:
  offline: 机器人离线
  paused: 频道已停用
  muted: 频道静音中
  unserved: 智能体已不在此
schedules:
  title: 定时任务
  none: 还没有定时任务。在 agent.acl 中写一个 schedules 块即可添加。
  next: 下次：{time}
  never: 永远不会到期
  paused: 已在所有频道暂停
  script: 运行脚本 {name}
  prompt: 提示词
  nowhere: 还没有可执行的频道。请按频道号绑定此智能体，或先在群里和它说句话。
  all: 显示全部 {n} 个频道
reminders:
  title: 提醒
  hint: 提醒由成员在聊天中设置。“立即执行”会额外发送一次，到时间仍会照常提醒。
  none: 还没有提醒。在智能体的“设置”中开启后，成员就可以请它设置提醒。
  task: 会调用模型
  cancel: 取消
  sure: 确定取消这条提醒吗？取消后无法恢复。
  'yes': 取消提醒
  'no': 保留
repeats:
  once: 仅一次
  daily: 每天
  weekdays: 周一至周五
  weekly: 每周
  monthly: 每月
runs:
  title: 最近执行
  hint: 包括定时任务、事件和提醒，时间按你所在的时区显示。
  none: 还没有执行过定时任务、事件或提醒。
  manual: 手动执行
outcomes:
  running: 执行中
  done: 已完成
  undelivered: 未送达
  failed: 失败
  interrupted: 被中断
  missed: 已错过
stops:
  budget: 预算已用完。
  tool-budget: 工具调用次数达到了单轮上限。
  repeated-failure: 同一个调用反复失败。
  repeated-send: 智能体反复发送同一条消息。
  declined: 确认请求被拒绝。
