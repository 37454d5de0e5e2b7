import { imageTypeOf } from '@agentdir/kit'
import type { Context } from 'koishi'
import { sumCosts } from '../../kernel/budget/money'
import type { Kernel } from '../../kernel/kernel'
import type { PictureRef } from '../../kernel/ledger/looks'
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
import { LocalizedError } from '../../kernel/util/localized'
import type { FilesApi } from '../editing/api'
import { draftPassing, type RecordedTest, recordTest } from '../testing/record-test'
import type { Assemble } from '../testing/stage'
import { type ConversationPage, type ConversationQuery, readConversation } from './conversation'
import { readableAmong } from './readable'
import { type Spending, type SpendingQuery, SpendingReader } from './spending'

export type { LedgerOutcome } from '../../kernel/ledger/search'
export type {
  CallRecord,
  Cost,
  DecisionRecord,
  Money,
  TurnRecord,
} from '../../kernel/ledger/records'
export type { Expense } from '../../kernel/budget/spend'
export type { ConversationLine, Utterance } from './conversation'
export type { SpendingLine, SpendingList } from './spending'
export type { LedgerQuery, LedgerRow, PictureRef, RecordedTest }
export type { ConversationPage, ConversationQuery, Spending, SpendingQuery }

const USAGE_DAYS = 30
const ASSET = /^asset:\/\/\w+$/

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
  /** The record with names where it has members' ids or the model's markup. */
  readable: TurnRecord | DecisionRecord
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
  private spendingReader?: SpendingReader

  constructor(
    private readonly ctx: Context,
    private readonly kernel: Kernel,
    private readonly files: FilesApi,
    private readonly assemble: Assemble,
  ) {}

  /** A page of turns and quiet decisions, explained in `locale`. */
  async list(query: LedgerQuery = {}, locale = 'en-US'): Promise<LedgerPage> {
    const { ledger, recorder } = this.kernel
    const { records, ...cursors } = await listRecords(ledger, query ?? {})
    const open = recorder.list().filter((record) => matches(record, query ?? {}))
    const readable = readableAmong(records, this.kernel.known)
    const rowsFor = (some: LedgerRecord[]): LedgerRow[] =>
      some.flatMap((record) => rowsOf(this.ctx, readable(record), locale))
    return { rows: rowsFor(records), open: rowsFor(open), ...cursors }
  }

  /** The turn or quiet decision of a row's `turnId`. It rejects if the ledger has none. */
  async get(id: string, locale = 'en-US'): Promise<LedgerEntry> {
    const { record, images } = await this.find(id)
    const listed = (record.kind === 'turn' && record.images) || []
    const readable = readableAmong([], this.kernel.known)(record)
    return {
      row: toRow(this.ctx, readable, locale),
      record,
      readable,
      images: listed.map((_, index) => dataUrlOf(images.get(index))),
    }
  }

  /** A page of what was said in a channel, with the decision about each message. */
  conversation(query: ConversationQuery, locale = 'en-US'): Promise<ConversationPage> {
    return readConversation(this.ctx, this.kernel, query, locale)
  }

  /** A `data:` URL of a raster image, or null if it was not kept. Nothing is downloaded for it. */
  async picture(ref: PictureRef): Promise<string | null> {
    const { host } = this.kernel
    if ('turnId' in ref) return dataUrlOf((await this.find(ref.turnId)).images.get(ref.index))
    const bytes = ASSET.test(ref.address) && (await host.openAsset(ref.channel, ref.address))
    return bytes ? dataUrlOf(Buffer.from(bytes).toString('base64')) : null
  }

  /** Tokens and money by agent, channel and member. */
  spending(query: SpendingQuery = {}): Promise<Spending> {
    return (this.spendingReader ??= new SpendingReader(this.kernel)).read(query)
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

  /** Why `saveAsTest` would find no test for a record. Nothing if it would. It plays one to find out. */
  async obstacleToTest(id: string, locale = 'en-US'): Promise<string | undefined> {
    try {
      const { record } = await this.find(id)
      await draftPassing(this.assemble, this.kernel, record, locale)
      return undefined
    } catch (error) {
      if (error instanceof LocalizedError) return error.localize(locale)
      throw error
    }
  }

  /**
   * Writes a test that repeats a turn or a quiet decision into its agent's `tests/`, with stand-ins
   * for members. The test is tried first; if it cannot pass, this rejects and writes nothing.
   */
  async saveAsTest(id: string, locale = 'en-US', name?: string): Promise<RecordedTest> {
    const { record } = await this.find(id)
    const test = await recordTest(this.assemble, this.kernel, record, locale, name)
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
