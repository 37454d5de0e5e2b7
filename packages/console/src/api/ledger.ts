import type {
  LedgerEntry,
  LedgerPage,
  LedgerQuery,
  RecordedTest,
  TokenUsage,
} from 'koishi-plugin-agentdir'
import type { Call } from '../call'

export function ledgerPage({ agentdir, locale }: Call, query: LedgerQuery): Promise<LedgerPage> {
  return agentdir.ledger.list(query, locale)
}

export function ledgerEntry({ agentdir, locale }: Call, id: string): Promise<LedgerEntry> {
  return agentdir.ledger.get(id, locale)
}

export function tokenUsage({ agentdir }: Call, agent?: string | null): Promise<TokenUsage> {
  return agentdir.ledger.usage(agent ?? undefined)
}

export function saveTurnAsTest({ agentdir, locale }: Call, id: string): Promise<RecordedTest> {
  return agentdir.ledger.saveAsTest(id, locale)
}
