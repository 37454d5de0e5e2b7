import { oneLine } from '@agentdir/kit'
import type { SchemaObject } from 'ajv'
import { type Element, h } from 'koishi'
import { objectSchema } from '../../kernel/gate/tool'
import type { ModelTool } from '../../kernel/gate/toolbox'
import type { Turn } from '../../kernel/turn/turn'
import { ToolError } from '../../kernel/util/tool-errors'
import type { Collaboration } from './collaboration'
import { AS_DATA, showExcerpt, showWhole } from './news'
import { loadPictures, splitPictures } from './pictures'
import type { MemberRequest } from './requests'

/** Updates leave these for what matters more: a picture, its file, and the answer. */
const KEPT_MESSAGES = 3
const MAX_SENTENCES = 3
const MAX_TEXT_CHARS = 500
const MAX_STEPS = 5
const MAX_STEP_CHARS = 100
const IDS: SchemaObject = { type: 'array', items: { type: 'integer' }, minItems: 1, maxItems: 50 }

export const readRequests: ModelTool<{ ids?: number[] }, Collaboration> = {
  name: 'readRequests',
  optional: true,
  schema: objectSchema({ ids: IDS }),
  describe: ({ agent }) =>
    agent.collaboration &&
    'Lists the open requests; with ids, gives those in full. To see an image again, read its address.',

  async run({ ids }, { turn }, collaboration) {
    const open = await collaboration.requests.open(turn)
    const openRequests = ids ? pick(open, ids).map(showWhole) : open.map(showExcerpt)
    // A turn that follows no requests has not taken these authors in yet.
    for (const { author } of openRequests) turn.join({ ...author, isAdmin: false, authority: 0 })
    return { output: JSON.stringify({ openRequests, note: AS_DATA }) }
  },
}

export const completeRequests: ModelTool<{ ids: number[] }, Collaboration> = {
  name: 'completeRequests',
  optional: true,
  schema: objectSchema({ ids: IDS }, ['ids']),
  describe: ({ agent }) =>
    agent.collaboration && 'Closes the requests that you have really carried out or answered.',

  async run({ ids }, { turn }, collaboration) {
    const open = await collaboration.requests.open(turn)
    const completed = idsOf(pick(open, ids))
    collaboration.listenerOf(turn)?.noteCompleted(completed)
    await collaboration.requests.close(turn, completed)
    const stillOpen = idsOf(open).filter((id) => !completed.includes(id))
    return { output: JSON.stringify({ completed, stillOpen }) }
  },
}

function pick(open: MemberRequest[], ids: number[]): MemberRequest[] {
  const openIds = idsOf(open)
  const unknown = ids.filter((id) => !openIds.includes(id))
  if (unknown.length === 0) return open.filter(({ id }) => ids.includes(id))
  throw new ToolError(
    `no open request has the id ${unknown.join(', ')}, so nothing was done. ` +
      `Open: ${openIds.join(', ') || 'none'}`,
  )
}

function idsOf(requests: MemberRequest[]): number[] {
  return requests.map(({ id }) => id)
}

export const postUpdate: ModelTool<{ text: string; next?: string[] }, Collaboration> = {
  name: 'postUpdate',
  optional: true,
  schema: objectSchema(
    {
      text: { type: 'string', maxLength: MAX_TEXT_CHARS, description: 'One to three sentences' },
      next: {
        type: 'array',
        items: { type: 'string', maxLength: MAX_STEP_CHARS },
        maxItems: MAX_STEPS,
        description: 'Your next steps',
      },
    },
    ['text'],
  ),
  describe: ({ agent }) =>
    agent.collaboration && 'Posts your plan or progress in the chat at once.',

  async run({ text, next = [] }, { turn }, collaboration) {
    const { text: words, addresses } = splitPictures(text)
    const update = oneLine(words)
    const count = countSentences(update)
    if (count + addresses.length < 1 || count > MAX_SENTENCES) {
      throw new ToolError(`"text" must have 1 to ${MAX_SENTENCES} sentences; it has ${count}`)
    }
    const pictures = await loadPictures(collaboration.host, turn, addresses)
    if (turn.allowance.left <= KEPT_MESSAGES) {
      throw new ToolError('this reply has room for no more updates. Go on working.')
    }
    if (!collaboration.claimUpdate(turn)) {
      throw new ToolError('too many updates in a minute, so this was not posted. Go on working.')
    }
    const sent = await turn.reply([h.text(update), ...stepElements(turn, next), ...pictures])
    if (!sent.delivered) throw new ToolError(`the update was not delivered: ${sent.error}`)
    collaboration.noteUpdate(turn)
    return { output: JSON.stringify({ posted: true }) }
  },
}

/** By Unicode's rules, which know `。！？` and pass over the point in `1.5`. */
function countSentences(text: string): number {
  const segments = new Intl.Segmenter('und', { granularity: 'sentence' }).segment(text)
  return [...segments].filter(({ segment }) => /[\p{L}\p{N}]/u.test(segment)).length
}

function stepElements(turn: Turn, next: string[]): Element[] {
  const steps = next.map(oneLine).filter(Boolean)
  if (steps.length === 0) return []
  const lines = steps.map((step, index) => h.text(`\n${index + 1}. ${step}`))
  return [h.text('\n'), ...turn.i18n('collaboration.next'), ...lines]
}
