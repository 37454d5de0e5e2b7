import { startSuite } from '../support/suite'
import { until } from '../support/wait'
import { startProvider } from '.'
import type { startEmbeddings } from './embeddings'

const filler = Array.from({ length: 22 }, (_, n) => `# Rule ${n}\nBe kind, part ${n}.`).join('\n')

/** 25 passages. */
export const DOCUMENTS = {
  'knowledge/rules.md': filler,
  'knowledge/install.md': '# Install\nIt runs on Ubuntu.',
  'knowledge/shop.md': '# Shop\nRefund within a week.\n# Misc\nBackup, price, password, Linux.',
}

interface Options {
  files?: Record<string, string>
  baseDir?: string
  config?: object
  embeddingModel?: string
}

/** A bot whose agent `desk` has documents, with `service` as its embedding model. */
export async function startDesk(
  service: Awaited<ReturnType<typeof startEmbeddings>>,
  { files = DOCUMENTS, embeddingModel = service.model, ...options }: Options = {},
) {
  const provider = await startProvider('deepseek')
  const hostConfig = {
    providers: [provider.provider, service.provider],
    embeddingModel,
    maxRetries: 0,
    models: [{ model: service.model, price: { input: 2, output: 0, currency: 'USD' } }],
  }
  const agents = { desk: files, idle: { 'knowledge/idle.md': 'Nobody has bound this agent.' } }
  const suite = await startSuite({ agents, provider, hostConfig, ...options })
  const status = () => suite.operate('agentdir.status')
  return {
    ...suite,
    provider,
    status,
    search: (query: string) => suite.use('searchKnowledge', { query }),
    untilStatus: (pattern: RegExp) => until(async () => pattern.test(await status()), `${pattern}`),
  }
}
