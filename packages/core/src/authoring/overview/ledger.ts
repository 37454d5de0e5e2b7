import { imageTypeOf } from '@agentdir/kit'
import type { Context } from 'koishi'
import { sumCosts } from '../../kernel/budget/money'
import type { Kernel } from '../../kernel/kernel'
import type {
  Cost,
  DecisionRecord,
  LedgerRecord,
  Money,
  TurnRecord,
} from '../../kernel/ledger/records'
import { type LedgerRow, rowsOf, toRow } from '../../kernel/ledger/rows'
import {
  badValue,
  findRecord,
  type FoundRecord,
  type LedgerQuery,
  listRecords,
  matches,
} from '../../kernel/ledger/search'
import type { FilesApi } from '../editing/api'
import { type RecordedTest, recordTest } from '../testing/record-test'
import type { Assemble } from '../testing/stage'

export type { LedgerOutcome } from '../../kernel/ledger/search'
export type {
  CallRecord,
  Cost,
  DecisionRecord,
  Money,
  TurnRecord,
} from '../../kernel/ledger/records'
export type { LedgerQuery, LedgerRow, RecordedTest }

const USAGE_DAYS = 30

/** Rows of the ledger, the last written first. */
export interface LedgerPage {
  rows: LedgerRow[]
  /** All turns that are running and messages that wait, now. Each gets into `rows` when it is over. */
  open: LedgerRow[]
  /** The `before` of the next page. Absent on the last one. */
  older?: string
  /** The `after` that asks for what is written from now on. */
  newer: string
}

/** A turn or a quiet decision in full. */
export interface LedgerEntry {
  row: LedgerRow
  record: TurnRecord | DecisionRecord
  /** For each of a turn's `images`, a `data:` URL of a raster image, or null if it was not kept. */
  images: (string | null)[]
}

/** What was spent on each of the last 30 days, oldest first. Each agent's days are its own zone's. */
export interface TokenUsage {
  days: { day: string; tokens: number; estimated?: boolean; cost?: Cost }[]
  /** The daily cap. For the whole bot, the sum of its agents' caps. */
  budget: number
  /** The same in money, for the currencies in which each of the agents has a cap. */
  moneyBudget?: Money
}

/** `ctx.agentdir.ledger`: what was decided, done and spent. */
export class LedgerApi {
  constructor(
    private readonly ctx: Context,
    private readonly kernel: Pick<Kernel, 'agents' | 'ledger' | 'recorder' | 'spend'>,
    private readonly files: FilesApi,
    private readonly assemble: Assemble,
  ) {}

  /** A page of turns and quiet decisions, explained in `locale`. */
  async list(query: LedgerQuery = {}, locale = 'en-US'): Promise<LedgerPage> {
    const { ledger, recorder } = this.kernel
    const { records, ...cursors } = await listRecords(ledger, query ?? {})
    const open = recorder.list().filter((record) => matches(record, query ?? {}))
    const rowsFor = (some: LedgerRecord[]): LedgerRow[] =>
      some.flatMap((record) => rowsOf(this.ctx, record, locale))
    return { rows: rowsFor(records), open: rowsFor(open), ...cursors }
  }

  /** The turn or quiet decision of a row's `turnId`. It rejects if the ledger has none. */
  async get(id: string, locale = 'en-US'): Promise<LedgerEntry> {
    const { record, images } = await this.find(id)
    const listed = (record.kind === 'turn' && record.images) || []
    return {
      row: toRow(this.ctx, record, locale),
      record,
      images: listed.map((_, index) => dataUrlOf(images.get(index))),
    }
  }

  /** Of one agent, or of the whole bot. */
  async usage(agent?: string): Promise<TokenUsage> {
    if (agent !== undefined && typeof agent !== 'string') throw badValue('agent', agent)
    const { agents, spend } = this.kernel
    const snapshots = agents.snapshots().filter(({ name }) => !agent || name === agent)
    const timezones = snapshots.map(({ timezone }) => timezone)
    const caps = snapshots
      .flatMap((it) => spend.capsOf(it))
      .filter(({ scope }) => scope === 'agent')
    const inMoney = caps.flatMap(({ currency, cap }) => {
      const isOfAll = caps.filter((it) => it.currency === currency).length === snapshots.length
      return currency && isOfAll ? { amounts: { [currency]: cap }, partial: false } : []
    })
    const moneyBudget = sumCosts(inMoney)?.amounts
    return {
      days: await spend.history({
        agent: agent && agents.ids.idOf(agent),
        timezones,
        days: USAGE_DAYS,
      }),
      budget: caps.reduce((sum, { currency, cap }) => (currency ? sum : sum + cap), 0),
      ...(moneyBudget && { moneyBudget }),
    }
  }

  /**
   * Writes a test that repeats a turn or a quiet decision into its agent's `tests/`, with stand-ins
   * for members. The test is tried first; if it cannot pass, this rejects and writes nothing.
   */
  async saveAsTest(id: string, locale = 'en-US'): Promise<RecordedTest> {
    const { record } = await this.find(id)
    const test = await recordTest(this.assemble, this.kernel, record, locale)
    await this.files.create(record.agent, test.file, test.text)
    return test
  }

  private async find(id: string): Promise<FoundRecord> {
    const open = this.kernel.recorder.find(id)
    if (!open) return findRecord(this.kernel.ledger, id)
    const images = open.attachments.map(
      ({ index, bytes }) => [index, Buffer.from(bytes).toString('base64')] as const,
    )
    return { record: open.record, images: new Map(images) }
  }
}

/** The type comes from the bytes, so nothing that could hold a script passes for an image. */
function dataUrlOf(base64 = ''): string | null {
  const mediaType = imageTypeOf(Buffer.from(base64.slice(0, 16), 'base64'))
  return mediaType ? `data:${mediaType};base64,${base64}` : null
}
