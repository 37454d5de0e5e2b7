tab: Summary
channels: Channels
summary:
  model: 'Model: {model}'
  hosts-model: the bot's usual one
  zone: 'Time zone: {zone}'
  ledger: Its ledger
problems: Problems
pending:
  title: Awaiting approval
  hint: These stay off until you approve them.
  review: Review
  bridge: Call the bridge {name}
  command: Run the command {name}
  http: Send requests to {name}
  web: Open public links
  mcp: Use the MCP server {name}
  program: Run any code on this machine, as the MCP server {name}
limits:
  title: Limits of the host
  hint: The host is the plugin that calls the model. Here is what the present one cannot do for this agent.
  in: In {names}
  in-more: In {names} and {count} more
parts:
  all: Show all {count}
  command: 'Command: {command}'
  skills:
    title: Skills
    none: None. A skill is a Markdown file in skills/, which the model reads when it needs it.
  scripts:
    title: Scripts
    none: None. A script is code in scripts/ that the model, a command or a schedule can run.
  modules:
    title: Modules
    none: None. A module is a file in builtins/, whose functions the model's code can call.
served:
  bind: Bind channels
  none: It is bound to no channel, so it answers nowhere.
  unknown: A rule names it, but it serves none of the channels known so far.
schedules:
  title: Next scheduled runs
  none: It has no schedules.
  manage: Manage
  never: Never
  nowhere: no channel to run in yet
  paused: paused
  in: in 1 channel | in {count} channels
  partly: running in {count}, paused in {paused}
servers:
  title: MCP servers
  none: It uses none.
  unapproved: Awaiting approval
  idle: Starts when needed
  starting: Starting
  connected: Connected
  unavailable: Unavailable
cost:
  title: Prompt cost
  total: ≈ {tokens} tokens
  uncached: ≈ {cost} uncached
  hint: What it adds to every request, apart from history, MCP tools, bridges and the host's own prompt.
  instructions: Instructions
  rules: Features' rules and constant lore
