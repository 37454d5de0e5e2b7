tab: 智能体
channels: 频道
health:
  good: 运行中
  flawed: 运行中，有 {count} 个问题
  stale: 文件有错误，重启前仍运行上一个可用版本
  broken: 文件有错误，未运行
home:
  bad-settings: 请在插件配置或 koishi.yml 中改正以下配置项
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
