import type { SchemaObject } from 'ajv'
import { objectSchema } from '../../kernel/gate/tool'
import type { ModelTool } from '../../kernel/gate/toolbox'
import { ToolError } from '../../kernel/util/tool-errors'
import type { Collaboration } from './collaboration'
import { AS_DATA, showExcerpt, showWhole } from './news'
import type { MemberRequest } from './requests'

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
