tab: 设置
save: 保存
discard: 放弃修改
own: 本频道单独设置
remove: 移除它
not-set: 未设置
switched-on: 开
switched-off: 关
left: 对 {agent} 的设置所做的修改还没有保存，仍保留在它的“设置”页中。
above-ceiling: 机器人自身的上限 {ceiling} 更低，仍以它为准。可在 agentdir 插件的配置中调高。
unknown-model: 机器人没有这个模型，此项不会生效。请从列表中选择，或写成“服务商:模型”。
scope:
  label: 设置范围
  all: 所有频道
  has-own: '{label}（有单独设置）'
  agent: 选择一个频道，可让智能体在那里有不同的表现。
  channel: 勾选要在这里单独设置的项，其余沿用智能体的设置。
  gone: 智能体已不在该频道中回答。
status:
  unsaved: 有 {count} 项修改尚未保存。
  saved: 已保存。
  refused: 没有保存。请查看标红的项。
  not-running: 智能体的文件有错误，这些设置尚未生效。
  pending: 有 {count} 项要你批准后才会生效。
broken:
  title: 设置文件有错误
  hint: 表单无法安全地修改它。请点击下面的链接，改正那一行或恢复较早的版本。
conflict:
  text: 这一项刚在别处被修改，现在是：{value}。
  mine: 保留我的
  theirs: 采用那个
sections:
  general:
    title: 基本
    hint: 留空即使用默认值。人设本身在“文件”中的 instructions.md 里。
  here:
    title: 在本频道
    hint: 这些设置保存在机器人中，不随智能体导出。
  addressed:
    title: 被叫到时
    hint: 私聊、提到它或回复它时，它都会回答。
  unaddressed:
    title: 主动发言
    hint: 前三项都不设置时，它不会主动发言。每次发言都会消耗 token。
  replies:
    title: 回复方式
    hint: 回答在聊天中的样子。
  memory:
    title: 记忆与历史
    hint: 每开启一项，每次回答的花费都会略有增加。
  reminders:
    title: 提醒
    hint: 成员用自己的话就能设置提醒。
  moderation:
    title: 群管理
    hint: 适用于机器人是管理员的 QQ 群和 Discord。保存后还需在“授权”中批准。
  tokens:
    title: 每日 token 上限
    hint: 达到上限后，到午夜前不再回答。留空则使用机器人自身的上限。
  money:
    title: 每日金额上限
    hint: 只计入已用该币种设置价格的模型。
fields:
  agent:
    description:
      label: 简介
      hint: 显示在它的卡片上。
    model:
      label: 模型
      hint: 写成“服务商:模型”。留空则使用机器人的默认模型。
    timezone:
      label: 时区
      hint: 用于提醒、免打扰时段和每日上限。中国是 Asia/Shanghai。
  note:
    label: 补充说明
    hint: 在本频道附加到人设之后，例如本群的群规。
  will:
    names:
      label: 名字
      hint: 每行一个。消息里出现这些名字，就算是在叫它。
    follow_up:
      label: 连续对话时长
      hint: 回答之后的这段时间里，该成员不必再叫它。例如 2分钟。
    settle:
      label: 等对方说完
      hint: 成员停顿这么久之后才回答。例如 3秒。
    keywords:
      label: 关键词
      hint: 每行一个。看到这些词时，它会接话。
    ambient:
      label: 活跃度
      hint: 从 0（从不插话）到 1（经常插话）。可以先试 0.2。
    judge:
      label: 由模型判断是否插话
      hint: 用一个便宜的模型来判断何时插话，代替活跃度。
    cooldown:
      label: 发言后的间隔
      hint: 这段时间内不再主动发言。例如 5分钟。
    max_per_hour:
      label: 每小时最多次数
      hint: 按频道计算，被叫到时的回答不计入。
    quiet_hours:
      label: 免打扰时段
      hint: 这段时间里只在被叫到时回答。例如 23:00-07:00。
  replies:
    bubbles:
      label: 分条发送
      hint: 像真人一样，按打字的节奏分几条发出。
    reactions:
      label: 表情回应
      hint: 可以用表情回应消息。
    long:
      label: 长回答
      hint: 合并转发仅适用于通过 NapCat 等接入的 QQ。
  memory:
    label: 记住成员
    hint: 为成员和频道记下简短的笔记。
    share:
      label: 成员笔记的范围
      hint: 共用时，在一个群里得知的事可能在另一个群里被提起。
  history:
    label: 搜索聊天记录
    hint: 可以查找同一频道里以前说过的话。
  reminders:
    label: 接受提醒
    hint: 例如“九点提醒我给家里打电话”。
    per_member:
      label: 每位成员最多
      hint: 同时等待中的提醒数量。
    per_channel:
      label: 每个频道最多
      hint: 所有成员合计。
  moderation:
    label: 禁言、踢人和撤回
    hint: 群管理员要求时，它会照办。
    unattended:
      label: 无管理员在场时也可执行
      hint: 供智能体自己的触发器和事件使用，例如防刷屏脚本。
      actions:
        label: 可自行执行的操作
        hint: 只勾选它的脚本需要的操作。
      per_hour:
        label: 每小时最多执行
        hint: 按群计算。例如 5。
      longest_mute:
        label: 最长禁言
        hint: 例如 1小时。留空为十分钟。
  budget:
    agent:
      label: 总计
    channel:
      label: 每个频道
    member:
      label: 每位成员
    money:
      agent:
        label: 总计（{currency}）
      channel:
        label: 每个频道（{currency}）
      member:
        label: 每位成员（{currency}）
options:
  split: 分成几条消息
  forward: 合并转发
  image: 转成图片
  channel: 各频道分开
  agent: 各群共用
  recall: 撤回
  mute: 禁言
  unmute: 解除禁言
  kick: 踢人
problems:
  not-integer: 请输入 {min} 到 {max} 之间的整数。
  not-amount: 请输入数字，例如 5 或 0.25。
  not-duration: 请输入时长，例如 30秒、5分钟 或 1小时。
  timezone: 这不是时区。请从列表中选择。
  missing: 此项必填。
  too-long: 最多 {limit} 个字符。
  env-not-allowed: 文件中用 env() 从变量读取此项，但此项不支持这种写法。请直接填写它的值。
  bad-quiet-hours: 请输入两个不同的时刻，例如 23:00-07:00。
  bad-ambient: 请输入 0 到 1 之间的数字，例如 0.3。
  long-settle: 最多只能等 30 秒。
  joined-names: “{name}”会被当作一个词。请每行写一个。
  mute-length: 请输入一分钟到 28 天之间的时长。
  suggestion: '{text}是不是想填 {suggestion}？'
