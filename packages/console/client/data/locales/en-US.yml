tab: Notes and state
search: Search by text, key or member
no-match: Nothing matches.
member: 'Member: {member}'
channel: The whole channel
correct: Correct
save: Save
delete: Delete
keep: Keep
sure: Delete it? This cannot be undone.
notes:
  title: Notes
  hint: What the agent has noted about members and channels, also in direct chats. A change applies from the next message.
  none: The agent has noted nothing.
  correct: Correct the note
  important: Always recalled
state:
  title: Scripts' state
  hint: What its scripts have stored, such as scores and check-ins.
  none: Its scripts have stored nothing.
  agent: All channels
  elsewhere: Try, or a chat that the bot no longer lists
  correct: Correct {key}
  rule: Write it as JSON, and keep the form that the script expects.
  not-json: That is not JSON. Write a number as 12, and a text in double quotes, as "tea".
rename:
  button: Rename
  title: Rename {agent}
  label: New name
  text: It keeps its channels, approvals, notes, history and all else. A reply that is under way is stopped. The names that it answers to in chat are in its own files, and do not change.
backup:
  title: Backup
  hint: One zip with the agents, their data and the configuration. It holds your keys and chats, so keep it private. "agentdir restore" puts it back.
  elsewhere: This bot was not started by "agentdir start". To back it up, run "agentdir backup --dir ." in the folder that has its koishi.yml. The bot can keep running.
  download: Download a backup
  running: Sending…
  failed: 'The latest backup did not finish: {reason}'
