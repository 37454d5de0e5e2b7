plugins:
  database-sqlite: { path: koishi.db }
  agentdir-host: {}
  agentdir-studio: {}
  agentdir:
    operators: ['test:operator']
    rateLimit: { messages: 1000, commands: 1000 }
