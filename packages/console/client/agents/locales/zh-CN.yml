channels: 频道
health:
  good: 运行中
  flawed: 运行中，有 {count} 个问题
  stale: 文件有错误，正在运行上一个可用版本
  broken: 文件有错误，未运行
home:
  search: 搜索智能体
  troubled: 需要处理（{count}）
  empty: 还没有智能体。智能体目录下每个含有 instructions.md 的文件夹就是一个智能体。
  no-match: 没有符合条件的智能体。
card:
  no-description: 暂无简介。
  mend: 点击查看哪里出了问题。
  pending: '{count} 项待批准'
  failing: '{count} 个 MCP 服务器不可用'
  skills: '{count} 个技能'
  scripts: '{count} 个脚本'
  modules: '{count} 个模块'
  servers: '{count} 个 MCP 服务器'
  unbound: 未绑定
  next-run: 下次定时任务
  prompt: 提示词 token
start:
  title: 快速上手
  steps:
    model: 设置模型
    agent: 创建智能体
    binding: 绑定频道
    hello: 打个招呼
  advice:
    no-host: 没有正在运行的宿主，因此无法调用模型。请启用 agentdir-host 或 YesImBot 插件，并为它设置模型。
    model: 智能体需要模型才能思考。请在宿主的配置中添加服务商，填写地址和 API 密钥，再在 chatModel 中指定模型。
    bad-model: 宿主无法使用模型“{model}”。请在宿主的配置中检查 chatModel 及其服务商，格式为“服务商:模型”。
    agent: 智能体就是一个写有人设的文件夹。用下方的按钮新建一个，或安装别人分享的。如果已经有了，请先修复它的文件。
    binding: 选择让智能体在哪些群聊或私聊中回复。
    hello: 到已绑定的频道里 {'@'} 机器人说句话。如果没有回复，可以在“记录”中查看原因。
    sandbox: '{agent} 正在沙盒里等你。在那里添加一个用户，随便说点什么。如果没有回复，可以在“记录”中查看原因。'
  go:
    model: 打开宿主配置
    binding: 选择频道
    hello: 打开沙盒
summary:
  model: 模型：{model}
  hosts-model: 跟随宿主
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
  hint: 每次请求都会带上的部分，不含聊天历史、MCP 工具和桥接。
  instructions: 人设与规则
