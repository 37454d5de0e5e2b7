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
start:
  title: Get started
  steps:
    model: Set a model
    agent: Create an agent
    binding: Bind it
    hello: Say hello
  advice:
    no-host: No host is running, so nothing calls a model. Turn on the plugin agentdir-host or YesImBot, and give it a model.
    model: Agents need a model to think with. In the host's settings, add a provider with its address and API key, then name the model under chatModel.
    bad-model: The host cannot use the model "{model}". Check chatModel and its provider in the host's settings; it is written as provider:model.
    agent: An agent is a folder with a persona in it. With the buttons below, create one or install one that someone has shared. If you have one already, mend its files.
    binding: Choose the groups and chats in which your agent answers.
    hello: Mention the bot in a channel that you have bound. If no answer comes, the ledger tells why.
    sandbox: '{agent} is waiting in the sandbox. Add a user there and write something. If no answer comes, the ledger tells why.'
  go:
    model: Open the host's settings
    binding: Pick a channel
    hello: Open the sandbox
