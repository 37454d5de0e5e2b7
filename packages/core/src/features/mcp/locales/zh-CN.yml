agentdir:
  mcp:
    unapproved: 'MCP 服务器 {name}：等待批准'
    idle: 'MCP 服务器 {name}：用到时启动'
    starting: 'MCP 服务器 {name}：正在启动'
    connected: 'MCP 服务器 {name}：已连接，{count} 个工具'
    unavailable: '⚠ MCP 服务器 {name}：不可用（{problem}）。详情见日志。'
  log:
    mcp:
      failed: '{agent}：MCP 服务器 {server} 不可用：{reason}'
      refused: '{agent}：MCP 服务器 {server} 未能完成对 {tool} 的调用：{reason}'
      unset: '{agent}：环境变量 {variable} 未设置，MCP 服务器 {server} 不会得到它'
      no-such-tool: '{agent}：“direct”里写了“{tool}”，但 MCP 服务器 {server} 没有这个工具'
      not-portable: '{agent}：MCP 服务器 {server} 的“{tool}”不会直接提供给模型，因为部分服务商不接受它的参数名。代码仍可调用它。'
      too-many: '{agent}：MCP 服务器 {server} 的“{tool}”不会直接提供给模型，因为“direct”包含的工具太多。代码仍可调用它。'
