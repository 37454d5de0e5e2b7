import { existsSync } from 'node:fs'
import { mkdir, mkdtemp, readdir, realpath, rm, writeFile } from 'node:fs/promises'
import { basename, join, resolve } from 'node:path'
import {
  type Diagnostic,
  type ImportNote,
  loadDirectory,
  namesakeOf,
  operatorZone,
  safeName,
  withTimezone,
  writeFolder,
} from '@agentdir/directory'
import { messageOf, unlessMissing } from '@agentdir/kit'
import { writeStamp } from '../../kernel/agents/snapshot'
import { type GrantRequest, requestsOf } from '../../kernel/grants/requests'
import { isInside, move } from '../../kernel/util/files'
import { validate } from './bundle'
import { SharingError } from './messages'
import { type Item, pickItem, readSource, type SourceFiles } from './source'

/** Under the root, where a bot ignores whatever begins with a dot. */
const BACKUPS = '.backups'

export interface InstallOptions {
  /** The agent's name, if not that of its folder. For a skill, the agent that gets it. */
  name?: string
  /** The name or folder of one item, where the source holds several. */
  pick?: string
  /** Takes over a name that is in use. What was there is kept as a backup. */
  update?: boolean
  /** Validates and reports, and installs nothing. */
  dryRun?: boolean
  /** The operator's zone, for an agent that names none. Default: this machine's. */
  timezone?: string
}

/** Where agents are installed, and the names that its bot is known to bind and to trust. */
export interface Destination {
  root: string
  bound?: string[]
  trusted?: string[]
}

export interface Installed {
  kind: Item['kind']
  name: string
  /** The agent itself, or the one that has the skill. */
  agent: string
  path: string
  description?: string
  /** The paths of its files, below its own folder. */
  files: string[]
  /** Whether something was there already, which only `update` replaces. */
  existed: boolean
  /** Where the version that it replaced is now. */
  backup?: string
  requests: GrantRequest[]
  /** Whether a binding, or `trusted`, names the agent. */
  bound: boolean
  trusted: boolean
  warnings: readonly Diagnostic[]
  leftOut: string[]
  dropped: readonly ImportNote[]
  dryRun: boolean
}

/** A validated folder that waits to be moved in. */
interface Draft extends Pick<
  Installed,
  'name' | 'agent' | 'path' | 'description' | 'requests' | 'warnings'
> {
  folder: string
  /** What is there now, if it exists. */
  replaces: string
}

/**
 * Installs an agent or a skill from a folder, a zip, a git URL or a file that `import` reads. None
 * of its code runs. It appears whole or not at all: a refusal rejects with a SharingError.
 */
export async function install(
  source: string | SourceFiles,
  destination: Destination,
  options: InstallOptions = {},
): Promise<Installed> {
  const picked = pickItem(
    typeof source === 'string' ? await readSource(source) : source,
    options.pick,
  )
  const zone = picked.kind === 'agent' ? operatorZone(options.timezone) : undefined
  const item = { ...picked, files: withTimezone(picked.files, zone) }
  const root = resolve(destination.root)
  let scratch: string | undefined
  try {
    await mkdir(root, { recursive: true })
    // Beside the agents, since a rename is atomic only within one file system.
    scratch = await mkdtemp(join(root, '.install-'))
    const prepare = item.kind === 'agent' ? draftAgent : draftSkill
    const { folder, replaces, ...draft } = await prepare(item, scratch, root, options.name)

    const other = namesakeOf(draft.path)
    if (other && other !== basename(replaces))
      throw new SharingError('other-case', { name: basename(draft.path), other })

    const { update, dryRun = false } = options
    const bound = destination.bound?.includes(draft.agent) ?? false
    const trusted = destination.trusted?.includes(draft.agent) ?? false
    const existed = existsSync(replaces)
    if (!update && existed) throw new SharingError('exists', { path: replaces })
    if (!update && item.kind === 'agent' && (bound || trusted)) {
      throw new SharingError(bound ? 'name-bound' : 'name-trusted', { name: draft.name })
    }

    const backups = join(root, BACKUPS, draft.agent)
    const backup = dryRun ? undefined : await moveIn(folder, draft.path, replaces, backups)
    const { kind, leftOut, dropped = [] } = item
    const files = item.files.map(({ path }) => path).sort()
    return { ...draft, kind, files, existed, backup, bound, trusted, leftOut, dropped, dryRun }
  } catch (error) {
    if (error instanceof SharingError) throw error
    throw new SharingError('cannot-write', { path: root, reason: messageOf(error) })
  } finally {
    if (scratch) await rm(scratch, { recursive: true, force: true, maxRetries: 3 })
  }
}

async function draftAgent(item: Item, scratch: string, root: string, as?: string): Promise<Draft> {
  const name = as ?? safeName(item.name)
  if (!name || name !== safeName(name)) {
    throw new SharingError('bad-name', { name: as ?? item.name })
  }
  const folder = join(scratch, name)
  await writeFolder(folder, item.files)
  await writeStamp(folder)
  const { agent, warnings } = await validate(folder)
  const path = join(root, name)
  const { description } = agent
  const requests = requestsOf(agent)
  return { name, agent: name, description, folder, path, replaces: path, requests, warnings }
}

/** The loader reads only whole agents, so the skill is tried in an otherwise empty one. */
async function draftSkill(item: Item, scratch: string, root: string, to?: string): Promise<Draft> {
  const agents = (await readdir(root)).filter((name) => !name.startsWith('.'))
  if (to === undefined || !agents.includes(to)) {
    throw new SharingError('which-agent', { root, agents: agents.join(', ') || '-' })
  }
  const { agent: owner } = await loadDirectory(join(root, to))
  if (!owner) throw new SharingError('broken-agent', { path: join(root, to) })
  const skills = join(owner.path, 'skills')
  const target = await unlessMissing(realpath(skills))
  if (target && !isInside(owner.path, target)) throw new SharingError('link', { path: skills })

  const folder = join(scratch, 'skills', safeName(item.name) || 'skill')
  await writeFolder(folder, item.files)
  await writeFile(join(scratch, 'instructions.md'), 'Tries a skill.')
  const { agent, warnings } = await validate(scratch, { needsSkill: true })

  const name = agent.skills[0]?.name ?? item.name
  const path = join(root, to, 'skills', safeName(name) || basename(folder))
  const earlier = owner.skills.find((skill) => skill.name === name)
  return {
    name,
    agent: to,
    description: agent.skills[0]?.description,
    folder,
    path,
    replaces: earlier ? join(root, to, earlier.folder ?? earlier.file) : path,
    requests: [],
    // Its folder is about to get its name.
    warnings: warnings.filter(({ code }) => code !== 'skill.other-name'),
  }
}

/** Resolves to where `replaces` has gone, if it existed. A failure puts it back. */
async function moveIn(
  folder: string,
  path: string,
  replaces: string,
  backups: string,
): Promise<string | undefined> {
  let backup: string | undefined
  if (existsSync(replaces)) {
    const time = new Date().toISOString().replace(/[:.]/g, '-')
    backup = join(backups, time, basename(replaces))
    await move(replaces, backup)
  }
  try {
    await move(folder, path)
    return backup
  } catch (error) {
    if (backup) await move(backup, replaces)
    throw error
  }
}
