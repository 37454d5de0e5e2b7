tab: 记录
filter:
  agent: 智能体
  channel: 频道
  outcome: 结果
  any-agent: 全部智能体
  any-channel: 全部频道（可输入 ID）
  any-outcome: 全部结果
outcome:
  replied: 已回复
  quiet: 未发言
  silent: 无回复
  failed: 失败
  stopped: 已中止
  refused: 被拒绝
  background: 后台
  running: 进行中
  waiting: 排队中
origin:
  message: 消息
  event: 事件
  schedule: 定时任务
  trigger: 触发器
  feed: 订阅源
  webhook: Webhook
  reminder: 提醒
  command: 指令
  service: 插件或控制台
  background: 后台任务
  notice: 提示
list:
  label: 对话与发言决定
  empty: 还没有记录。已绑定频道里的每条消息，无论是否回复，都会显示在这里。
  no-match: 没有符合筛选条件的记录。
  new: 显示 {count} 条新记录
  older: 加载更早的记录
  tokens: '{count} token'
turn:
  title: 记录详情
  retry: 重新查找
  calls: 调用
  image: 本轮的图片
  image-not-kept: 一张 {size} KB 的图片，因过大未保存
call:
  input: 输入
  output: 输出
  failed: 失败
  refused: 被拒绝
  unfinished: 未完成
problem:
  permission: 发起者没有这项权限。
  not-granted: 智能体尚未获得这项授权，请查看它的授权页。
  not-allowed: 这段代码不能使用该工具，请查看 agent.acl 中的 allowed_tools。
  not-confirmed: 需要确认，但没有得到确认。
  no-person: 必须由有权限的人发起才能执行。
  address: 不允许访问该地址。
  limit: 此类调用已达到次数上限。
  ended: 这项工作已经结束。
  unavailable: 此处无法使用。
  unknown-tool: 没有这个工具。
  malformed: 模型写出的调用格式有误，无法解析。
  bad-input: 输入有误。
  other: 未被允许。
approval:
  approved: 由 {name} 确认
  declined: 被 {name} 取消
  expired: 超时未确认
  stopped: 本轮结束前未确认
  undelivered: 无法发起确认
delivery:
  delivered: 已送达
  failed: 未送达
  silent: 没有发送任何内容
  unconfirmed: 已交给宿主
fact:
  delivery: 回复
  duration: 耗时
  cost: 费用
  charged: 计入预算的 token
  input: 输入 token
  cached: 其中命中缓存
  output: 输出 token
picture:
  label: 图片
  missing: 图片未保存
conversation:
  title: 对话
  as-rows: 列表
  show: 在对话中查看
  empty: 记录中没有这个频道的消息。只有绑定了智能体时才会记录。
  latest: 跳到最新
  details: 详情
quiet:
  setting: 相关设置是 {setting}，位于
test:
  save: 保存为测试
  hint: 无需模型即可重现。保存前会先试跑。
  saved: 试跑通过，已保存为
  name: 测试名称
  trying: 正在检查测试能否重现…
  impossible: 无法保存为测试。
  chance: 每次运行的结果不同，因此测试只检查进行了哪些调用、是否成功。
  state: 测试没有该频道的状态、文件和成员，所以每次都得到同一个与当时不同的结果。因此测试只检查进行了哪些调用、是否成功。
  review: 成员的 ID 和名字已替换，但发言内容仍保留。分享智能体前请先过目。
usage:
  of-bot: 每日用量
  of-agent: 每日用量：{agent}
  unit: 图表单位
  tokens: token
  no-money: 最近 30 天没有以 {currency} 计的费用
  estimated: ≈ 表示估算值：模型服务没有报告某些请求的 token 数。
  partial: + ? 表示有些请求没有价格，实际费用更高。
  today: 今天
  none: 最近 30 天没有消耗 token
  budget: 预算 {count}
  budgets: 全部智能体的预算合计 {count}
  off-scale: '{label}（远高于用量，未按比例）'
