tab: 频道
title: 频道
hint: 为频道选择智能体。这里的选择优先于所有规则。
search: 搜索名称、ID 或智能体
empty: Koishi 还不知道任何频道。连接一个机器人，或在沙盒里发一条消息，频道就会出现在这里。
open-sandbox: 打开沙盒
no-match: 没有符合条件的频道。
bot:
  asking: 正在获取 {platform} {selfId} 的频道列表…
  failed: 未能获取 {platform} {selfId} 的完整频道列表：{problem}
this-browser: 当前浏览器
other-browser: 其他浏览器（{id}）
sandbox: 沙盒
direct: 私聊
paused: 已停用
muted: 静音至 {until}
resume: 恢复
pick: '{channel} 的智能体'
by-rules: 按规则决定
no-agent: 不使用智能体
unclaimed: 没有匹配的规则，无智能体
beats: 优先于
health:
  missing: 智能体不存在
  broken: 未运行
source:
  chat: 为此频道单独指定
  parent: 沿用子区所在频道的指定
  rule: 规则 {number}：{scope}
rule:
  platform: 平台 {values}
  selfId: 机器人 {values}
  guildId: 服务器 {values}
  channelId: 频道 {values}
  direct: 私聊
  groups: 群聊
  everywhere: 所有频道
rules:
  title: 规则
  hint: 来自 agentdir 插件配置中的 bindings。越具体越优先：依次为频道、服务器、机器人、聊天类型、平台；同样具体时，靠前的优先。
  none: 暂无规则。如需一次绑定多个频道（例如整个平台），请在 agentdir 插件的配置中添加 bindings。
  number: 规则 {number}
