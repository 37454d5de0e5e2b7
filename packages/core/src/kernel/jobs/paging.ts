import { type Ids, withName } from '../agents/ids'
import { refusal } from '../locales'

const DEFAULT_LIMIT = 20
const MAX_LIMIT = 200

/** Which part of a list of tasks is wanted. */
export interface TaskQuery {
  /** Absent: those of all agents. */
  agent?: string
  offset?: number
  /** 20 unless given, and at most 200. */
  limit?: number
}

/** A part of a list of tasks. */
export interface TaskPage<Item> {
  items: Item[]
  /** How long the whole list is. */
  total: number
}

export interface Paging {
  /** As a query of the database. */
  filter: { agent?: string }
  offset: number
  limit: number
}

export function pagingOf(query?: TaskQuery): Paging {
  const { agent, offset = 0, limit = DEFAULT_LIMIT } = query ?? {}
  const isWhole = Number.isSafeInteger(offset) && Number.isSafeInteger(limit)
  if (!isWhole || offset < 0 || limit < 1 || limit > MAX_LIMIT) {
    throw refusal('bad-page', { max: MAX_LIMIT })
  }
  if (agent) requireType('string', { agent })
  return { filter: agent ? { agent } : {}, offset, limit }
}

/** To the database an object is a query, and to an `if` the text "false" is true. */
export function requireType(type: 'string' | 'number' | 'boolean', values: object): void {
  for (const [name, value] of Object.entries(values)) {
    if (typeof value !== type) throw refusal('bad-argument', { name, type })
  }
}

/** A page of a table whose column `agent` has ids, asked for and given back by name. */
export async function pageByName<Row extends { agent: string }>(
  ids: Ids,
  paging: Paging,
  read: (paging: Paging) => Promise<TaskPage<Row>>,
): Promise<TaskPage<Row>> {
  const { agent } = paging.filter
  const { items, total } = await read({
    ...paging,
    filter: agent ? { agent: ids.idOf(agent) } : {},
  })
  return { items: items.map((row) => withName(ids, row)), total }
}
