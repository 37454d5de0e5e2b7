errors:
  no-channel: 这不是有效的频道，需要提供 platform、channelId、selfId 和 direct。
  no-agent: 没有名为“{name}”的智能体。
  broken-agent: '{name} 的文件有错误，目前没有运行。请先修复。'
  bad-query: 查询条件中的 {field} 无效。
form:
  other: 其他名称
