_config:
  allowWithoutLogin: Serve the page although the auth plugin is off. Whoever can reach the console can then read every chat and run any code on this machine.
errors:
  bad-argument: 'Argument {position} of "{name}" is not valid: {reason}'
  no-agent: There is no such agent. It may have been renamed or deleted.
  no-run: This run is over, or the bot was reloaded meanwhile. Start it again.
  no-transfer: The transfer was broken off. Try again.
  no-backup: This bot was not started by "agentdir start". Run "agentdir backup" instead.
  backup-running: A backup is being sent. Wait until it has finished.
