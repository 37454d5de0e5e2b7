agentdir:
  lore:
    left-out: 'Lore that found no room ({count}): {files}. Shorten it, or raise lore_tokens in the block knowledge.'
  log:
    lore-left-out: 'The lore of {agent} did not all fit into {limit} tokens. Left out: {files}. Shorten entries, give the important ones a higher order, or raise lore_tokens in the block knowledge of agent.acl.'
