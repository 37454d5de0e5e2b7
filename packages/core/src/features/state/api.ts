import { pagingOf, requireType, type TaskPage, type TaskQuery } from '../../kernel/jobs/paging'
import type { Kernel } from '../../kernel/kernel'
import { type Channel, placeOf, storageKey } from '../../kernel/koishi/channel'
import { refusal } from '../../kernel/locales'
import { containing } from '../../kernel/util/database'
import { ToolError } from '../../kernel/util/tool-errors'
import { MAX_VALUE_BYTES, type StateRow, type StateStore } from './store'

/** One thing that scripts have stored. */
export interface StateEntry {
  id: string
  scope: 'agent' | 'channel' | 'member'
  /** Absent for the scope `agent`, for trials, and where the bot no longer knows the channel. */
  channel?: Channel
  /** Empty unless the scope is `member`. */
  memberId: string
  key: string
  value: unknown
  revision: string
}

/** Which entries are wanted. */
export interface StateQuery extends TaskQuery {
  agent: string
  /** A part of the key, or a member's id. */
  search?: string
}

/** `ctx.agentdir.state`: what an agent's scripts remember. */
export interface StateApi {
  list(query: StateQuery): Promise<TaskPage<StateEntry>>
  /** Both reject if a script has changed the entry since it had this revision. */
  correct(id: string, revision: string, value: unknown): Promise<void>
  delete(id: string, revision: string): Promise<void>
}

export function stateApi(store: StateStore, kernel: Pick<Kernel, 'agents' | 'known'>): StateApi {
  async function replace(id: string, revision: string, value: unknown): Promise<void> {
    requireType('string', { id, revision })
    const [row] = (await store.page({ id }, { offset: 0, limit: 1 })).items
    if (!row) throw refusal('state-changed')
    const { agent, place, member, key } = row
    const { swapped } = await store
      .change({ agent, place, member }, key, (it) =>
        it.revision === revision ? { value } : undefined,
      )
      .catch((error: unknown) => {
        throw error instanceof ToolError ? refusal('state-full', { max: MAX_VALUE_BYTES }) : error
      })
    if (!swapped) throw refusal('state-changed')
  }

  return {
    async list(query) {
      const { agent: name, search = '' } = query ?? {}
      requireType('string', { agent: name, search })
      const agent = kernel.agents.ids.idOf(name)
      const key = containing(search)
      const filter = { agent, ...(search && { $or: [{ key }, { member: search }] }) }
      const { items, total } = await store.page(filter, pagingOf(query))
      const known = items.length > 0 ? await kernel.known.all() : []
      const channels = new Map(known.map(({ channel }) => [placeOf(agent, channel), channel]))
      return { items: items.map((row) => entryOf(row, channels.get(row.place))), total }
    },
    async correct(id, revision, value) {
      if (value === undefined) throw refusal('bad-argument', { name: 'value', type: 'JSON' })
      await replace(id, revision, value)
    },
    delete: (id, revision) => replace(id, revision, undefined),
  }
}

function entryOf(row: StateRow, channel?: Channel): StateEntry {
  const { id, agent, place, member, key, value, revision } = row
  const scope = member ? 'member' : place === storageKey(agent) ? 'agent' : 'channel'
  return { id, scope, channel, memberId: member, key, value: JSON.parse(value), revision }
}
