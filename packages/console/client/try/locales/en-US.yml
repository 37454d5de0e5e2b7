tab: Try
loading: Loading…
intro: Nothing here needs a model. Scripts and code run in a scratch channel with its own state and workspace, but approved hosts, bridges and MCP servers are the real ones.
outdated: What has an error is not in use. Its last good version runs in its place, until the bot restarts.
stale: The files have changed since this ran. Run it again.
open-files: Open the files
run: Run
stop: Stop
script:
  title: Script
  none: This agent has no scripts. Declare one in agent.acl.
  pick: Choose
  required: Fill in "{name}".
  unreadable: 'The value of "{name}" cannot be read. Expected: {type}.'
types:
  string: text
  number: number
  integer: whole number
  boolean: true or false
  array: JSON list
  object: JSON object
code:
  no-files: A file cannot be dropped here. Paste its text, or upload it under Files.
  title: Code
  hint: "Runs as the model's code would. Modules: {modules}"
confirm:
  question: '"{tool}" needs your confirmation.'
  yes: Approve
  no: Decline
outcome:
  ok: Done
  failed: Failed
  refused: Refused
  stopped: Stopped
result:
  outdated: An earlier version ran, not the saved one
  trace: Open in the ledger
  cut: Only the start of the result is shown.
  post: The chat would see
  image: An image in the result
  logs: Logs
tests:
  title: Tests
  hint: Plays the conversations in tests/ with their scripted model.
  run: Run tests
  tally: '{passed} of {total} passed'
  passed: Passed
  failed: Failed
  expected: Expected
  actual: Actual
  transcript: Conversation
  wait: (time passes until {until})
  schedule: (the schedule "{name}" runs)
  not-run: No test was run, since the files have errors.
  none: There are no tests yet. Add one under tests/, or save a turn of the ledger as a test.
