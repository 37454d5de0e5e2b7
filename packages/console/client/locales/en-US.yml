views:
  agents: Agents
  channels: Channels
  tasks: Tasks
  ledger: Ledger
  summary: Summary
  files: Files
  access: Access
  try: Try
denied:
  no-auth:
    title: This page needs a login
    text: It edits files and runs code, and without the auth plugin anyone who reaches the console could do the same. Turn on the auth plugin, or allowWithoutLogin in the settings of agentdir-console.
  unauthorized:
    title: Log in as an operator
    text: This page is for users with authority 4 or more.
