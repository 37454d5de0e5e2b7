import { join } from 'node:path'
import { messageOf } from '@agentdir/kit'
import { type Element, h, type Session } from 'koishi'
import type { Kernel } from '../../../kernel/kernel'
import type { Embedder } from '../../../kernel/turn/host'
import type { Turn } from '../../../kernel/turn/turn'
import { isKnowledgeFile } from '../files'
import { AgentVectors, type Parts as VectorParts, VECTORS_FOLDER } from './agent-vectors'
import { fuse, type Match } from './fusion'
import { sweepVectors } from './vector-file'

export type Parts = VectorParts &
  Pick<Kernel, 'agents' | 'bindings' | 'host' | 'members' | 'lifetime'>

/** So many of the matches by meaning take part in a search. */
const MAX_MATCHES = 20

/** Search by meaning, for as long as the host has an embedding model. */
export class Meaning {
  private readonly byAgent = new Map<string, AgentVectors>()
  /** Why the model that is set cannot be used. */
  private fault?: string

  constructor(private readonly parts: Parts) {}

  /** Begins on the agents that serve somewhere. Nobody pays for the documents of the others. */
  start(): void {
    for (const name of [...this.parts.bindings.names(), ...this.byAgent.keys()])
      this.vectorsOf(name)
  }

  /** Follows an agent that has loaded, reloaded or gone. */
  update(name: string): void {
    const agent = this.parts.agents.get(name)?.snapshot
    const known = this.byAgent.get(name)
    if (known && known === this.vectorsOf(name) && agent) known.follow(agent)
    this.start()
  }

  /** An operator need not wait for the end of a pause. */
  resume(name: string): void {
    const vectors = this.byAgent.get(name)
    if (vectors) vectors.outage = undefined
    vectors?.resume()
  }

  /** Joins what words have found with what meaning finds. */
  async join(byWords: Match[], query: string, turn: Turn, signal: AbortSignal): Promise<Match[]> {
    const vectors = query.trim() ? this.vectorsOf(turn.agent.name) : undefined
    const byMeaning = (await vectors?.search(query, turn, signal)) ?? []
    return byMeaning.length > 0 ? fuse(byWords, byMeaning.slice(0, MAX_MATCHES)) : byWords
  }

  status(session: Session, name: string): Element[][] {
    const line = (key: string, params: object): Element[] =>
      session.i18n(`agentdir.meaning.${key}`, params)
    // A service's own words name its address.
    const isOperator = this.parts.members.isOperator(session)
    const why = (key: string, reason: string): Element[] =>
      line(key, { reason: isOperator ? h.text(reason) : line('see-log', {}) })
    if (!this.parts.agents.get(name)?.snapshot?.files.some(isKnowledgeFile)) return []
    const vectors = this.vectorsOf(name)
    if (!vectors) return this.fault ? [why('words-alone', this.fault)] : []
    const { space, embedder, holdUp, outage } = vectors
    const total = space?.entries.length ?? 0
    const done = total - (space?.missing().length ?? 0)
    const lines = [line(space ? 'progress' : 'starting', { model: embedder.model, done, total })]
    if (holdUp?.kind === 'budget') lines.push(line('budget', {}))
    if (holdUp?.kind === 'failed') lines.push(why('failed', holdUp.reason))
    if (outage) lines.push(why('words-alone', outage.reason))
    return lines
  }

  /** Deletes what agents and models that are long gone have left. */
  sweep(): Promise<void> {
    const { dataDir, now } = this.parts
    const inUse = [...this.byAgent.values()].map(({ fileName }) => fileName)
    return sweepVectors(join(dataDir, VECTORS_FOLDER), inUse, now())
  }

  async close(): Promise<void> {
    await Promise.all([...this.byAgent.values()].map((vectors) => vectors.close()))
  }

  private vectorsOf(name: string): AgentVectors | undefined {
    const { agents, lifetime } = this.parts
    if (lifetime.aborted) return undefined
    const agent = agents.get(name)?.snapshot
    const embedder = agent?.files.some(isKnowledgeFile) ? this.embedder() : undefined
    const known = this.byAgent.get(name)
    if (known && known.embedder.model === embedder?.model) {
      // The host may have been loaded again, with other keys.
      known.embedder = embedder
      return known
    }
    void known?.close()
    this.byAgent.delete(name)
    if (agent && embedder) this.byAgent.set(name, new AgentVectors(this.parts, agent, embedder))
    return this.byAgent.get(name)
  }

  private embedder(): Embedder | undefined {
    const before = this.fault
    this.fault = undefined
    try {
      return this.parts.host.embedder()
    } catch (error) {
      this.fault = messageOf(error)
      if (this.fault !== before) this.parts.log.warn('embedding-unusable', { reason: this.fault })
      return undefined
    }
  }
}
