tab: Settings
save: Save
discard: Discard changes
own: Different here
remove: Remove it
not-set: not set
switched-on: 'on'
switched-off: 'off'
left: Your changes to the settings of {agent} are not saved. They wait in its Settings tab.
above-ceiling: The bot's own limit of {ceiling} is lower, and still holds. Raise it in the settings of the plugin agentdir.
unknown-model: The bot has no such model, so this has no effect. Pick one from the list, or write provider:model.
scope:
  label: Settings for
  all: All its channels
  has-own: '{label} (has its own)'
  agent: Pick a channel to make the agent behave differently there.
  channel: Tick what is to differ here. The rest follows the agent's settings.
  gone: The agent does not answer in that channel any more.
status:
  unsaved: 1 change is not saved yet. | {count} changes are not saved yet.
  saved: Saved.
  refused: Nothing was saved. See what is marked in red.
  not-running: These settings are not in use, since the agent's files have an error.
  pending: 1 thing works only once you approve it. | {count} things work only once you approve them.
broken:
  title: The settings file has a mistake
  hint: The form cannot change it safely. Follow the link, and correct the line or bring back an earlier version.
conflict:
  text: 'This was changed elsewhere meanwhile. It is now: {value}.'
  mine: Keep mine
  theirs: Use that
sections:
  general:
    title: General
    hint: An empty box means the usual choice. The persona itself is in instructions.md, under Files.
  here:
    title: In this channel
    hint: These stay with the bot, and are not exported with the agent.
  addressed:
    title: When it is spoken to
    hint: It answers direct messages, mentions and replies to it.
  unaddressed:
    title: When it speaks by itself
    hint: With none of the first three, it never does. Each time costs tokens.
  replies:
    title: Replies
    hint: How its answers look in the chat.
  memory:
    title: Memory and history
    hint: Each adds a little to the cost of every answer.
  reminders:
    title: Reminders
    hint: Members ask for them in their own words.
  moderation:
    title: Moderation
    hint: For QQ groups and Discord, where the bot is an admin. After saving, approve it under Access.
  tokens:
    title: Tokens a day
    hint: At a limit it stops answering until midnight. Empty means the bot's own limit.
  money:
    title: Money a day
    hint: These count only models that you have given a price in that currency.
fields:
  agent:
    description:
      label: Description
      hint: Shown on its card.
    model:
      label: Model
      hint: Written as provider:model. Empty means the bot's usual one.
    timezone:
      label: Time zone
      hint: For reminders, quiet hours and the day of its limits. China is Asia/Shanghai.
  note:
    label: Extra instructions
    hint: Added to its persona here, such as the rules of this group.
  will:
    names:
      label: Names
      hint: One on each line. A message with one of them counts as a mention.
    follow_up:
      label: Keep listening for
      hint: For this long after an answer, that member need not call it again. Such as 2m.
    settle:
      label: Wait for more messages
      hint: It answers once the member has paused this long. Such as 3s.
    keywords:
      label: Keywords
      hint: One on each line. It joins in when it sees one.
    ambient:
      label: Chattiness
      hint: From 0 (never joins other talk) to 1 (often). Try 0.2.
    judge:
      label: Let a model decide
      hint: A cheap model that decides when to join in, in the place of chattiness.
    cooldown:
      label: Pause after speaking
      hint: It does not join in again for this long. Such as 5m.
    max_per_hour:
      label: Most times an hour
      hint: In each channel. Answers to those who call it do not count.
    quiet_hours:
      label: Quiet hours
      hint: It only answers when called. Such as 23:00-07:00.
  replies:
    bubbles:
      label: Short messages
      hint: Sends several short ones at a typing pace, as a person would.
    reactions:
      label: Emoji reactions
      hint: It may react to a message with an emoji.
    long:
      label: Long answers
      hint: Forwarded bundles work in QQ through NapCat and the like.
  memory:
    label: Remember members
    hint: It keeps short notes about members and the channel.
    share:
      label: Notes about a member
      hint: If shared, what it learns in one group may come up in another.
  history:
    label: Search past chat
    hint: It can look up what was said earlier in the same channel.
  reminders:
    label: Take reminders
    hint: As in "remind me at nine to call home".
    per_member:
      label: Most for one member
      hint: How many may be waiting at once.
    per_channel:
      label: Most in one channel
      hint: Of all its members together.
  moderation:
    label: Mute, kick and recall
    hint: It does so when one of the group's admins asks.
    unattended:
      label: Also with no admin present
      hint: For the agent's own triggers and events, such as a script against spam.
      actions:
        label: What it may do alone
        hint: Allow only what its scripts need.
      per_hour:
        label: Most actions an hour
        hint: In each group. Such as 5.
      longest_mute:
        label: Longest mute
        hint: Such as 1h. Empty means ten minutes.
  budget:
    agent:
      label: In all
    channel:
      label: For each channel
    member:
      label: For each member
    money:
      agent:
        label: In all ({currency})
      channel:
        label: For each channel ({currency})
      member:
        label: For each member ({currency})
options:
  split: As several messages
  forward: As a forwarded bundle
  image: As a picture
  channel: Stay in each channel
  agent: Are shared between groups
  recall: Recall
  mute: Mute
  unmute: Unmute
  kick: Kick
problems:
  not-integer: Enter a whole number from {min} to {max}.
  not-amount: Enter a number, such as 5 or 0.25.
  not-duration: Enter a length of time, such as 30s, 5m or 1h.
  timezone: This is not a time zone. Pick one from the list.
  missing: This is needed.
  too-long: This may have {limit} characters at most.
  env-not-allowed: The file takes this from a variable, with env(), which does not work for this setting. Enter the value itself.
  bad-quiet-hours: Enter two different times of day, such as 23:00-07:00.
  bad-ambient: Enter a number from 0 to 1, such as 0.3.
  long-settle: It can wait 30 seconds at most.
  joined-names: '"{name}" would count as one. Put each on a line of its own.'
  mute-length: Enter a time from one minute to 28 days.
  suggestion: '{text} Did you mean {suggestion}?'
