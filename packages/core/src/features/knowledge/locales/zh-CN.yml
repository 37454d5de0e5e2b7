agentdir:
  lore:
    left-out: '有 {count} 条设定曾因预算不足而未加入：{files}。请缩短它们，或调高 knowledge 块的 lore_tokens。'
  meaning:
    starting: '语义搜索（{model}）：正在读取文档。'
    progress: '语义搜索（{model}）：共 {total} 个段落，{done} 个已就绪。'
    budget: 智能体的每日预算已用去一半，其余段落暂缓处理，但仍可按关键词搜到。
    failed: '其余段落稍后重试，目前仍可按关键词搜到。原因：{reason}'
    words-alone: '目前只按关键词搜索文档。原因：{reason}'
    see-log: 请机器人管理者查看日志。
  log:
    embedding-failed: '为 {agent} 调用嵌入模型失败，其文档仍可按关键词搜到。原因：{reason}'
    embedding-unusable: '嵌入模型无法使用，文档只按关键词搜索。原因：{reason}'
    lore-left-out: '{agent} 被触发的设定超过了 {limit} 个 token，未加入：{files}。请缩短条目、调高重要条目的 order，或在 agent.acl 的 knowledge 块中调高 lore_tokens。'
