import type { LedgerQuery, LedgerRow } from 'koishi-plugin-agentdir'
import { computed, type ComputedRef, type Ref, shallowRef } from 'vue'
import { call } from '../shared/call'
import { useLive } from '../shared/live'

/** A page that is left open on a busy bot must not grow for ever. */
const MAX_LIVE_ROWS = 200

/** Rows that came in one answer. */
interface Batch {
  rows: LedgerRow[]
  /** The cursor of whatever is older. */
  older?: string
  /** Whether rows are missing between this batch and the one that came before it. */
  endsInGap?: boolean
}

export interface Feed {
  /** Absent until the first answer. */
  rows: ComputedRef<LedgerRow[] | undefined>
  /** What is running or waiting. It is held back from a reader like the rest. */
  open: Ref<LedgerRow[]>
  /** How many new rows are held back, such as "3" or "50+". Empty if none is. */
  held: ComputedRef<string>
  hasOlder: ComputedRef<boolean>
  error: Ref<string | undefined>
  showHeld(): void
  loadOlder(): Promise<void>
}

/** The rows of one filter. Each refresh asks only for what is new, and holds it back from a reader. */
export function useFeed(filter: LedgerQuery, isBeingRead: () => boolean): Feed {
  const shown = shallowRef<Batch[]>()
  const waiting = shallowRef<Batch[]>([])
  const open = shallowRef<LedgerRow[]>([])
  const latestOpen = shallowRef<LedgerRow[]>([])
  let after: string | undefined

  const { error } = useLive(['ledger'], async () => {
    const since = after
    const page = await call('ledgerPage', { ...filter, after: since })
    const { rows, older, newer } = page
    if (since !== after) return
    after = newer
    latestOpen.value = page.open
    // Under a reader no row moves: one that is over shows its outcome where it stands.
    const current = (row: LedgerRow): LedgerRow =>
      [...rows, ...page.open].find(({ id }) => id === row.id) ?? row
    if (isBeingRead()) open.value = open.value.map(current)
    else showHeld()
    if (since === undefined) shown.value = [{ rows, older }]
    if (since === undefined || rows.length === 0) return

    const batch = { rows, older: older ?? since, endsInGap: older !== undefined }
    waiting.value = newest([batch, ...waiting.value])
    if (!isBeingRead() || rowsOf(shown.value).length === 0) showHeld()
  })

  function showHeld(): void {
    shown.value = newest([...waiting.value, ...(shown.value ?? [])])
    waiting.value = []
    open.value = latestOpen.value
  }

  async function loadOlder(): Promise<void> {
    const last = shown.value?.at(-1)
    const page = await call('ledgerPage', { ...filter, before: last?.older })
    if (shown.value && shown.value.at(-1) === last) shown.value = [...shown.value, page]
  }

  return {
    open,
    rows: computed(() => shown.value && rowsOf(shown.value)),
    held: computed(() => {
      const isNew = (row: LedgerRow): boolean => !open.value.some(({ id }) => id === row.id)
      const { length } = [...latestOpen.value, ...rowsOf(waiting.value)].filter(isNew)
      return `${length || ''}${waiting.value.at(-1)?.endsInGap ? '+' : ''}`
    }),
    hasOlder: computed(() => shown.value?.at(-1)?.older !== undefined),
    error,
    showHeld,
    loadOlder,
  }
}

function rowsOf(batches: Batch[] = []): LedgerRow[] {
  return batches.flatMap(({ rows }) => rows)
}

/** The batches up to the first gap, or until there are rows enough. The rest can be loaded again. */
function newest(batches: Batch[]): Batch[] {
  let count = 0
  const last = batches.findIndex((it) => (count += it.rows.length) > MAX_LIVE_ROWS || it.endsInGap)
  const batch = batches[last]
  return batch ? [...batches.slice(0, last), { ...batch, endsInGap: true }] : batches
}
