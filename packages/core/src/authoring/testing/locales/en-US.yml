testing:
  unreadable: 'Cannot read the test: {reason}'
  unquoted: 'YAML does not take {written} as text. Put it in quotes: {quoted}'
  misread: 'In line {line}, YAML reads {written} as {read}. Put it in quotes: {quoted}'
  unknown-key: '"{key}" is not known here. Known are: {known}.'
  missing-key: '"{key}" is missing.'
  bad-value: '"{key}" cannot be {value}.'
  bad-step: 'A step needs exactly one of: {known}.'
  bad-clock: '"{value}" is not a time. Write it like 2026-03-04 10:00.'
  bad-wait: '"{value}" is not a length of time. Write it like 30m or 24h.'
  bad-pause: '"pause" must stand alone, as the last item of "model". A later step scripts the rest.'
  bad-pattern: 'Not a regular expression: {reason}'
  bad-bridge: '"{key}" must name a bridge and a method, like My.Bridge.Method.'
  bad-plugin: '"{name}" is not the name of a plugin. Write it like agentdir-studio.'
  no-plugin: 'This test needs the plugin {id}, which is not installed.'
  not-testable: 'A test cannot load {id}: its package.json does not set "agentdir.testable".'
  no-expectation: This test expects nothing, so it could never fail. Give a step an "expect".
  not-offered: 'The model has no tool "{tool}". It has: {known}.'
  no-request: The model got no request in this step. Give the step a model, and a message that the agent answers.
  no-lore: 'There is no file with keys at knowledge/{name}.'
  no-attachment: 'There is no file "{file}" in the folder tests/.'
  large-attachment: '"{file}" is larger than {limit} MiB, which the host would not download.'
  no-feed: 'agent.acl has no block feeds "{name}".'
  no-quote: 'No earlier message has the words "{words}", or it was recalled.'
  no-script: 'There is no script "{name}". There are: {known}.'
  no-event: 'agent.acl has no block events "{name}".'
  no-webhook: 'agent.acl has no block webhooks "{name}".'
  webhook: 'a delivery to the webhook {name}: {answer}'
  event-elsewhere: 'The event "{name}" is limited to other channels. Add "test:group" to its "channels" to test it.'
  member-joined: '{name} joined'
  member-left: '{name} left'
  join-request: '{name} asked to join'
  poke: '{name} poked the bot'
  too-many-runs: This wait has more than {limit} scheduled runs. Make it shorter.
  not-started: The agent could not be started.
  unmet: '"{key}" is not met.'
  together-direct: A direct chat has one member. Take out "direct", or say one message a step.
  unused: This step of the model never ran. Was the agent addressed?
  broke: The step failed.
  nothing: nothing
  repeated: 'not sent, since the model has said this in the turn already: {text}'
  unscripted: the agent would have answered, but the step has no "model"
  unjudged: The judge was not asked about this message.
  not-answering: 'the agent chose not to answer ({reason})'
  new-request: 'the model was given request {request}'
  ok: done
  failed: failed
  refused: refused
  unfinished: waiting
  not-text: it is not text; save it as UTF-8
