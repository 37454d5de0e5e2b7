tab: 概览
channels: 频道
summary:
  model: 模型：{model}
  hosts-model: 机器人的默认模型
  zone: 时区：{zone}
  ledger: 查看记录
problems: 问题
pending:
  title: 等待批准
  hint: 批准之前，以下功能不会启用。
  review: 前往审核
  bridge: 调用桥接 {name}
  command: 执行指令 {name}
  http: 向 {name} 发送请求
  web: 打开公网链接
  mcp: 使用 MCP 服务器 {name}
  program: 以 MCP 服务器 {name} 的身份在本机运行任意代码
limits:
  title: 宿主的限制
  hint: 宿主是负责调用模型的插件。以下是当前宿主无法为这个智能体做到的事。
  in: 涉及 {names}
  in-more: 涉及 {names} 及另外 {count} 个频道
parts:
  all: 查看全部 {count} 个
  command: 指令：{command}
  skills:
    title: 技能
    none: 暂无。技能是 skills/ 中的 Markdown 文件，模型会在需要时阅读。
  scripts:
    title: 脚本
    none: 暂无。脚本是 scripts/ 中的代码，可由模型、指令或定时任务运行。
  modules:
    title: 模块
    none: 暂无。模块是 builtins/ 中的文件，模型编写的代码可以调用其中的函数。
served:
  bind: 绑定频道
  none: 尚未绑定任何频道，因此不会回复消息。
  unknown: 已有规则指向它，但目前已知的频道都不由它负责。
schedules:
  title: 定时任务
  none: 没有定时任务。
  manage: 管理
  never: 不再运行
  nowhere: 还没有可运行的频道
  paused: 已暂停
  in: 在 {count} 个频道运行
  partly: '{count} 个频道运行，{paused} 个已暂停'
servers:
  title: MCP 服务器
  none: 没有使用 MCP 服务器。
  unapproved: 等待批准
  idle: 需要时启动
  starting: 正在启动
  connected: 已连接
  unavailable: 不可用
cost:
  title: 提示词开销
  total: ≈ {tokens} token
  uncached: 未命中缓存时 ≈ {cost}
  hint: 每次请求都会带上的部分，不含聊天历史、MCP 工具、桥接和宿主自己的提示词。
  instructions: 人设与规则
  rules: 功能说明与常驻设定
