agentdir:
  lore:
    left-out: 'Lore that found no room ({count}): {files}. Shorten it, or raise lore_tokens in the block knowledge.'
  meaning:
    starting: 'Search by meaning ({model}): reading the documents.'
    progress: 'Search by meaning ({model}): {done} of {total} passages are ready.'
    budget: The rest wait, since half of the agent's daily budget is spent. Words still find them.
    failed: 'The rest are tried again later, and words still find them. Cause: {reason}'
    words-alone: 'Documents are searched by words alone for now. Cause: {reason}'
    see-log: the operator finds it in the log.
  log:
    embedding-failed: 'The embedding model failed for {agent}. Its documents are still found by words. Cause: {reason}'
    embedding-unusable: 'The embedding model cannot be used, so documents are searched by words alone. Cause: {reason}'
    lore-left-out: 'The lore of {agent} did not all fit into {limit} tokens. Left out: {files}. Shorten entries, give the important ones a higher order, or raise lore_tokens in the block knowledge of agent.acl.'
