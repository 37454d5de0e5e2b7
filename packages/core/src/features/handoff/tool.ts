import { objectSchema } from '../../kernel/gate/tool'
import type { InnerTool, ModelTool } from '../../kernel/gate/toolbox'
import type { Calls } from './calls'

type Input = { question: string }

const MAX_QUESTION_CHARS = 500

export const callPerson: ModelTool<Input, Calls> & InnerTool<Input, Calls> = {
  name: 'callPerson',
  optional: true,
  helper: "tool('callPerson', { question })",
  isFor: (agent) => agent.handoff !== undefined,
  schema: objectSchema(
    { question: { type: 'string', minLength: 1, maxLength: MAX_QUESTION_CHARS } },
    ['question'],
  ),

  describe({ agent }) {
    if (!agent.handoff) return undefined
    return (
      'Tells the people in charge that a person is needed. Use it when a member asks for a human, ' +
      'or needs what only a human can do. Write the question so that it is clear without the chat.'
    )
  },

  async run({ question }, { turn }, calls) {
    const reached = await calls.make(turn, question)
    const how =
      reached.to === 'admins'
        ? `${reached.count} admin(s) were mentioned in this chat with the question`
        : `${reached.count} operator(s) of the bot got the question in a direct message`
    return {
      output: `${how}. Nobody has answered yet: say who was told, and promise no answer or time.`,
      metadata: { ...reached },
    }
  },
}
