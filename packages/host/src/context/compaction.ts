import type { AgentEntry, Usage } from '@agentdir/host-api'
import type { ModelMessage } from '@ai-sdk/provider-utils'
import { transcribe } from '../chat/transcript'
import { hiddenTalk } from '../chat/view'
import { withoutToolOutput } from '../messages/shrink'
import { modelOf } from '../models/catalog'
import { ModelClient } from '../models/client'
import { ModelError, REFUSALS } from '../models/failure'
import { Moderation } from '../models/moderation'
import { messagesIn, type Runtime } from '../runtime'
import type { History } from '../storage/history'
import { excerpt, type SummaryTask, verbatim, writeSummary } from './summary'
import type { Window } from './window'

/** Keeps a history's summary up with what one turn's requests leave out. */
export class Compactor {
  /** Reports each call that it makes for the host's own use as `turn.spend`. */
  readonly client: ModelClient
  private readonly moderation: Moderation
  private hasFailed = false

  constructor(
    private readonly runtime: Runtime,
    private readonly history: History,
    { signal, turnId }: { signal: AbortSignal; turnId?: string },
  ) {
    const { models, logger } = runtime.host
    const onSpend = (usage: Usage): void => runtime.publish({ type: 'turn.spend', turnId, usage })
    this.moderation = new Moderation(history.withheld, (flagged) => {
      logger.warn(
        "the provider's content filter refused a part (%s) in %s",
        flagged,
        runtime.api.id,
      )
      runtime.publish({ type: 'turn.moderated', turnId, flagged })
    })
    this.client = new ModelClient(models, signal, onSpend, this.moderation)
  }

  /** Stores how far `entries` were reduced, so that later requests begin with the same bytes. */
  async follow(window: Window, entries: readonly AgentEntry[]): Promise<void> {
    const { history } = this
    const pruned = entries[window.pruned]?.id
    if (pruned && pruned !== history.checkpoint.pruned) history.reduce({ pruned })
    const summarized = entries[window.cut]?.id
    if (!summarized || this.hasFailed) return

    const task = this.taskFor(window.dropped)
    try {
      const summary = verbatim(task) ?? (await this.summarize(task))
      if (!history.isOutdated(entries)) history.reduce({ summarized, summary })
    } catch (error) {
      if (!(error instanceof ModelError)) throw error
      this.warn(error)
      this.hasFailed = true
    }
  }

  /**
   * Summarizes everything. Resolves to false if the model has said nothing since the last summary,
   * so that nobody gets more of these calls than their budget gave them turns.
   */
  async compactAll(): Promise<boolean> {
    const entries = this.history.unsummarized()
    const isHidden = hiddenTalk(this.runtime.host.config.chat.contextMessages)
    const shown = messagesIn(entries)
      .reverse()
      .filter((message) => !isHidden(message))
      .reverse()
    const { timeZone } = this.runtime
    const messages = shown.flatMap((message) => {
      if (message.role !== 'custom') return withoutToolOutput(message as ModelMessage)
      const content = transcribe(message, timeZone)
      return content === undefined ? [] : { role: 'user' as const, content }
    })
    if (!messages.some(({ role }) => role === 'assistant')) return false
    const summary = await this.summarize(this.taskFor(messages))
    if (this.history.isOutdated(entries)) return false
    this.history.reduce({ summary, summarized: entries.at(-1)?.id })
    return true
  }

  /** Talk that the provider will never summarize must be neither lost nor paid for again. */
  private async summarize(task: SummaryTask): Promise<string> {
    try {
      return await writeSummary(task)
    } catch (error) {
      if (!(error instanceof ModelError) || !REFUSALS.includes(error.kind)) throw error
      this.warn(error)
      return excerpt(task)
    }
  }

  private warn({ message }: ModelError): void {
    this.runtime.host.logger.warn('no summary for %s: %s', this.runtime.api.id, message)
  }

  private taskFor(talk: ModelMessage[]): SummaryTask {
    const model = modelOf(this.runtime)
    const { maxContextTokens } = this.runtime.host.models.profileOf(model)
    const previous = this.moderation.textWithout(this.history.checkpoint.summary)
    const messages = this.moderation.without(talk)
    return { client: this.client, model, maxContextTokens, previous, messages }
  }
}
