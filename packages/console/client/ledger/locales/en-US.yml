tab: Ledger
filter:
  agent: Agent
  channel: Channel
  outcome: Outcome
  any-agent: All agents
  any-channel: All channels (or type an id)
  any-outcome: All outcomes
outcome:
  replied: Replied
  quiet: Stayed quiet
  silent: No reply
  failed: Failed
  stopped: Stopped
  refused: Refused
  background: Background
  running: Running
  waiting: Waiting
origin:
  message: Message
  event: Event
  schedule: Schedule
  trigger: Trigger
  feed: Feed
  webhook: Webhook
  reminder: Reminder
  command: Command
  service: Plugin or console
  background: Background work
  notice: Notice
list:
  label: Turns and decisions
  empty: Nothing yet. Each message in a bound channel will appear here, answered or not.
  no-match: Nothing matches these filters.
  new: Show {count} new
  older: Load older
  tokens: '{count} tokens'
turn:
  title: What happened
  retry: Look again
  calls: Calls
  image: An image of this turn
  image-not-kept: An image of {size} KB, too large to keep
call:
  input: Input
  output: Output
  failed: failed
  refused: refused
  unfinished: unfinished
problem:
  permission: Whoever asked has no permission for it.
  not-granted: The agent has no approval for it. See its Access tab.
  not-allowed: This code may not use that tool. See allowed_tools in agent.acl.
  not-confirmed: It needed a confirmation, and got none.
  no-person: It cannot be done unless a person with the right asks for it.
  address: That address may not be opened.
  limit: A limit on such calls was reached.
  ended: The work was already over.
  unavailable: It is not available here.
  unknown-tool: There is no such tool.
  malformed: The model wrote this call in a form that cannot be read.
  bad-input: Its inputs were wrong.
  other: It was not allowed.
approval:
  approved: Approved by {name}
  declined: Declined by {name}
  expired: Not confirmed in time
  stopped: Not confirmed before the turn ended
  undelivered: A confirmation could not be asked for
delivery:
  delivered: Delivered
  failed: Not delivered
  silent: Nothing was sent
  unconfirmed: Handed to the host
fact:
  delivery: Reply
  duration: Took
  cost: Cost
  charged: Tokens charged
  input: Input tokens
  cached: Of those, cached
  output: Output tokens
picture:
  label: Picture
  missing: Picture not kept
conversation:
  title: Conversation
  as-rows: Rows
  show: Show in the conversation
  empty: The ledger has no messages of this channel. It records them only while an agent is bound.
  latest: Go to the latest
  details: Details
quiet:
  setting: To change this, see {setting} in
test:
  save: Save as a test
  hint: Repeats this without a model. It is tried before it is saved.
  saved: Tried, and saved as
  name: Name of the test
  trying: Checking whether a test can repeat this…
  impossible: This cannot be saved as a test.
  chance: The results differ from run to run, so the test checks only which calls are made and whether they succeed.
  state: A test gets other results, the same each time, since it starts without this channel's state, files and members. So it checks only which calls are made and whether they succeed.
  review: Members' ids and names are replaced, but their words are not. Read it before you share the agent.
usage:
  of-bot: Spent each day
  of-agent: 'Spent each day: {agent}'
  unit: Unit of the chart
  tokens: Tokens
  no-money: Nothing counted in {currency} in the last 30 days
  estimated: ≈ marks an estimate, where a provider did not report a call's tokens.
  partial: + ? marks calls that had no price, so the true cost is higher.
  today: Today
  none: No tokens spent in the last 30 days
  budget: Budget {count}
  budgets: All agents' budgets {count}
  off-scale: '{label} (far above; not to scale)'
