import { objectSchema } from '../../kernel/gate/tool'
import type { InnerTool, ModelTool } from '../../kernel/gate/toolbox'
import { ToolError } from '../../kernel/util/tool-errors'
import type { Failure, Pictures } from './pictures'

/** One name for the model and for code, so that one permission covers both. */
const NAME = 'drawPicture'
const MAX_PROMPT_CHARS = 2000

const schema = objectSchema(
  { prompt: { type: 'string', minLength: 1, maxLength: MAX_PROMPT_CHARS } },
  ['prompt'],
)

const CAUSES: Record<Failure, string> = {
  'used-up': "today's pictures for whoever asked are used up; there are more tomorrow",
  'over-budget': "today's budget is used up",
  'no-room': 'this reply has had all its messages',
  'no-model': 'the operator has not set up an image model',
  moderated: 'the image service refuses this subject, so do not reword it',
  late: 'the image service took too long; they can ask again later',
  'too-large': 'the picture was too large to send',
  'not-sent': 'the chat platform did not take the picture',
  failed: 'the image service failed; they can ask again later',
}

export const forModel: ModelTool<{ prompt: string }, Pictures> = {
  name: NAME,
  optional: true,
  schema,

  describe({ agent }) {
    if (!agent.draw) return undefined
    return (
      'Draws one picture and posts it in the chat. Use it only when asked for a picture. ' +
      'The painter sees only your prompt, so describe the subject and style in full.'
    )
  },

  async run({ prompt }, context, pictures) {
    const failure = await pictures.post(prompt, context)
    if (failure)
      throw new ToolError(`no picture was posted: ${CAUSES[failure]}. Say so, and do not retry.`)
    return {
      output: 'The picture is in the chat now. Add a short sentence at most, with no link or tag.',
    }
  },
}

/** A failure is in a member's words, since a script's command shows what the script throws. */
export const forCode: InnerTool<{ prompt: string }, Pictures> = {
  name: NAME,
  helper: 'drawPicture(prompt)',
  isFor: (agent) => Boolean(agent.draw),
  schema,

  async run({ prompt }, context, pictures) {
    const failure = await pictures.post(prompt, context)
    if (failure) throw new ToolError(context.turn.i18n(`draw.${failure}`).join(''))
    return { output: 'The picture is in the chat now.' }
  },
}
