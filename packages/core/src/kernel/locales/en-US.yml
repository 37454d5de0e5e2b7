_config:
  root: The folder that holds the agents, one folder each. Relative to the app, or absolute.
  bindings:
    $description: Which agent serves which channels. The most specific rule wins, and a field left empty matches everything.
    agent: The name of the agent's folder. It can be picked while the plugin is running.
    platform: Platforms, such as `onebot`, `qq`, `discord` or `sandbox`.
    channelId: Group numbers or channel ids.
    guildId: Server ids.
    selfId: The bot's own account ids.
    model: The agent's model in these channels, in place of its folder's.
    note: Added to the agent's instructions in these channels.
    direct:
      $description: The kind of chat.
      $inner:
        - Any
        - Direct chats only
        - Groups only
  operators: Who may use all `agentdir` commands, besides users with authority 4. Write `platform:id`, such as `onebot:123456`; the command `agentdir` tells users theirs.
  trusted: Agents that get all that they ask for (HTTP hosts, environment variables, commands, bridges, MCP servers) without approval. List only your own.
  webPrivateHosts: Hosts on your own network whose links agents with `web {}` may open, such as `192.168.1.5:8080`. Any member can then have them read.
  permissions:
    $description: Who may use which tools. These rules override those in the agents' folders.
    agent: The agent. Leave it empty for all.
    tool: A tool or script; `*` stands for any text.
    who: '`everyone`, `admin`, `nobody`, `schedule`, `authority:3`, or user ids.'
    confirm:
      $description: Whether each call needs a yes in the chat.
      $inner:
        - 'No'
        - From an admin, or one of those listed
        - From whoever asked
  budget:
    $description: Tokens and money a day. An agent's folder can lower these caps, but not raise them.
    agent: For each agent.
    channel: For each agent in each channel.
    member: For each member, with each agent.
    money:
      $description: Money a day, under a currency's code such as `CNY` or `USD`. It counts the models whose price the host has in that currency.
      agent: For each agent.
      channel: For each agent in each channel.
      member: For each member, with each agent.
  rateLimit:
    $description: What one member may ask for in one channel in a minute.
    messages: Messages to the agent.
    commands: Script commands.
  sendLimit:
    $description: Caps on the chat messages that the bot sends. Platforms ban accounts that flood.
    reply: The most messages in one reply.
    minute: The most messages from one account in a minute. If not set, 60 on QQ and Discord, and no cap elsewhere.
  confirmTimeout: Seconds after which an unanswered confirmation counts as a no.
  ledger:
    $description: The record of decisions and turns. It holds members' messages.
    keepDays: Days to keep it.
    maxMegabytes: Its size at most, in MiB.
  documents:
    $description: What agents and people work on together, kept in the database.
    keepDays: After so many days without use, a chat is told that its documents will be deleted in 14 days. 0 keeps them for ever.
    maxMegabytes: The size of all documents and their undo steps at most, in MiB.
  scheduleConcurrency: How many scheduled runs may be under way at once.
  poll: Look for edits on a timer. Turn this on if saved changes are not noticed, as happens with folders mounted into Docker.

_agentChoice:
  other: Another name
_settings:
  line: '{path}: {what}'
  line-with-guess: '{path}: {what} Did you mean "{meant}"?'
  unknown: There is no such setting, so it has no effect.
  emptied: This entry is empty. The form drops a value that is not written as its description asks.
  closed: Nobody may use "{tool}" until this rule is corrected.
  unbound: This binding serves no channel until it is corrected.
  no-platform: '"{user}" makes nobody an operator. Write the platform first, as in "onebot:123456". The command agentdir shows yours.'
  no-user: This entry is empty. Write a platform and an id, as in "onebot:123456", or remove it.
  not-a-name: Expected one agent's name, in quotes, but got {found}.
  no-agent: There is no agent "{agent}", so this rule guards nothing.

_oneOrMore:
  $inner:
    - One
    - Several

commands:
  agentdir:
    description: Manage the agents
    messages:
      overview: |-
        For a group's admins: agentdir.status, .why, .usage, .stop, .mute, .pause, .resume, .schedule
        For operators: agentdir.list, .bind, .unbind, .reload, .approve, .revoke
        Operators have authority 4, or are listed in the plugin's settings. You are {user}.
  agentdir.about:
    description: Show the main commands and your id
  agentdir.list:
    description: List the agents
  agentdir.reload:
    description: Load an agent's files again, or those of all agents
  agentdir.status:
    description: Show this channel's agent and its problems
    messages:
      contents: 'Skills: {skills}. Builtins: {builtins}. Scripts: {scripts}.'
      commands: 'Commands: {commands}'
      model: 'Model: {model}'
  agentdir.bind:
    description: Let an agent serve this channel
  agentdir.unbind:
    description: Take the agent out of this channel
    messages:
      again: Run agentdir.unbind again to have no agent here.
  agentdir.approve:
    description: Approve what an agent asks for
    options:
      list: Only show what is waiting
    messages:
      nothing: '{name} has nothing that waits for approval.'
      done: '{name} may now:'
  agentdir.revoke:
    description: Withdraw all of an agent's approvals
    messages:
      done: '{name} no longer has any approval.'
      trusted: '{name} is listed under trusted in the configuration. Take it off that list to withdraw its approvals.'
  agentdir.stop:
    description: End the running turn in this channel
    messages:
      done: Stopped.
      idle: Nothing is running here.
  agentdir.mute:
    description: Keep the agent from replying here for a while
    messages:
      bad-duration: 'Give a duration of up to a year, as in: agentdir.mute 10m'
  agentdir.pause:
    description: Switch the agent off in this channel
  agentdir.resume:
    description: End a pause or a mute in this channel
  agentdir.usage:
    description: Show today's spend
    messages:
      heading: 'Tokens that {agent} has spent today ({zone}):'
      agent: 'Everywhere: {used} of {cap}'
      channel: 'Here: {used} of {cap}'
      member: 'For you: {used} of {cap}'
      money: '- {used}'
      capped-money: '- {used} of {cap}'
      estimated: ≈ marks an estimate, where a provider did not report a call's tokens.
      partial: Some calls had no price, so the true cost is higher.
  agentdir.why:
    description: Explain the last decision and turn in this channel
    messages:
      nothing: Nothing is recorded for this channel.
      spoke: '{time}: took up the message from {name}, because {reason}.'
      settling: Waiting for {name} to stop writing.
      waited: '{time}: did not answer {name}, because {reason}.'
      judged: 'The judge, on the message from {name} at {time}: {why}'
      turn: '{time}: the last turn, for {name}, {outcome}. {delivery} {tokens} tokens.'
      cost: 'Cost: {cost}'
      cut: 'The reply was too long. Messages not sent: {0}.'
      by-trigger: 'It was started by the trigger "{0}".'
      trigger-answered: 'The trigger "{name}" took it.'
      trigger-cooldown: 'It had the words of the trigger "{name}", which was in its cooldown.'
      trigger-loop: 'It had the words of the trigger "{name}", but that member has been answered too often without a break.'
      origin-event: an event
      origin-reminder: a reminder
      origin-schedule: a schedule
      origin-service: a plugin
      origin-trigger: a trigger
      origin-feed: a feed
      origin-webhook: a webhook

agentdir:
  locale: en-US
  gave-up: I could not finish that. Please ask again, perhaps in smaller steps.
  cut-off: I was restarted before I could answer. Please ask again.
  rebound: My settings here were changed before I could answer. Please ask again.
  waited-too-long: '{name}, I was busy with others and did not get to you. Please ask again.'
  stopped-with-others: The operator stopped me, so the last messages go unanswered. Please ask again if need be.
  taking-a-break: That was a long exchange. I am taking a minute's break from it.
  no-agents: There are no agents yet. Put a folder with an instructions.md into the agents' folder.
  unknown-agent: 'There is no agent "{name}". There are: {names}'
  more-problems: … and {count} more; agentdir check lists them all.
  binding:
    none: No agent serves this channel.
    chat: '{agent} serves this channel, as chosen for it.'
    parent: '{agent} serves this thread, as set for its channel.'
    configuration: '{agent} serves this channel, as set in the configuration.'
    overrides: 'Set for this channel: {settings}'
  health:
    good: '{name}: running'
    flawed: '{name}: running, with {count} problem(s)'
    stale: '{name}: the files have an error, so the last good version is running, until a restart'
    broken: '{name}: not running, because the files have an error'
  which-agent: 'Name an agent. There are: {names}'
  pending: 'After "agentdir.approve {name}" by an operator, it may also:'
  request:
    join-request: '- approve and decline requests to join with no admin present, up to {perHour} an hour in each group'
    hand-off: '- call a person up to {perHour} times an hour, by mentioning a group’s admins or writing to the operators (first choice: {to})'
    bridge: '- call the bridge {name}'
    moderation: '- mute and kick members, recall their messages and answer requests to join, on the word of: {who}'
    self-moderation: '- act with no admin present on whoever sets off its triggers and events ({actions}): {perHour} times an hour in a group, and mutes of {longestMuteMinutes} minutes, at most'
    command: '- run the command {name}'
    http: '- send requests to {name}'
    feed: '- follow the feed {name} at {url}, and post its new items'
    web: '- open public links that members or tools give it'
    draw: '- draw pictures at your cost: {per_member} a day for each member, and {without_member} a day in each chat with no member asking'
    mcp: '- use the MCP server {name} at {target}'
    webhook: '- post what is sent to {path} on this bot, {perMinute} times a minute at most'
    program: '- run any code on this machine, as the MCP server {name}: {target}'
    variables: ', with the environment variables {variables}'
  hold:
    none: The agent may speak here.
    paused: The agent is paused here until agentdir.resume.
    muted: The agent is muted here until {until}.
  confirm:
    call: '{agent} wants to call {tool}.'
    call-does: '{agent} wants to call {tool}: {does}'
    input: '{label}: {shown}'
    described: '{description} ({name})'
    'on': 'true'
    'off': 'false'
    nothing: (empty)
    does:
      evalJsCode: Runs code that the model wrote.
      runScript: Runs one of its scripts.
      loadSkill: Reads one of its skills.
      searchKnowledge: Searches its knowledge.
      searchChat: Searches what was said here.
      preparePublish: Offers a document for publishing.
      reminder: Sets, changes, lists or cancels reminders.
      memory: Changes its notes.
      postUpdate: Posts its progress here.
      openLink: Opens a link.
      drawPicture: Draws a picture and posts it here.
      read: Reads a file.
      grep: Searches its files.
      glob: Finds files by name.
      ls: Lists its files.
      search: Searches its files.
      write: Writes, replaces or removes a file.
      edit: Changes text in a file.
      state: Reads or changes stored data.
      document: Reads or changes a shared document.
      http: Sends a request to a web address.
      command: Runs a command of the bot.
      moderateGroup: Acts on a member of this group.
      group.mute: Mutes this member.
      group.unmute: Lets this member speak again.
      group.kick: Removes this member from the group.
      group.recall: Takes back this member's message.
      group.requests: Lists who waits to join.
      group.approve: Lets this person into the group.
      group.decline: Declines this person's request to join.
      answerJoinRequest: Answers this person's request to join.
      callPerson: Calls the admins or operators.
      group.members: Lists the members.
    inputs:
      duration: duration
      message: message
      action: action
      args: arguments
      body: body
      code: code
      content: content
      file_path: file
      old_string: old text
      new_string: new text
      op: action
      headers: headers
      inputs: inputs
      key: key
      member: member
      method: method
      name: name
      options: options
      path: file
      pattern: pattern
      post_pictures: post pictures
      prompt: description
      query: query
      repeat: repeat
      text: text
      url: address
      value: value
      when: when
    ask-admin: |-
      An admin may answer "yes {code}" or "no {code}" within {seconds} s.
    ask-listed: |-
      Someone with permission for it may answer "yes {code}" or "no {code}" within {seconds} s.
    ask-one: |-
      {name}, answer "yes {code}" or "no {code}" within {seconds} s.
    which: Add the number of a question that is still open.
    not-yours: You cannot settle this one.
    operator-approved: The operator has approved {tool} ({code}).
    operator-declined: The operator has declined {tool} ({code}).
  over-budget:
    agent: I have used up my tokens for today. Commands still work.
    channel: This channel has used up its tokens for today. Commands still work.
    member: '{name}, you have used up your tokens for today. Commands still work.'
  reasons:
    direct: it was a direct message
    mention: it mentioned the bot
    quote: it quoted the bot
    name: it had the agent's name
    follow-up: they had just been answered
    burst: it came while the agent was waiting for that member to stop writing
    keyword: it had a keyword
    ambient: the agent felt like joining in
    muted: the agent is muted here
    paused: the agent is paused here
    trigger: a trigger dealt with it
    not-addressed: it was not addressed to the agent
    not-willing: it was not addressed to the agent, which did not feel like joining in
    between-others: two members were talking to each other
    judge: the judge found it worth joining in
    judge-declined: the judge found it not worth joining in
    judge-failed: the judge gave no verdict
    judge-resting: the judge was busy, or has been asked often enough in this minute
    unjudged: the judge was not asked at the time
    from-bot: it came from a bot and was not addressed to the agent
    bot-limit: bots have been answered often enough in a row
    loop: the exchange has gone on without a break, as between two bots
    rate-limit: they have asked too often in this minute
    busy: it was not addressed to the agent, which was busy
    quiet-hours: these are the agent's quiet hours
    cooldown: the agent has only just spoken
    hourly-cap: the agent has spoken up often enough in this hour
    budget: a daily cap on tokens or money is reached
  moderated:
    request: The model service's content filter refused the message, so it was not answered.
    instructions: The model service's content filter refuses the agent's instructions or a tool's description. The bot's log names the line to change.
    message: The model service's content filter refused a message, a name or a quote. It is left out from now on.
    image: The model service's content filter refused an image. It is left out from now on.
    answer: The model service's content filter refused something that the model wrote earlier. It is left out from now on.
    tool: The model service's content filter refused a part of a tool's result. It is left out from now on.
    context: The model service's content filter refused a part of a note, an event or the summary. It is left out from now on.
  outcomes:
    done: was completed
    failed: failed
    aborted: was aborted
    stopped: was stopped by an admin
    paused: was ended by a pause
    muted: was ended by a mute
    declined: was not taken up
    budget: was ended by a daily cap
    tool-budget: was ended for too many tool calls
    repeated-failure: was ended for repeating a failing call
    recalled: was stopped because its message was recalled
    repeated-send: was ended for repeating a message
    cut-off: was cut off by a restart
    rebound: did not begin, as the channel's binding changed
    waited-too-long: did not begin, as the agent was busy with others for too long
    chose-silence: ended as the model chose silence
  deliveries:
    delivered: The reply was delivered.
    failed: The reply was not delivered.
    silent: There was no reply.
    unconfirmed: The reply went to the host.
  call-outcomes:
    ok: '{ms} ms'
    failed: failed
    refused: refused
    unfinished: unfinished
  approvals:
    approved: ', approved by {name}'
    declined: ', declined by {name}'
    expired: ', not confirmed in time'
    stopped: ', not confirmed before the turn ended'
    undelivered: ', as a confirmation could not be asked for'
  limits:
    maybe-not-joined: If this channel was in use while agentdir was off, this applies only after a restart.
    former-will: The host keeps asking agentdir when to speak here until a restart, so only mentions and direct messages are answered.
    no-tools: The model takes no tools, so the agent only chats. It cannot run scripts, open skills or files, search, save notes, set reminders or use MCP. Script commands still work. Choose a model with tools.
    no-interrupt: The host cannot abort a model call. After agentdir.stop, the call under way is still paid for, but its answer is not sent. The host may log a stopped turn as a failure.
    no-host: No host is running, so only script commands work. Enable agentdir-host or YesImBot.
    not-joined: The host set this channel up without an agent, and cannot add one now. This applies after a restart, or after yesimbot.session.archive.
    former-persona: The host keeps the former agent's instructions in its prompt until a restart. Meanwhile the model is told that they are replaced.
    host-persona: The host adds its own persona to the agent's. Put the neutral PERSONA.md of koishi-plugin-agentdir in data/yesimbot.
    frozen-prompt: The host reads prompt and tools only once. Until a restart, edits reach the model as an extra note, which costs tokens.
    shared-history: The host keeps one history for a channel. A former agent's replies are hidden, but not what the host has already summarised of them.
    fixed-model: The host cannot give an agent its own model, so the host's model is used.
    unknown-model: The host does not know the agent's model, so the host's own is used. Check model in agent.acl.
    no-screening: The host cannot ask a model about a join request, so all are left to people. Give the event a script, or use agentdir-host.
    no-judge: The host cannot ask a judge, so the agent joins no talk by itself. Use ambient in the place of will.judge, or agentdir-host.
    no-embedding: The host offers no embedding model, so documents are searched by words alone.
    no-image-model: The host has no image model that it can use, so the agent cannot draw. Set imageModel in agentdir-host, to a model of a provider of the type openai, openai-compatible or google.
    unknown-judge: The host does not know the judge's model, so the agent joins no talk by itself. Check will.judge in agent.acl.
    no-images: The host takes no images, so the model cannot see those that tools return.
    no-prices: The host reports no prices, so the caps in money count nothing. Only those in tokens hold. Lower these, or use agentdir-host.
    no-model-care: The host does not report a model's health, or recover from a content filter. Watch its log.
    own-pace: The host sends bubbles at its own pace, and all of them even if the member has gone on. A sticker comes before the words.
    basic-reading: The host may not read forwards, cards or voice, cannot search members' files or open their PDF and Office files, shows times in a zone of its own, and keeps recalled messages in its files.
    uncapped-model: The caps in money do not count every model that may work for this agent. In the host's setting models, give its model, the fallbacks and the vision model a price. Each currency needs caps of its own.
    other-will: Another reply policy decides in this channel, so the agent's will block has no effect. If no other plugin has one, a restart mends this.
  reply-cut: '(This reply is too long. The rest was not sent.)'
  sends-dropped: '(I had too much to send, so some messages for this chat were dropped.)'
  post-cut: '… (cut short; {0} characters in all)'
  command:
    of-agent: 'Commands of {agent}:'
    refused: '{command} was not permitted.'
    too-fast: Too many commands. Wait a minute.
    usage: 'Usage: {usage}'
    failed: '{command} failed. The bot’s operator can find the reason in the log.'
    failed-because: '{command} failed: {reason}'
  schedule:
    outcomes:
      running: running
      done: done
      undelivered: undelivered
      failed: failed
      interrupted: interrupted
      missed: missed
  bad-setting: '⚠ Setting {problem}'
  bad-settings: ⚠ The bot's settings have a problem. Its operator can see it with this command.
  log:
    bad-setting: 'setting {problem}'
    trigger-loop: '{agent}: the trigger {name} does not answer {member}, who has been answered without a break, as a bot would be.'
    schedule: '{agent}: the schedule {name} in {channel}: {outcome}. {detail}'
    run: '{agent}: a run {name} in {channel}: {outcome}. {detail}'
    pending: '{agent} asks for {names}. That stays off until an operator runs "agentdir.approve {agent}".'
    over-money: '{agent} has reached its daily {scope} cap in {channel}: {used} of {cap}.'
    over-budget: '{agent} has reached its daily {scope} cap in {channel}: {used} of {cap} tokens.'
    repeated-failure: '{agent} kept repeating a failing call in {channel}, so the turn was stopped.'
    no-name: 'Cannot look up the name of {id}: {reason}'
    no-roles: 'Could not learn the admin roles of the server {guild}: {reason}'
    loaded: Loaded {agent}.
    reloaded: Reloaded {agent}.
    removed: The folder of {agent} is gone.
    not-loaded: '{agent} is not running, because its files have an error.'
    kept-previous: '{agent} has an error, so its last good version keeps running, until a restart.'
    diagnostic: '{agent}/{line}'
    limit: '{subject}: host limit {limit}: {text}'
    tool-budget: '{agent} kept calling tools past its tool_budget in {channel}, so the turn was stopped.'
    written-call: 'The model of {agent} wrote a tool call as text in {channel}. It was neither run nor sent. If this happens often, use another model.'
    judge-failed: 'The judge of {agent}, {model}, gave no verdict, so the agent stayed quiet: {reason}'
    link-refused: '{agent} was refused a link: {reason}. To allow a host on your own network, list it under webPrivateHosts.'
    too-many-tools: '{agent} has more direct tools than providers accept. These are not offered directly, but code can still call them: {tools}'
    script-failed: '{agent}/{file} failed: {reason}'
    command-picture: 'A picture from the command {command} was not posted for {agent}: {reason}'
    reply-cut: '{agent} wrote more than {limit} messages in one reply in {channel}, so {cut} were not sent. The setting is sendLimit.reply.'
    send-rate: '{account} may send {limit} messages a minute, and this one waited too long. The setting is sendLimit.minute.'
    not-sent: 'Could not send to {channel}: {reason}'
    no-parent: 'Could not learn whether {channel} is a thread: {reason}'
    no-such-agent: A binding names the agent "{agent}", but {root} has no such folder.

_errors:
  no-agent: There is no agent "{agent}".
  not-loaded: The agent "{agent}" does not load. Mend its files first.
  bad-agent-name: '"{agent}" cannot name an agent. Use up to 40 letters, digits and underscores, with hyphens between words.'
  name-taken: There is an agent "{agent}" already. Choose another name.
  name-configured: The configuration already names "{agent}", under bindings, permissions, trusted or only, and that would apply to this agent. Remove it there, or choose another name.
  config-fixed: '{file} names "{agent}" and cannot be changed from here, because it is read-only, is code, or takes the name from a variable. Take the name out of it, rename the agent, then put the new name in.'
  cannot-rename: 'The folder of "{agent}" cannot be moved, so nothing was changed: {reason}'
  bad-identities: '{file} cannot be read ({reason}). It says whose data is whose, so put it back from a backup.'
  state-changed: A script has changed or deleted this value meanwhile. Look at it again.
  state-full: That is too large. A value may have {max} bytes as JSON, and must fit in what is left of the state's quota.

  no-channel: That is no channel. It needs a platform, a channelId, a selfId and direct.
  not-served: No agent serves this channel. Bind one first.
  bad-overrides: 'A channel can set only these: {keys}.'
  bad-query: The search's {field} is not valid.

  bad-id: That is not the id of a request.
  trusted: '"{agent}" is listed under "trusted", which approves all that it asks for. Take it off that list first.'
  not-asked: '"{agent}" does not read a variable "{name}".'
  bad-value: A value is one line of 1 to {max} characters, without control characters.
  no-earlier: No earlier value of "{name}" is stored.

  bad-argument: '"{name}" must be of the type {type}.'
  bad-page: '"offset" and "limit" are whole numbers, and "limit" is from 1 to {max}.'
  no-turn: That turn is already over.
  no-confirmation: That question has already been answered, or has expired.
  offline: The bot account of that channel is offline.
  paused: The agent is paused in that channel. Resume it first.
  muted: The agent is muted in that channel. Resume it first.

_ledger:
  bad-value: '"{name}" cannot be {value}.'
  no-record: The ledger has no such turn. It may be older than what is kept, or have been a wait that is over.
  no-agent: The agent "{agent}" is gone or does not load, so a test of it cannot be tried.
  quiet: 'Stayed quiet: {reason}.'
  answered: 'Answered: {reason}.'
  ended: The turn {outcome}.
  undelivered: The reply was not delivered.
  refused: The call of "{tool}" was refused.
  running: Still running.
  waiting: Waiting for the agent to be free, or for the member to finish writing.
  joined: Joined a turn that an earlier message started.
  joined-and-lost: 'Joined an earlier turn, and may have gone unanswered. {ending}'
  judged: The judge let the agent speak.
  background: Spent outside a turn, such as on a summary, on indexing, or on a request that a restart cut off.
  test-name: as on {time}
  test-task: A schedule, an event or a reminder, or a trigger, a feed or a webhook, started this turn, and a test cannot stage that from the ledger. To test a schedule, write a step with "wait" and "fires".
  test-unfinished: This turn did not run to its end, so there is nothing for a test to repeat.
  test-no-message: The ledger does not have the message that started this turn.
  test-no-script: A test can run a script or code alone, but not "{tool}".
  test-cut-message: The message was shortened or had a secret removed, so a test cannot repeat it.
  test-cut-input: The input of "{tool}" was shortened or had a secret removed, so a test cannot repeat it.
  test-bad-name: Name the test with up to 80 letters, digits, spaces, dots, "-" or "_", starting with a letter or a digit.
  test-not-quiet: A test would answer this message. The silence came from the moment or from this channel, as with a cooldown, a pause or a budget, or the agent has changed since.
  test-call-failed: 'The turn goes differently as a test, which starts with empty state and has no network, MCP servers or other plugins. There "{tool}" fails: {reason}'
  test-call-refused: The turn goes differently as a test, where "{tool}" cannot be used. A test has no network, MCP servers or other plugins.
  test-call-ok: The turn goes differently as a test, where "{tool}" succeeds. Here it did not.
  test-fails: 'The turn goes differently as a test, which starts with empty state and has no network, MCP servers or other plugins. {reason}'
