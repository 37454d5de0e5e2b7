export const EVERY_FEATURE = {
  'instructions.md': 'You help a guild.',
  'agent.acl': `
memory {}
reminders {}
collaboration {}
web {}
http "example.invalid" {}
uses { commands = ["echo"] }
scripts "job" {
  path          = "scripts/job.js"
  allowed_tools = ["http", "command", "state"]
  inputs = {
    size  = { type = "integer", enum = [1, 2], default = 1 }
    items = { type = "array" }
    extra = { type = "object", required = false }
  }
}`,
  'scripts/job.js': 'async function run() {}',
  'skills/greeting.md': 'Greet with a bow.',
  'knowledge/rules.md': '# Rules\n\nThe raid is on Friday.',
}

/** The services that `npm test` takes that agent through. The slow specs have all the others. */
export const MAIN_SERVICES = ['anthropic', 'deepseek', 'gemini', 'openai']
