// Measures the speed and the recall of knowledge search: npm run bench:knowledge
import { appendFile, mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises'
import { cpus, loadavg, tmpdir } from 'node:os'
import { join } from 'node:path'
import { monitorEventLoopDelay } from 'node:perf_hooks'
import { type Agent, loadDirectory } from '@agentdir/directory'
import { Knowledge } from '../packages/core/src/features/knowledge/knowledge'
import { generateDocuments, generateQuery } from './knowledge-corpus'
import faq from './knowledge-faq.json'

const DOCUMENTS = 3000
const QUERIES = 1000
const MIB = 1024 * 1024

const knowledge = new Knowledge((error) => {
  console.error(error)
  process.exitCode = 1
})

async function createAgent(path: string, documents: [string, string][]): Promise<Agent> {
  await mkdir(join(path, 'knowledge'), { recursive: true })
  await writeFile(join(path, 'instructions.md'), 'Answer from the documents.')
  for (const [file, text] of documents) await writeFile(join(path, 'knowledge', file), text)
  const { agent, diagnostics } = await loadDirectory(path)
  if (!agent) throw new Error(JSON.stringify(diagnostics))
  return agent
}

async function time(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now()
  await work()
  return performance.now() - start
}

function index(agent: Agent): Promise<unknown> {
  knowledge.update(agent.name, agent)
  return knowledge.search(agent.name, '', 1)
}

function heapMiB(): number {
  globalThis.gc?.()
  return process.memoryUsage().heapUsed / MIB
}

function ms(value = NaN): string {
  return `${value.toFixed(1)} ms`
}

async function measureSpeed(path: string): Promise<void> {
  const agent = await createAgent(path, generateDocuments(DOCUMENTS))
  const bytes = agent.files.reduce((sum, { size }) => sum + size, 0)
  console.log(`${DOCUMENTS} documents, ${(bytes / MIB).toFixed(1)} MiB`)

  const heapBefore = heapMiB()
  const delay = monitorEventLoopDelay({ resolution: 1 })
  delay.enable()
  console.log(`indexing: ${ms(await time(() => index(agent)))}`)
  delay.disable()
  console.log(`event-loop stall: p99 ${ms(delay.percentile(99) / 1e6)}, max ${ms(delay.max / 1e6)}`)
  console.log(`index: ${(heapMiB() - heapBefore).toFixed(0)} MiB of heap`)

  const times: number[] = []
  for (let count = 0; count < QUERIES; count++) {
    const query = generateQuery(count, 6)
    times.push(await time(() => knowledge.search(agent.name, query, 5)))
  }
  times.sort((a, b) => a - b)
  console.log(`query: p50 ${ms(times[QUERIES * 0.5])}, p99 ${ms(times[QUERIES * 0.99])}`)

  const long = generateQuery(0, 50_000)
  console.log(`50,000-word query: ${ms(await time(() => knowledge.search(agent.name, long, 5)))}`)
  await appendFile(join(path, 'knowledge', '0.md'), '\nOne more line.')
  console.log(`catching up with one edit: ${ms(await time(() => index(agent)))}`)
}

async function measureRecall(path: string): Promise<void> {
  const documents = Object.entries(faq.documents)
  const agent = await createAgent(
    path,
    documents.map(([file, paragraphs]) => [file, paragraphs.join('\n\n')]),
  )
  await index(agent)
  for (const [language, questions] of Object.entries(faq.questions)) {
    const missed: string[] = []
    for (const [question = '', heading] of questions) {
      const passages = await knowledge.search(agent.name, question, 3)
      if (!passages.some(({ headings }) => headings.at(-1) === heading)) missed.push(question)
    }
    const found = questions.length - missed.length
    console.log(`top-3 recall, ${language} (model-written): ${found} of ${questions.length}`)
    for (const question of missed) console.log(`  missed: ${question}`)
  }
}

async function main(): Promise<void> {
  const load = loadavg()[0]?.toFixed(1)
  console.log(`Node ${process.version}, ${cpus().length} x ${cpus()[0]?.model}, load ${load}`)
  const root = await mkdtemp(join(tmpdir(), 'agentdir-bench-'))
  try {
    await measureSpeed(join(root, 'generated'))
    await measureRecall(join(root, 'faq'))
  } finally {
    knowledge.close()
    await rm(root, { recursive: true })
  }
}

void main()
