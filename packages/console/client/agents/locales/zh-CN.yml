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
