cancel: Cancel
close: Close
failures:
  offline: The bot cannot be reached. The page reloads when it is back.
  timeout: The bot did not answer within a minute. It may still be at work, so look before you try again.
  unloaded: The agentdir plugin is not running. See the log.
  denied: The bot refused this request.
problems: Problems
severity:
  error: Error
  warning: Warning
direct-with: Direct chat with {name}
all-agents: All agents
