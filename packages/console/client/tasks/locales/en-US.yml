tab: Tasks
filter: Agent
run: Run now
pause: Pause
resume: Resume
paused: Paused
started: Started. The outcome appears under "Recent runs".
confirmations:
  title: Waiting for a yes
  hint: You answer in place of whoever was asked. The chat is told, and the ledger names you.
  wants: wants to call
  left: '{n} s left'
  approve: Approve
  decline: Decline
turns:
  title: Running now
  none: No agent is at work.
  elapsed: at work for {n} s
  stop: Stop
  stopping: Stopping…
origins:
  message: message
  event: event
  schedule: schedule
  trigger: trigger
  feed: feed
  webhook: webhook
  reminder: reminder
  command: command
  service: plugin
obstacles:
  offline: Bot offline
  paused: Channel paused
  muted: Channel muted
  unserved: Agent not there
schedules:
  title: Schedules
  none: No schedules. A "schedules" block in agent.acl adds one.
  next: 'Next: {time}'
  never: Never due
  paused: Paused in every channel
  script: runs the script {name}
  prompt: Prompt
  nowhere: It runs nowhere yet. Bind the agent to a channel by its id, or talk to it in a group.
  all: Show all {n} channels
reminders:
  title: Reminders
  hint: Members set these in chat. "Run now" sends one an extra time, and it still comes when it is due.
  none: No reminders. Members can ask for one once they are switched on in the agent's Settings.
  task: Calls the model
  cancel: Cancel
  sure: Cancel this reminder for good?
  'yes': Cancel it
  'no': Keep it
repeats:
  once: once
  daily: daily
  weekdays: Monday to Friday
  weekly: weekly
  monthly: monthly
runs:
  title: Recent runs
  hint: Of schedules, events and reminders. Times are in your own zone.
  none: No schedule, event or reminder has run yet.
  manual: started by hand
outcomes:
  running: Running
  done: Done
  undelivered: Not delivered
  failed: Failed
  interrupted: Interrupted
  missed: Missed
stops:
  budget: The budget was used up.
  tool-budget: The agent made as many tool calls as a turn allows.
  repeated-failure: The same call failed again and again.
  repeated-send: The agent kept sending the same message.
  declined: A confirmation was declined.
