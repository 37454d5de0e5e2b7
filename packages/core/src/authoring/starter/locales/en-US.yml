errors:
  bad-name: '"{agent}" cannot name an agent. Use up to 40 letters, digits and underscores, with hyphens between words.'
  exists: '{dir} already exists, and is left as it is. Choose another name.'
files:
  instructions.md: |
    You are {agent}, a friendly helper in a group chat.

    - Answer in the language of the question, in a few sentences.
    - When someone wants to check in, run the script `checkin` and pass on its result.
    - If you do not know something, say so.
  agent.acl: |
    agent {
      description = "A friendly helper"
      timezone    = "{zone}"
    }

    # It answers when it is mentioned, quoted or called by one of these names.
    will {
      names = ["{agent}"]
    }

    scripts "checkin" {
      path          = "scripts/checkin.js"
      description   = "Checks in the member who asked, and counts their check-ins."
      allowed_tools = ["state"]
      command       = "checkin" # also a chat command, which needs no model
    }
  scripts/checkin.js: |
    /** @param {import('agentdir').Context} ctx */
    export async function run(ctx) {
      if (!ctx.caller) throw new Error('Only a member can check in.')
      const count = await ctx.state.increment('checkins', 1, { scope: 'member' })
      return `${ctx.caller.name} has checked in. Total: ${count}`
    }
  tests/checkin.yml: |
    name: counts each member's check-ins
    steps:
      - from: alice
        say: checkin
        expect: { replies: 'Total: 1' }

      - from: alice
        say: '@bot check me in again'
        model: # what the model does here; the script really runs
          - call: runScript
            input: { name: checkin }
          - say: That makes two.
        expect:
          calls: { tool: checkin, returns: 'Total: 2' }

      - from: bob
        say: Nice weather today.
        expect: { silent: true }
