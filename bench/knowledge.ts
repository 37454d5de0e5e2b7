// Measures the speed and the recall of knowledge search: npm run bench:knowledge
import { execFileSync } from 'node:child_process'
import { appendFile, mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises'
import { cpus, loadavg, tmpdir } from 'node:os'
import { join } from 'node:path'
import { monitorEventLoopDelay } from 'node:perf_hooks'
import { type Agent, loadDirectory } from '@agentdir/directory'
import { Knowledge } from '../packages/core/src/features/knowledge/knowledge'
import { generateBooks, generateDocuments, generateQuery } from './knowledge-corpus'
import faq from './knowledge-faq.json'

const DOCUMENTS = 3000
const BOOKS = 15
const QUERIES = 1000
const MIB = 1024 * 1024

const knowledge = new Knowledge((error) => {
  console.error(error)
  process.exitCode = 1
})

async function writeAgent(path: string, documents: [string, string][]): Promise<string> {
  await mkdir(join(path, 'knowledge'), { recursive: true })
  await writeFile(join(path, 'instructions.md'), 'Answer from the documents.')
  for (const [file, text] of documents) await writeFile(join(path, 'knowledge', file), text)
  return path
}

async function loadAgent(path: string): Promise<Agent> {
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

function memoryMiB(): { held: number; resident: number } {
  // Buffers are freed one collection late.
  globalThis.gc?.()
  globalThis.gc?.()
  const { heapUsed, external, rss } = process.memoryUsage()
  return { held: (heapUsed + external) / MIB, resident: rss / MIB }
}

function ms(value = NaN): string {
  return `${value.toFixed(1)} ms`
}

async function measureSpeed(path: string): Promise<void> {
  const agent = await loadAgent(path)
  const bytes = agent.files.reduce((sum, { size }) => sum + size, 0)
  console.log(`\n${agent.files.length - 1} documents, ${(bytes / MIB).toFixed(1)} MiB`)

  const before = memoryMiB()
  const cpu = process.cpuUsage()
  const delay = monitorEventLoopDelay({ resolution: 1 })
  delay.enable()
  console.log(`first answer after a start: ${ms(await time(() => index(agent)))}`)
  delay.disable()
  const { user, system } = process.cpuUsage(cpu)
  console.log(`  processor time, all threads: ${ms((user + system) / 1000)}`)
  console.log(`event-loop stall: p99 ${ms(delay.percentile(99) / 1e6)}, max ${ms(delay.max / 1e6)}`)
  const after = memoryMiB()
  for (const kind of ['held', 'resident'] as const) {
    const grown = after[kind] - before[kind]
    console.log(`${kind}: ${grown.toFixed(0)} MiB, ${((grown * MIB) / bytes).toFixed(1)} a MiB`)
  }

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
  await writeAgent(
    path,
    documents.map(([file, paragraphs]) => [file, paragraphs.join('\n\n')]),
  )
  const agent = await loadAgent(path)
  await index(agent)
  for (const [language, questions] of Object.entries(faq.questions)) {
    const missed: string[] = []
    let weak = 0
    for (const [question = '', heading] of questions) {
      const passages = await knowledge.search(agent.name, question, 3)
      const right = passages.find(({ item }) => item.headings.at(-1) === heading)
      if (!right) missed.push(question)
      else if (right.weak) weak++
    }
    const found = questions.length - missed.length
    console.log(`top-3 recall, ${language} (model-written): ${found} of ${questions.length}`)
    console.log(`  found, but called weak: ${weak}`)
    for (const question of missed) console.log(`  missed: ${question}`)
  }

  const trusted: string[] = []
  for (const question of faq.unanswered) {
    const passages = await knowledge.search(agent.name, question, 5)
    if (passages.some(({ weak }) => !weak)) trusted.push(question)
  }
  const { length } = faq.unanswered
  console.log(`unanswered, with weak matches or none: ${length - trusted.length} of ${length}`)
  for (const question of trusted) console.log(`  not called weak: ${question}`)
}

/** In a new process, as after a restart. */
function measureAfresh(path: string): void {
  execFileSync(process.execPath, [...process.execArgv, __filename, path], { stdio: 'inherit' })
}

async function main(): Promise<void> {
  const load = loadavg()[0]?.toFixed(1)
  console.log(`Node ${process.version}, ${cpus().length} x ${cpus()[0]?.model}, load ${load}`)
  const root = await mkdtemp(join(tmpdir(), 'agentdir-bench-'))
  try {
    await measureRecall(join(root, 'faq'))
    measureAfresh(await writeAgent(join(root, 'mixed'), generateDocuments(DOCUMENTS)))
    measureAfresh(await writeAgent(join(root, 'chinese'), generateBooks(BOOKS)))
  } finally {
    knowledge.close()
    await rm(root, { recursive: true })
  }
}

const [, , folder] = process.argv
void (folder ? measureSpeed(folder) : main())
