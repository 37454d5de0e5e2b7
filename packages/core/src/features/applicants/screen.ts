import type { AgentEvent } from '@agentdir/directory'
import { isRecord } from '@agentdir/kit'
import { objectSchema, type Tool } from '../../kernel/gate/tool'
import type { Kernel } from '../../kernel/kernel'
import type { Turn } from '../../kernel/turn/turn'
import { askModel } from './ask-model'
import { type JoinRequests, MAX_REASON_CHARS, type Verdict } from './requests'
import type { Applicant } from './store'

export type ScreenParts = Pick<Kernel, 'host' | 'budget' | 'runs' | 'gate' | 'grants'>

const VERDICT_KEYS = ['approve', 'reason']
const POST_KEYS = ['text', 'mentions', 'image']

const schema = objectSchema(
  {
    member: { type: 'string' },
    approve: { type: 'boolean' },
    reason: { type: 'string', maxLength: MAX_REASON_CHARS },
  },
  ['member', 'approve'],
)

/** Has the event's script or prompt judge a request, and acts on that. Gives what is to be posted. */
export async function screen(
  parts: ScreenParts & { requests: JoinRequests },
  turn: Turn,
  { name: event, script, prompt = '' }: AgentEvent,
  applicant: Applicant,
): Promise<object | undefined> {
  const { runs, gate, grants, requests } = parts
  const { memberId: id, name, question, answer } = applicant
  const checkGrant = (): unknown =>
    grants.require(turn.agent, 'screening join requests', ({ kind }) => kind === 'join-request')
  checkGrant()
  const result = script
    ? await runs.resultOf(turn, script, { event, id, name, question, answer })
    : await askModel(parts, turn, prompt, { id, name, question, answer })
  const { approve, reason, ...post } = readResult(result)

  // No code and no model is offered this tool, and it can answer this one request alone.
  const tool: Tool<Verdict> = {
    name: 'answerJoinRequest',
    schema,
    async run(verdict) {
      checkGrant()
      await requests.answer(turn.channel, applicant, verdict)
      return { output: verdict.approve ? 'approved' : 'declined' }
    },
  }
  if (approve !== undefined && approve !== null) {
    await gate.callFromPerson(turn, tool, { member: id, approve, ...(reason ? { reason } : {}) })
  }
  return Object.keys(post).length > 0 ? post : undefined
}

/** Other scripts post whatever they return. Here a stray `true` or "approve" must not reach the group. */
function readResult(result: unknown): Record<string, unknown> {
  if (result === undefined || result === null) return {}
  const known = [...VERDICT_KEYS, ...POST_KEYS]
  if (isRecord(result) && Object.keys(result).every((key) => known.includes(key))) return result
  throw new Error(`the script must return nothing, or an object with any of: ${known.join(', ')}`)
}
