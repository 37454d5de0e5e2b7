help:
  program: One folder is one agent. Runs, checks and chats with agent directories.
  usage: 'Usage:'
  arguments: 'Arguments:'
  options: 'Options:'
  commands: 'Commands:'
  help: show this help
  version: show the version
  agent-dir: the agent's folder
  start: run a whole bot with its console
  host: 'address to listen on (default: as in koishi.yml, at first 127.0.0.1)'
  port: 'port to listen on (default: as in koishi.yml, at first 5140)'
  use-snapshot: if the database is damaged or lost, go back to its newest sound snapshot
  dir: 'folder for configuration, agents and data (default: {dir})'
  check: load an agent and report its problems
  json: print the agent and the problems as JSON
  chat: chat with an agent in the terminal, or line by line from standard input
  schedules: list when an agent's schedules run
  from: 'the start, such as 2026-03-01 or 2026-03-01T09:00+08:00; UTC unless it says (default: now)'
  to: 'the end, which is not included (default: a week later)'
  runs-json: print the runs as JSON, in UTC
  trust: approve all that the agent asks for
  import: make an agent of a character card, a ChatLuna preset or an AstrBot persona
  import-file: the PNG, JSON or YAML file
  out: "the agent's new folder (default: named after the character, in ./agents if that exists)"
  new: make a small working agent, with a test
  new-dir: the folder to make; its name is the agent's
  replay: try an agent's will block on recorded messages, without a model
  replay-bot: "the bot's folder (default: two levels above the agent, . or ./bot)"
  replay-agent: "whose records to use (default: the folder's name)"
  replay-channel: 'one channel, such as 123456 or onebot:123456 (default: all)'
  replay-from: the start, such as 2026-03-01 or 2026-03-01T09:00+08:00; UTC unless it says
  replay-to: the end, which is not included
  replay-all: list every message that either side answers
  replay-json: print the comparison as JSON
usage:
  unknown-command: There is no command "{name}".
  unknown-option: There is no option "{name}".
  missing-argument: The argument <{name}> is missing.
  missing-value: The option "{name}" needs a value.
  excess-arguments: Too many arguments for "{name}". Put quotes around a path that has spaces.
  bad-port: --port must be a whole number from 1 to 65535, not "{value}".
  empty-value: '{name} must not be empty.'
  suggestion: Did you mean {name}?
  hint: Add --help to see how the command is used.
check:
  passed: '{name} is fine. Skills: {skills}, builtins: {builtins}, scripts: {scripts}, warnings: {warnings}.'
  failed: 'Errors: {errors}, warnings: {warnings}.'
  tokens: 'Prompt tokens in every request, estimated: {total} ({parts}).'
  tokens-outside: Approved MCP servers and bridges add to that.
  asks: 'It asks the operator to let it:'
  asks-nothing: It asks for nothing outside the sandbox.
new:
  failed: 'No agent was made. {reason}'
  done: 'Made {dir}:'
  next: |-
    Watch it work, without a model: agentdir test "{dir}" --show
    Edit its instructions.md, then talk to it: agentdir chat "{dir}"
replay:
  no-ledger: "No records were found. Name the bot's folder with --bot. Looked for: {paths}"
  cannot-read: 'Cannot read {ledger}: {reason}'
  damaged: Some lines in {ledger} are damaged, and were skipped.
  nothing: '{ledger} has no matching messages of the agent "{name}". Check --agent, --channel, --from and --to.'
  heading: '{channel}, recorded → replayed. Messages: {heard}'
  answered: 'Answered: {before} → {after}'
  cost: 'Cost, estimated: {before} → {after}'
  tokens: 'Tokens, estimated: {before} → {after}'
  changed: 'Decided otherwise: {count}'
  more: These are the latest {count}. Add --all for the rest.
test:
  help: play the conversations in an agent's tests/, with no model or key
  help-show: print each conversation with its tool calls
  help-live: use the model in the environment, not the scripted steps
  help-repeat: run each test this often, and show its pass rate
  bad-repeat: --repeat must be a whole number from 1 to 9999, not "{value}".
  no-model: --live needs a model. Set OPENAI_BASE_URL, OPENAI_API_KEY and OPENAI_MODEL. {problem}
  none: There is no test in {dir}. A test is a .yml file with a conversation.
  passed: PASS
  failed: FAIL
  difference: "Expected: {expected}\nActual:   {actual}"
  summary: 'Passed: {passed}, failed: {failed}. The model was scripted.'
  summary-live: 'Passed: {passed}, failed: {failed}. The model was live.'
  bot: bot
  scripted: '[scripted]'
  wait: '-- the clock moves to {time}'
  schedule: '-- the schedule {name} runs'
  call-ok: '{output}'
  call-failed: 'failed: {output}'
  call-refused: 'refused: {output}'
  call-unfinished: waiting for a person
model:
  incomplete: 'The model in the environment is not used, because this is not set: {missing}.'
  bad-url: The model in the environment is not used, because OPENAI_BASE_URL is not an address like https://api.example.com/v1.
  bad-key: The model in the environment is not used, because OPENAI_API_KEY has a line break or a character that no key has.
chat:
  greeting: Chatting with {name}. Press Ctrl-C to leave.
  no-model: I have no model yet. Set OPENAI_BASE_URL, OPENAI_API_KEY and OPENAI_MODEL, and start the chat again.
  not-started: The agent could not be started. See the log above; a folder whose name begins with a dot is never loaded.
start:
  cannot-prepare: 'Cannot set up the folder {dir}: {reason}'
  already-running: 'A bot already runs in {dir}: process {pid} on {host}, since {time}. Stop it first, or choose another folder with --dir.'
  bad-config: 'Cannot read {file}: {reason}'
  no-plugins: it has no "plugins" section
  port-in-use: Port {port} on {host} is in use. Stop the program that has it, or choose another with --port.
  cannot-listen: Cannot listen on port {port} of {host} ({reason}). Choose another address with --host, or another port with --port.
  exposed: 'WARNING: other machines can reach port {port} on {host}. Whoever has the password controls this machine, and it travels unencrypted. Beyond a network that you trust, put HTTPS in front.'
  needs-auth: 'Other machines could reach {host}, and without a login they would control this one. Put "auth: {}" under "plugins" in {file} (it needs the console and a database), or use --host 127.0.0.1.'
  running: |-
    agentdir is running at {url}

      Chat:    open {url}/sandbox, add a user and type: roll 2d6
      Manage:  {url}/agentdir
      Agents:  {agents}
      QQ, Discord: connect them at {url}/agentdir?view=setup
  running-without-console: agentdir is running without a console, as koishi.yml starts no server.
  no-agents: 'WARNING: the agentdir plugin did not start, so no agent will answer. See the log above.'
  login: '  Login:   {name}, password: {password}'
  login-changed: |2-
      Login:   {name}, with the password that you chose. For a new one, delete
               {file} and start again.
  login-configured: '  Login:   as set under auth in {file}'
  login-broken: '  Login:   the auth plugin did not start, so the console is locked. See the log above.'
  no-login: |2-
      Login:   none, so any site open in your browser can control the bot. For a password,
               put "auth: {}" under "plugins" in {file}
  bad-login-file: Cannot read {file} ({reason}). Delete it to get a new password.
  unknown-format: its format is unknown
  no-model: |2-
      Model:   none yet, so only script commands answer. Set one at
               {url}/agentdir?view=setup
               or start with OPENAI_BASE_URL, OPENAI_API_KEY and OPENAI_MODEL set.
  model: '  Model:   {model}'
  how-to-stop: Press Ctrl-C to stop.
  crashed: The bot ended unexpectedly ({reason}).
  hung: The bot stopped responding, and was ended by force.
  disk-fault: 'Cannot write to the disk ({reason}). Until there is room and permission to write, the bot stores nothing and may not answer. It will go on by itself.'
  disk-recovered: The disk takes writes again.
  database-damaged: 'The database {file} cannot be used: {reason}.'
  database-empty: the file is empty
  database-missing: the file is gone
  database-anew: 'WARNING: {file} is empty and has no snapshot, so the bot starts with a new database.'
  snapshot-offer: |-
    The newest sound snapshot is {snapshot}
      To go back to it, start again with --use-snapshot. What the database took in since then is lost.
      To begin with nothing instead, move {file} and {folder} away.
  no-snapshot: There is no sound snapshot. Restore a backup, or move {file} and {folder} away to begin with nothing.
  snapshot-used: Went back to the snapshot {snapshot}
  damaged-kept: The damaged file is kept as {file}
  snapshot-failed: 'No snapshot of the database was made: {reason}'
  restarting: Starting it again.
  stuck: The bot did not stop within {seconds} seconds and was ended by force.

schedules:
  none: Nothing runs in that time.
  backwards: --to is before --from.
  too-many: There are more than {limit} runs. Give a shorter time with --from and --to.
  bad-time: '"{value}" is not a time. Write it like 2026-03-01 or 2026-03-01T09:00+08:00.'
sharing:
  help-install: install an agent or a skill, without running any of it
  help-source: a folder, a zip, a git URL, a skill's file, or a file that import reads
  help-root: "the folder of the bot's agents (default: bot/agents or agents)"
  help-name: the agent's name; for a skill, the agent that gets it
  help-pick: which item, if the source holds several
  help-update: take over a name that is in use, keeping a backup
  help-dry-run: only show what it asks for
  help-export: write an agent as a zip, without secrets or chat data
  help-out: 'the zip to write (default: named after the agent)'
  no-root: There is no bot/agents or agents folder here. Name the folder of the bot's agents with --root.
  old-bindings: If an earlier "{name}" was bound from chat, that binding still applies. agentdir.unbind there ends it.
  exists: '{file} already exists, and is left as it is. Name another file with --out.'
  cannot-write: 'Cannot write {file}: {reason}'
  exported: 'Exported {name} to {file}, with these files:'
  left-out: 'Left out: {paths}'
  variables: 'Whoever installs it must set: {variables}'
doctor:
  help: find out why a bot does not reply
  heading: agentdir {version}, Node {node}, {platform} {arch}. Checking, with a short test call to each model…
  summary: 'Faults: {faults}, warnings: {warnings}. Keys, paths and ids are hidden, so you can paste this into a report.'
  level-ok: '[ OK ]'
  level-note: '[NOTE]'
  level-warning: '[WARN]'
  level-fault: '[FAIL]'
  unfinished: A check could not be finished ({reason}). See the bot's log, and check that its files and its database can be read.
  no-bot: There is no bot's folder here, with a koishi.yml. Name the folder with --dir, or make one with "agentdir start".
  running: The bot is running.
  stopped: The bot is not running. Mend any other fault below, then run "agentdir start". What follows is as a start from this terminal would find it.
  mute: 'The bot is running, but could not be asked: it is still starting, hangs, or cannot write. If that lasts, stop it and start it again.'
  cannot-start: 'It cannot start: {reason}'
  folder: The folder data/ takes writes.
  disk: Nothing can be written to data/ ({code}). Free some disk space, or let this user write there.
  config: koishi.yml cannot be read. "agentdir start" says why, in words that may show your keys.
  config-line: koishi.yml has a mistake at or before line {line}. Check the indentation and the quotes there.
  settings: Every plugin is installed, and accepts its settings.
  bad-setting: The setting {field} has a mistake. The log of a start says what it is, and how to fix it.
  plugin-off: The plugin {name} is off. Switch it on in the console, or put it under plugins in koishi.yml, without a "~".
  plugin-missing: The plugin {name} is not installed. Check its name in koishi.yml, or install it with npm in the bot's folder.
  plugin-setting: The plugin {name} does not accept its setting {field}. Correct that in its form or in koishi.yml, where numbers that are ids need quotes.
  plugin-broken: The plugin {name} does not load. Fill in what its form in the console requires; the bot's log has the cause.
  database: The database is sound.
  database-new: There is no database yet. The first start makes one.
  database-snapshot: The database is damaged ({reason}). Stop the bot, and run "agentdir start --use-snapshot" to go back to its last daily copy.
  database-damaged: The database is damaged ({reason}). Bring a backup back with "agentdir restore", or move the file away to begin with an empty one.
  server: The {name} database was not tried, so approvals, env() values and bindings made in chat are unknown. Start the bot, and run this again.
  no-database: The database did not open, so no agent runs. Check the settings of the database's plugin, and that its server is up.
  no-core: The plugin agentdir does not start, so models, agents and bindings were not checked. Correct its settings; the log of a start names the cause.
  no-host: No host is running, so no model can answer. Switch the plugin agentdir-host on, and correct its settings.
  no-model: No model is set, so only script commands answer. Set one under Setup on the console's Agents page, or with providers and chatModel in the plugin agentdir-host.
  environment: '{advice} Correct it in .env, or where you start the bot.'
  model: The model {model} answered in {ms} ms.
  model-fails: The model {model} could not be called. {advice}
  model-refuses: The model {model} did not answer. {advice} ({detail})
  model-slow: The model {model} did not answer within {seconds} seconds. Check baseURL, the network and the proxy, or let it think less.
  model-lately: The model {model} has had trouble. {advice}
  no-adapter: No adapter is on, so only the console's sandbox can chat. Connect QQ or Discord under Setup on the console's Agents page.
  adapter-untried: The adapter for {platform} is on, but was not tried. Start the bot, and run this again.
  online: The {platform} account {account} is online.
  offline: The {platform} account {account} is offline. Check its adapter's token or secret, its intents, the network and the proxy. The bot's log has the platform's words.
  onebot: The OneBot program at {endpoint} is signed in as {account}.
  onebot-address: The OneBot account {account} has no usable endpoint. In adapter-onebot, write it like ws://127.0.0.1:3001.
  onebot-unreachable: Nothing answers at {endpoint} ({code}). Start the OneBot program, such as NapCat, give it a WebSocket server, and check endpoint in adapter-onebot. In Docker, 127.0.0.1 is the container itself.
  onebot-token: The OneBot program at {endpoint} refuses the token. Copy the token of its WebSocket server into adapter-onebot.
  onebot-other: What answers at {endpoint} is not a OneBot WebSocket server. Give endpoint the port of that server, not that of the program's web page.
  onebot-signed-out: The OneBot program at {endpoint} names no account. Sign in to QQ there.
  onebot-account: The OneBot program at {endpoint} is signed in as {actual}, but selfId is {account}. Correct selfId in adapter-onebot.
  onebot-waiting: No OneBot program has connected as {account}. Check that it runs, that selfId is its account, and that it has the bot's address, port and path.
  onebot-gave-up: The OneBot program answers now, but the account {account} is not connected. Reload adapter-onebot in the console, or start the bot again.
  no-agent: There is no agent. Make one with "agentdir new" in the folder that the setting root names.
  agent: The agent {agent} loads.
  agent-flawed: The agent {agent} loads, with problems at {places}. "agentdir check" on its folder gives each fix.
  agent-stale: The agent {agent} runs as it was before its last edit, because of {places}. "agentdir check" on its folder gives each fix.
  agent-broken: The agent {agent} does not load, because of {places}. "agentdir check" on its folder gives each fix.
  approval: The agent {agent} waits for your approval of "{request}". Give it on its Access tab in the console.
  request-bridge: Call the bridge {name}
  request-command: Run the command {name}
  request-http: Send requests to a host
  request-web: Open public links
  request-mcp: Use the MCP server {name}
  request-program: Run any code on this machine, as the MCP server {name}
  variables: The agent {agent} reads {names} with env(), but has no value. Type one on the console's Agents page, or put it in .env and start again.
  servers: The agent {agent} cannot use the MCP server {names}. The console's Agents page shows why.
  no-image-model: The agent {agent} cannot draw. Set imageModel in agentdir-host, to a model of a provider of the type openai, openai-compatible or google.
  bound: 'Bound on {platform}: {agents}.'
  unbound: No agent is bound on {platform}, so the bot is silent there. Pick one for your group under Channels on the console's Agents page, or add a rule with its channelId to the setting bindings.
  bound-to-nothing: A binding names the agent {agent}, which has no folder. Correct the name under bindings, or bind the channel again.
  bound-elsewhere: 'A binding is for the platform {platform}, for which no adapter is on. Switch it on, or correct the rule: QQ through NapCat is onebot, and official QQ is qq.'
  vacant: "Channels without an agent: {count} ({names}). If the bot should talk there, bind one on the console's Agents page."
  held: "Channels that are paused or muted: {count} ({names}). Resume them on the console's Agents page."
  nothing-heard: No agent has a message on record. Mention the bot where one is bound, and run this again.
  last-replied: 'Last heard {minutes} min ago, in {channel}: {agent} replied.'
  last-unanswered: 'Last heard {minutes} min ago, in {channel}: {agent} did not reply. {explanation} Send agentdir.why there for more.'
backup:
  help: write a bot's folder as one zip, also while the bot runs
  help-out: 'the zip to write, or a folder for it (default: agentdir-backup-<time>.zip, here)'
  no-bot: "{dir} is not a bot's folder: it has no koishi.yml. Name the folder with --dir."
  progress: 'Backing up: {percent}%'
  busy: The database was being written for a whole minute. Try again when the bot is less busy, or stop it first.
  stopped: You stopped it.
  failed: 'No backup was written. {reason}'
  done: |-
    Backed up {dir} to {file} ({megabytes} MB).
    This file holds your keys, the console's password and the members' messages. Do not share it.
  gaps: 'The backup does not cover everything:'
  gap-server: The {name} database is on a server. Back it up and restore it with its own tools.
  gap-outside: "{name} is outside the bot's folder. Copy it yourself."
  gap-absolute: '{name} is included, but koishi.yml names it by its full path. Change that after restoring to another place.'
  gap-link: '{name} is a link. Copy what it leads to yourself.'
  gap-package: The plugin {name} is in node_modules. Install it again after restoring.
  gap-unusual: '{name} is not an ordinary file, or has a name that an archive cannot hold.'
  gap-damaged: '{name} is included, but is damaged. Keep your older backups; "agentdir doctor" says what to do.'
  gap-config: '{name} is included, but could not be read. A database other than data/koishi.db may be missing or damaged.'
rename:
  help: give an agent another name, with all that it has
  help-agent: the agent's name now
  help-name: its new name
  done: '{from} is now {to}, with its bindings, approvals and data. The names that it answers to in chat are set in its own files, and have not changed.'

restore:
  help: fill a bot's folder from a backup
  help-file: the zip that "agentdir backup" wrote
  help-replace: allow a folder that is not empty; what it holds is moved aside
  checking: 'Checking the backup: {percent}%'
  unpacking: 'Unpacking: {percent}%'
  failed: 'Nothing was restored. {reason}'
  running: A bot is running in {dir}. Stop it first, or name another folder with --dir.
  occupied: '{dir} is not empty. Name a new folder with --dir, or add --replace to move what it holds aside.'
  not-a-backup: '{file} was not written by "agentdir backup". For the zip of one agent, use "agentdir install".'
  newer: '{file} was written by a newer agentdir. Update agentdir to restore it.'
  damaged: '{file} is damaged, or is not a zip ({reason}). Copy it again, or use another backup.'
  incomplete: '{file} has {found} files and folders, but was written with {listed}. Use a backup that was not changed.'
  foreign-entry: '{file} holds "{name}", which no backup would. Do not trust this file.'
  done: Restored the backup of {time} to {dir}.
  aside: What was there before is now in {aside}. Delete that when you no longer need it.
  misnamed: '{name} was not restored, because this system cannot hold that name. Take it from the zip under another name.'
  next: 'If the bot still runs somewhere else, stop it there. Then: agentdir start --dir "{dir}"'
import:
  cannot-read: 'Cannot read {file}: {reason}'
  cannot-write: 'Cannot write {dir}: {reason}'
  exists: '{dir} already exists, and is left as it is. Name a new folder with --out, such as --out "{free}".'
  done: Imported {file} into {dir}.
  dropped: 'Left out or changed:'
  next: |-
    Next, read its instructions.md and try it: agentdir chat "{dir}"
    To use it in a bot, put the folder among the bot's agents and bind "{name}" to a channel.
