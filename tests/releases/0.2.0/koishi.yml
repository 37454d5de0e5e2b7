plugins:
  server: { host: 127.0.0.1, port: 5140, maxPort: 5240 }
  database-sqlite: { path: koishi.db }
  console: {}
  auth: {}
  agentdir-host: {}
  agentdir-studio: {}
  agentdir:
    operators: ['test:operator']
    bindings: [{ agent: keeper, guildId: [wildcard, unbound] }]
