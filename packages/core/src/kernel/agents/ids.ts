/** Between the names that people use and the ids that storage does. */
export interface Ids {
  idOf(name: string): string
  nameOf(id: string): string
}

/** A stored row as people know it. */
export function withName<Row extends { agent: string }>(ids: Ids, row: Row): Row {
  return { ...row, agent: ids.nameOf(row.agent) }
}

export function withId<Row extends { agent: string }>(ids: Ids, row: Row): Row {
  return { ...row, agent: ids.idOf(row.agent) }
}
