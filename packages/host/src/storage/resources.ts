import { existsSync } from 'node:fs'
import { join } from 'node:path'
import type { ChannelResources, ChannelScope, Resource, ResourceReader } from '@agentdir/host-api'
import { imageTypeOf, withDeadline } from '@agentdir/kit'
import { toError } from '../errors'
import { identityOf } from '../scope'
import { safeName } from './names'
import { Quota } from './quota'
import {
  artifactStore,
  assetStore,
  type Downloads,
  downloadStore,
  ResourceError,
  save,
} from './stores'

export const MAX_RESOURCE_BYTES = 5 * 1024 * 1024
const READ_TIMEOUT_MS = 30_000
const OWN_SCHEMES = ['asset', 'artifact']
const URI = /^[a-z][a-z\d+.-]*:\/\/[^/@:?#]*(\/[^?#%]+)$/i

interface Registration {
  reader: ResourceReader
  /** The folder of the one channel that it serves, unless it serves all. */
  only?: string
}

/** Readers written for YesImBot count on these forms being refused before they are called. */
function parseUri(uri: string): URL {
  const segments = URI.exec(uri)?.[1]?.split('/')
  if (segments && !segments.includes('.') && !segments.includes('..') && URL.canParse(uri)) {
    return new URL(uri)
  }
  const form = 'scheme://name/path, without "?", "#", "%", or "." and ".." as folders'
  throw new ResourceError('invalid_resource_uri', `${uri} is not an address: write ${form}`)
}

async function readThrough(
  resources: ChannelResources,
  uri: string,
  signal: AbortSignal,
): Promise<Resource> {
  if (uri.startsWith('artifact://')) return resources.artifacts.open(uri)
  if (uri.startsWith('asset://')) {
    const bytes = await resources.assets.get(uri.slice('asset://'.length))
    return { bytes, mediaType: imageTypeOf(bytes) }
  }

  const url = parseUri(uri)
  const readers = resources.listReaders()
  const reader = readers.find(({ scheme }) => `${scheme.toLowerCase()}:` === url.protocol)
  if (reader) return reader.setup(resources, url, { signal, maxBytes: MAX_RESOURCE_BYTES })
  const known = [...readers.map(({ scheme }) => scheme), ...OWN_SCHEMES].join(', ')
  throw new ResourceError('resource_unavailable', `cannot read ${uri}: the schemes are ${known}`)
}

async function open(
  resources: ChannelResources,
  uri: string,
  signal?: AbortSignal,
): Promise<Resource> {
  const late = (): Error => new ResourceError('timeout', `reading ${uri} took too long`)
  try {
    const resource = await withDeadline({ signal, ms: READ_TIMEOUT_MS, late }, (limited) =>
      readThrough(resources, uri, limited),
    )
    if (resource.bytes.length <= MAX_RESOURCE_BYTES) return resource
    throw new ResourceError(
      'resource_too_large',
      `${uri} is larger than ${MAX_RESOURCE_BYTES} bytes`,
    )
  } catch (cause) {
    if (cause instanceof ResourceError) throw cause
    const code = signal?.aborted ? 'resource_read_aborted' : 'resource_read_failed'
    throw new ResourceError(code, toError(cause).message, { cause })
  }
}

/** Whether any address could be opened in this channel. */
export function hasAnythingToRead(resources: ChannelResources): boolean {
  if (resources.listReaders().length > 0) return true
  return ['assets', 'artifacts'].some((store) => existsSync(join(resources.path, store)))
}

/** The channels' folders, and the readers that plugins register. */
export class Resources {
  private readonly registrations = new Set<Registration>()
  private readonly quota: Quota

  constructor(
    private readonly root: string,
    private readonly imageInput: boolean,
    quotaBytes: number,
  ) {
    this.quota = new Quota(join(root, 'channels'), quotaBytes)
  }

  use(reader: ResourceReader, only?: string): () => void {
    const rivals = only ? this.readersOf(only) : [...this.registrations].map((it) => it.reader)
    const taken = [...OWN_SCHEMES, ...rivals.map(({ scheme }) => scheme.toLowerCase())]
    if (taken.includes(reader.scheme.toLowerCase())) {
      throw new Error(`resource scheme "${reader.scheme}" is taken`)
    }
    const registration = { reader, only }
    this.registrations.add(registration)
    return () => void this.registrations.delete(registration)
  }

  /** A view that holds no state and makes no file. */
  of(scope: ChannelScope): ChannelResources {
    const path = join(this.root, 'channels', safeName(identityOf(scope)))
    const resources: ChannelResources = {
      path,
      imageInput: this.imageInput,
      assets: assetStore(path, this.quota),
      artifacts: artifactStore(path, this.quota),
      openStrict: (uri, signal) => open(resources, uri, signal),
      // By contract, this is the form for callers that do not care why it failed.
      open: (uri, signal) => open(resources, uri, signal).catch(() => undefined),
      listReaders: () => this.readersOf(path),
      use: (reader) => this.use(reader, path),
    }
    return resources
  }

  downloadsOf(scope: ChannelScope): Downloads {
    return downloadStore(this.of(scope).path, this.quota)
  }

  /** Writes a file in a channel's folder, within the quota. */
  keep(path: string, content: string): Promise<void> {
    return save(this.quota, path, content)
  }

  private readersOf(path: string): ResourceReader[] {
    return [...this.registrations]
      .filter(({ only }) => !only || only === path)
      .map(({ reader }) => reader)
  }
}
