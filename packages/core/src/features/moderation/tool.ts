import { objectSchema } from '../../kernel/gate/tool'
import { type ModelTool, withOwn } from '../../kernel/gate/toolbox'
import { Refusal } from '../../kernel/util/tool-errors'
import { kick, members, mute, recall, unmute } from './actions'
import { approve, decline, requests } from './join-requests'
import type { Moderator } from './moderator'

const ACTIONS = { mute, unmute, kick, recall, members, requests, approve, decline }

interface Input extends Partial<Record<'member' | 'duration' | 'message', string | number>> {
  action: keyof typeof ACTIONS
  reason?: string
}

const text = ['string', 'number']

/** The model's one way to all of `group.*`. Each keeps its own permission and confirmation. */
export const moderateGroup: ModelTool<Input, Moderator> = {
  name: 'moderateGroup',
  optional: true,
  schema: objectSchema(
    {
      action: { enum: Object.keys(ACTIONS) },
      member: { type: text, description: 'An id, or else a name' },
      duration: { type: text, description: 'For mute, like 10m, 2h, 1d' },
      message: { type: text, description: 'For recall: its id. Default: the quoted one' },
      reason: { type: 'string', description: 'For decline: shown to the applicant' },
    },
    ['action'],
  ),

  describe({ agent }) {
    if (!agent.moderation) return undefined
    return (
      'Mutes, unmutes or kicks a member of this group, recalls a message, finds members, ' +
      'or lists, approves and declines requests to join. ' +
      'It checks who may ask, and gets any confirmation itself. Say it is done only if the result does.'
    )
  },

  async run({ action, member, duration, message, reason }, { turn, delegate }, moderator) {
    if (!turn.agent.moderation)
      throw new Refusal('this agent cannot moderate. Do not retry it.', 'unavailable')
    const tool = withOwn(ACTIONS[action], moderator)
    // Some models fill in every field, with blanks where they have nothing to say.
    const given = { member, duration, message, reason, query: member && String(member) }
    const taken = Object.entries(given).filter(
      ([key, value]) => key in tool.schema.properties && (value ?? '') !== '',
    )
    return delegate(tool, Object.fromEntries(taken))
  },
}
