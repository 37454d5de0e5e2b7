import type { Awaitable } from 'koishi'

export interface Resource {
  bytes: Uint8Array
  /** A bare `type/subtype`, without a charset. */
  mediaType?: string
  filename?: string
  /** With `features.pagedRead`: how many characters `read` gives at a time, if fewer than usual. */
  pageLength?: number
}

export interface ResourceReader {
  scheme: string
  /** One line for the description of the `read` tool. */
  prompt: string
  /** Runs on every read. The channel is known only by `resources.path`. */
  setup(
    resources: ChannelResources,
    uri: URL,
    options: { signal: AbortSignal; maxBytes: number },
  ): Awaitable<Resource>
}

export interface ChannelResources {
  /** The channel's data folder. */
  path: string
  assets: {
    /** Resolves to the id in `asset://<id>`. */
    put(bytes: Uint8Array): Promise<string>
    get(id: string): Promise<Uint8Array>
    clear(): Promise<void>
  }
  artifacts: {
    forTool(name: string): {
      /** Resolves to `artifact://<name>/<uuid>`. */
      put(bytes: Uint8Array, metadata?: Omit<Resource, 'bytes'>): Promise<string>
    }
    open(uri: string): Promise<Resource>
    clear(): Promise<void>
  }
  open(uri: string, signal?: AbortSignal): Promise<Resource | undefined>
  /** Throws an error whose `code` says why. */
  openStrict(uri: string, signal?: AbortSignal): Promise<Resource>
  listReaders(): readonly ResourceReader[]
  /** Registers a reader for this channel alone. */
  use(reader: ResourceReader): () => void
  /** An older YesImBot: `null` when the model is given no images. */
  imageBudget?: object | null
  /** Other hosts: whether the model is given images. */
  imageInput?: boolean
}
