import { join } from 'node:path'
import { type Agent, type Diagnostic, localize } from '@agentdir/directory'
import type { Context } from 'koishi'
import type { Kernel } from '../../kernel/kernel'
import { KeyedLock } from '../../kernel/util/keyed-lock'
import { ToolError } from '../../kernel/util/tool-errors'
import { explain, kindOf } from '../reader'
import { isDocument } from './files'
import { Knowledge } from './knowledge'
import type { Passage } from './passages'
import { Readings } from './readings'
import { findBinaries, type KnowledgeFile, survey, warningsOf } from './survey'
import { DEFAULT_PASSAGES } from './tools'

export type DocumentParts = Pick<Kernel, 'agents' | 'files' | 'cacheDir' | 'lifetime' | 'log'>

/** `ctx.agentdir.knowledge` */
export interface KnowledgeApi {
  /** The files under an agent's `knowledge/`, once all are read. Problems are worded in `locale`. */
  list(agent: string, locale?: string): Promise<KnowledgeFile[]>
  /** The Markdown that was read from a document. It rejects, with the cause, if there is none. */
  text(agent: string, file: string): Promise<string>
  /** The best passages for a query, by its words alone, which costs nothing. */
  search(agent: string, query: string): Promise<FoundPassage[]>
}

/** A `weak` one has little of the query. */
export type FoundPassage = Passage & { weak: boolean }

/** Code parses these itself, so it gets them as they are. */
const TEXT_KINDS = ['csv', 'html', 'json']

/** What `agentdir check` says of an agent's documents. It needs no Koishi app. */
export async function checkDocuments(agent: Agent): Promise<Diagnostic[]> {
  return warningsOf(await survey(agent, new Readings(), await findBinaries(agent)))
}

/** Indexes each agent's documents in the background, and adds what is wrong to its diagnostics. */
export function followDocuments(
  ctx: Context,
  kernel: DocumentParts,
): { knowledge: Knowledge; api: KnowledgeApi } {
  const { agents, lifetime, log } = kernel
  const onError = (error: unknown): void => log.unexpected('cannot keep a document’s text', error)
  const folder = join(kernel.cacheDir, 'readings')
  const readings = new Readings({ folder, signal: lifetime, onError })
  const knowledge = new Knowledge(
    (error) => log.unexpected('cannot index a document', error),
    readings,
  )
  const filesOf = async (agent: Agent): Promise<KnowledgeFile[]> =>
    survey(agent, readings, await knowledge.binaries(agent.name))
  const locks = new KeyedLock()
  const reviewed = new WeakSet<Agent>()

  async function review(name: string): Promise<void> {
    const agent = agents.get(name)?.snapshot
    if (lifetime.aborted || (agent && reviewed.has(agent))) return
    if (agent) reviewed.add(agent)
    const files = agent ? await filesOf(agent) : []
    if (lifetime.aborted) return
    agents.setFindings(name, warningsOf(files))
    await readings.keepOnly(name, new Set(files.map(({ file }) => file)))
  }
  ctx.on('agentdir/agent-updated', (name) => {
    knowledge.update(name, agents.get(name)?.snapshot)
    locks.run(name, () => review(name)).catch(onError)
  })
  ctx.on('dispose', () => knowledge.close())

  async function textOf(agent: Agent, file: string): Promise<string> {
    const reading = isDocument(file) ? await readings.of(agent, file) : undefined
    if (!reading) throw new ToolError(`there is no document "${file}"`)
    if ('cause' in reading) throw new ToolError(`"${file}" cannot be read. ${explain(reading)}`)
    return reading.text
  }
  kernel.files.converters.add(ctx, (agent, path, reader) => {
    const asItIs = reader === 'code' && TEXT_KINDS.includes(kindOf(path) ?? '')
    return isDocument(path) && !asItIs ? textOf(agent, path) : undefined
  })

  const api: KnowledgeApi = {
    async list(name, locale = 'en-US') {
      const files = await filesOf(agents.serving(name))
      return files.map(({ problem, ...file }) => ({
        ...file,
        ...(problem && { problem: { ...problem, message: localize(problem, locale) } }),
      }))
    },
    text: async (name, file) => textOf(agents.serving(name), file),
    async search(name, query) {
      const matches = await knowledge.search(agents.serving(name).name, query, DEFAULT_PASSAGES)
      return matches.map(({ item, weak }) => ({ ...item, weak: Boolean(weak) }))
    },
  }
  return { knowledge, api }
}
