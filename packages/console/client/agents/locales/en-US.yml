tab: Agents
channels: Channels
health:
  good: Running
  flawed: Running, with a problem | Running, with {count} problems
  stale: Has an error; the last good version runs until a restart
  broken: 'Not running: its files have an error'
home:
  bad-settings: Correct these in the plugins' settings, or in koishi.yml
  search: Search agents
  troubled: Needs attention ({count})
  empty: No agents yet. Each folder with an instructions.md in the agents' folder is one.
  no-match: No agent matches.
card:
  no-description: No description.
  mend: Open it to see what is wrong.
  pending: '{count} to approve'
  failing: 1 MCP server down | {count} MCP servers down
  skills: 1 skill | {count} skills
  scripts: 1 script | {count} scripts
  modules: 1 module | {count} modules
  servers: 1 MCP server | {count} MCP servers
  unbound: Not bound
  next-run: Next run
  prompt: Prompt tokens
