import { randomUUID } from 'node:crypto'
import { formatDiagnostic, LIMITS, localizeImportNote, safeName } from '@agentdir/directory'
import { type Context, Time } from 'koishi'
import { LRUCache } from 'lru-cache'
import { type ShownRequest, showRequest } from '../../kernel/grants/requests'
import type { Kernel } from '../../kernel/kernel'
import { MAX_BYTES } from './bundle'
import { isGitUrl } from './git'
import { install, type Installed, type InstallOptions } from './install'
import { SharingError } from './messages'
import { findItems, readSource, type SourceFiles, type SourceItem, type Upload } from './source'

/** Each can take up `MAX_BYTES`. */
const MAX_STAGED = 4
const KEEP_MS = 30 * Time.minute
/** The refusals whose usual wording names options of the command line. */
const REWORDED = ['bad-name', 'which-agent', 'exists', 'name-bound', 'name-trusted']

type Parts = Pick<Kernel, 'agents' | 'bindings' | 'grants'>

/** What an install would do, for a person to agree to. */
export interface InstallPreview extends Omit<Installed, 'requests' | 'warnings' | 'dropped'> {
  requests: ShownRequest[]
  /** Its warnings, and what a conversion leaves out or changes. */
  notes: string[]
}

/**
 * `ctx.agentdir.staging`: installing in steps. A source is read once and held in memory, so that
 * what is installed is what was previewed, even if its repository has moved on.
 */
export class Staging {
  /** Of one source, packed or unpacked. */
  readonly limits = { bytes: MAX_BYTES, files: LIMITS.entries }
  private readonly sources = new LRUCache<string, Promise<SourceFiles>>({
    max: MAX_STAGED,
    ttl: KEEP_MS,
    ttlAutopurge: true,
  })

  constructor(
    ctx: Context,
    private readonly kernel: Parts,
  ) {
    ctx.on('dispose', () => this.sources.clear())
  }

  /** Begins to read an uploaded file or to fetch a git URL, and gives an id for the other methods. */
  add(source: Upload | string): string {
    if (typeof source === 'string' && !isGitUrl(source)) throw new SharingError('not-git')
    const id = randomUUID()
    const reading = readSource(source)
    // A failure is for whoever asks for the items, who may not have come yet.
    reading.catch(() => undefined)
    this.sources.set(id, reading)
    return id
  }

  /** The agents and skills in it, once it has been read. A `folder` is what `pick` takes. */
  async items(id: string): Promise<SourceItem[]> {
    const items = findItems(await this.sourceWith(id))
    return items.map((item) => ({ ...item, name: safeName(item.name) }))
  }

  /** Writes nothing. A name in use is no refusal here: `existed`, `bound` and `trusted` tell of it. */
  async preview(
    id: string,
    options: Pick<InstallOptions, 'name' | 'pick'> = {},
    locale = 'en-US',
  ): Promise<InstallPreview> {
    const tried = await this.install(id, { ...options, update: true, dryRun: true })
    const { requests, warnings, dropped, ...rest } = tried
    const notes = [
      ...warnings.map((warning) => formatDiagnostic(warning, locale)),
      ...dropped.map((note) => localizeImportNote(note, locale)),
    ]
    return { ...rest, requests: requests.map(showRequest), notes }
  }

  /** As `ctx.agentdir.install`. */
  async install(id: string, options?: InstallOptions): Promise<Installed> {
    try {
      return await installAndLoad(this.kernel, await this.sourceWith(id), options)
    } catch (error) {
      if (!(error instanceof SharingError) || !REWORDED.includes(error.code)) throw error
      throw new SharingError(`staged-${error.code}`, error.params)
    }
  }

  discard(id: string): void {
    this.sources.delete(id)
  }

  private sourceWith(id: string): Promise<SourceFiles> {
    const source = this.sources.get(id)
    if (!source) throw new SharingError('staged-gone')
    return source
  }
}

/** Installs into a running bot. */
export async function installAndLoad(
  { agents, bindings, grants }: Parts,
  source: string | SourceFiles,
  options?: InstallOptions,
): Promise<Installed> {
  // A deleted agent takes these with it when another gets its name.
  const isInherited = (name: string): boolean => !agents.ids.isDeleted(name)
  const bound = [...bindings.names()].filter(isInherited)
  const destination = { root: agents.root, bound, trusted: grants.trusted.filter(isInherited) }
  const installed = await install(source, destination, options)
  if (installed.dryRun) return installed
  await (installed.kind === 'agent' ? agents.scan() : agents.reload(installed.agent))
  return installed
}
