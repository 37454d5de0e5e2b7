errors:
  no-channel: 这不是有效的频道，需要提供 platform、channelId、selfId 和 direct。
  bad-query: 查询条件中的 {field} 无效。
form:
  other: 其他名称
