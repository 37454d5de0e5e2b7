agentdir:
  lore:
    left-out: '有 {count} 条设定曾因预算不足而未加入：{files}。请缩短它们，或调高 knowledge 块的 lore_tokens。'
  log:
    lore-left-out: '{agent} 被触发的设定超过了 {limit} 个 token，未加入：{files}。请缩短条目、调高重要条目的 order，或在 agent.acl 的 knowledge 块中调高 lore_tokens。'
