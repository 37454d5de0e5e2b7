_config:
  allowWithoutLogin: Serve the page although the auth plugin is off. Whoever can reach the console can then read every chat and run any code on this machine.
  examples: The folder of the example agents that the page offers. `agentdir start` fills in its own.
errors:
  setup-read-only: Koishi's configuration is read-only here. Edit the file by hand, and restart the bot.
  setup-edited: '{file} was edited after the bot started, and saving here would undo that. Nothing was changed. Restart the bot, and try again.'
  setup-not-written: '{file} could not be written, so nothing was changed: {reason}'
  setup-expression: A value here may not hold a dollar sign followed by two braces, which Koishi would run as code.
  setup-not-loaded: The settings are saved, but the plugin {plugin} did not load. Check that it is installed, and see the log.
  setup-no-host: The plugin agentdir-host is not the one that runs the models, so they cannot be set here.
  setup-no-example: There is no such example.
  setup-bad-account: The account is a number, with digits only.
  setup-bad-endpoint: Write the address like ws://127.0.0.1:3001, without a token or a password in it.
  setup-bad-secret: The token or secret has a character that none has. Paste it again, with nothing else.
  setup-no-secret: Paste the token or secret. A saved one is kept only while the account and the address stay the same.
  bad-argument: 'Argument {position} of "{name}" is not valid: {reason}'
  no-agent: There is no such agent. It may have been renamed or deleted.
  no-run: This run is over, or the bot was reloaded meanwhile. Start it again.
  no-transfer: The transfer was broken off. Try again.
  no-backup: This bot was not started by "agentdir start". Run "agentdir backup" instead.
  backup-running: A backup is being sent. Wait until it has finished.
  backup-expired: This link works once, for a minute. Ask for the backup again on the console page.
