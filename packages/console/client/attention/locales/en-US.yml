title: Needs attention
all: Show all {count}
and-more: '{names} and {count} more'
detail: What the other side said
retry: Try it again
answers: The model answers again.
kinds:
  no-model: There is no model to answer with
  model: The model {name} is failing
  model-name: There is no model named {name}
  files: Something is wrong in the files
  variable: '{name} has no value'
  approval: An agent asks for your approval
  server: The MCP server {name} is unavailable
  document: '{file} was not read in full'
  feed: The feed {name} is failing
  webhook: The webhook {name} turns requests away
advice:
  no-model: Only script commands work until one is set.
  model-name: The agent, or one of its channels, asks for it. Choose one of the bot's models.
  variable: The agent reads a key or an address by this name. What needs it fails until you enter it.
go:
  model: Fix the model
  settings: Choose a model
  approve: Look at it
  file: Go to the file
  documents: See the documents
  summary: See why
  value: Enter the value
state:
  no-model: Has no model
  model: Its model is failing
  other: Running, but needs attention
