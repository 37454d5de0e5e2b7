agentdir:
  models:
    untried: 'Model {model}: not called yet'
    working: 'Model {model}: working'
    failing: '⚠ Model {model}: its last call failed. {problem}'
    down: '⚠ Model {model}: cannot answer. {problem}'
    warning: '⚠ Model {model}: {text}'
    rests: 'Model {model}: rests, and is tried again within {minutes} min'
    key-rests: 'Model {model}: key {number} rests, and is tried again within {minutes} min'
    alert: '⚠ I can no longer answer with the model {model}. {problem} I will tell you when I can answer again.'
    alert-over: I can answer again.
    unsupported: No host is running that can list or test models. agentdir-host can.
  log:
    models:
      not-told: 'cannot tell the operator {user} how the models are doing: {reason}'
