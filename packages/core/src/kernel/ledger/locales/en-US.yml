ledger:
  bad-value: '"{name}" cannot be {value}.'
  no-record: The ledger has no such turn. It may still be running, or be older than what is kept.
  no-agent: The agent "{agent}" is gone or does not load, so a test of it cannot be tried.
  quiet: 'Stayed quiet: {reason}.'
  answered: 'Answered: {reason}.'
  ended: The turn {outcome}.
  undelivered: The reply was not delivered.
  test-name: as on {time}
  test-task: A schedule, an event or a reminder started this turn, and a test cannot stage that from the ledger. To test a schedule, write a step with "wait" and "fires".
  test-unfinished: This turn did not run to its end, so there is nothing for a test to repeat.
  test-no-message: The ledger does not have the message that started this turn.
  test-no-script: A test can run a script or code alone, but not "{tool}".
  test-cut-message: The message was shortened or had a secret removed, so a test cannot repeat it.
  test-cut-input: The input of "{tool}" was shortened or had a secret removed, so a test cannot repeat it.
  test-fails: 'Nothing was saved, because the turn goes differently as a test, which starts with empty state and has no network, MCP servers or other plugins. {reason}'
