import { setTimeout as sleep } from 'node:timers/promises'
import type { InstallPreview, SourceItem, Staging } from 'koishi-plugin-agentdir'
import type { Call } from '../call'
import { Refusal } from '../refusal'

/** The page gives up on an answer after 60 s, and git may take longer. */
const PATIENCE_MS = 20_000

export interface InstallChoice {
  pick: string
  name: string
}

export interface Download {
  base64: string
  leftOut: string[]
  variables: string[]
}

export async function createAgent({ agentdir, locale }: Call, name: string): Promise<void> {
  await agentdir.create(name, locale)
}

/** What the install dialog needs before anything is chosen. */
export function installSetting({ agentdir }: Call): {
  limits: Staging['limits']
  agents: string[]
} {
  const agents = agentdir.list().flatMap(({ snapshot }) => snapshot?.name ?? [])
  return { limits: agentdir.staging.limits, agents }
}

export function stageUpload({ agentdir }: Call, name: string, base64: string): string {
  return agentdir.staging.add({ name, bytes: Buffer.from(base64, 'base64') })
}

export function stageRepository({ agentdir }: Call, url: string): string {
  return agentdir.staging.add(url)
}

/** Null while the source is still being fetched: ask again. */
export function stagedItems({ agentdir }: Call, id: string): Promise<SourceItem[] | null> {
  return Promise.race([agentdir.staging.items(id), sleep(PATIENCE_MS, null, { ref: false })])
}

export function previewStaged(
  { agentdir, locale }: Call,
  id: string,
  { pick, name }: InstallChoice,
): Promise<InstallPreview> {
  return agentdir.staging.preview(id, { pick, name }, locale)
}

export async function installStaged(
  { agentdir }: Call,
  id: string,
  { pick, name }: InstallChoice,
  update: boolean,
): Promise<void> {
  await agentdir.staging.install(id, { pick, name, update })
}

export function discardStaged({ agentdir }: Call, id: string): void {
  agentdir.staging.discard(id)
}

export async function exportAgent({ agentdir }: Call, agent: string): Promise<Download> {
  // Core would also take the path of any folder.
  if (!agentdir.list().some(({ name }) => name === agent)) throw new Refusal('no-agent')
  const { zip, leftOut, variables } = await agentdir.export(agent)
  return { base64: Buffer.from(zip).toString('base64'), leftOut, variables }
}
