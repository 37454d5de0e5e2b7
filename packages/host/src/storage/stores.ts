import { createHash, randomUUID } from 'node:crypto'
import { existsSync } from 'node:fs'
import { readFile, rm } from 'node:fs/promises'
import { join } from 'node:path'
import type { ChannelResources, Resource } from '@agentdir/host-api'
import { hasCode, isHeldOpen, replaceFile, unlessMissing } from '@agentdir/kit'
import { parsed } from '../json'
import type { Quota } from './quota'

/** Matches an address in either store. */
export const STORED_FILE = /^(?:asset|artifact):\/\//

export const ASSET_ID_LENGTH = 32

const ARTIFACT_FORMAT = 1
const FAILURE_FORMAT = 1
const ASSET_ID = /^[0-9a-f]{32}$/
const TOOL_NAME = /^[\w-]+$/
const ARTIFACT_URI = /^artifact:\/\/[\w-]+\/([0-9a-f-]{36})$/

type ErrorCode =
  | 'invalid_resource_uri'
  | 'resource_unavailable'
  | 'resource_not_found'
  | 'resource_too_large'
  | 'resource_read_aborted'
  | 'resource_read_failed'
  | 'timeout'

/** Why a resource could not be opened. The codes are YesImBot's; the message is for the model. */
export class ResourceError extends Error {
  override name = 'ResourceError'

  constructor(
    readonly code: ErrorCode,
    message: string,
    options?: ErrorOptions,
  ) {
    super(message, options)
  }
}

export function save(quota: Quota, path: string, content: Uint8Array | string): Promise<void> {
  return quota.admit(Buffer.byteLength(content), () =>
    replaceFile(path, content).catch((error: unknown) => {
      // Windows does not replace a file that is being read. A name here never changes its content.
      if (!isHeldOpen(error) || !existsSync(path)) throw error
    }),
  )
}

async function load(path: string, uri: string): Promise<Buffer> {
  try {
    return await readFile(path)
  } catch (error) {
    if (!hasCode(error, 'ENOENT')) throw error
    throw new ResourceError('resource_not_found', `${uri} does not exist in this channel`)
  }
}

function invalid(uri: string): ResourceError {
  return new ResourceError('invalid_resource_uri', `${uri} is malformed: copy the address exactly`)
}

/** Files named after their content, so that the same image is kept once. */
export function assetStore(channelFolder: string, quota: Quota): ChannelResources['assets'] {
  const pathOf = (name = ''): string => join(channelFolder, 'assets', name)
  return {
    async put(bytes) {
      const id = createHash('sha256').update(bytes).digest('hex').slice(0, ASSET_ID_LENGTH)
      await save(quota, pathOf(id), bytes)
      return id
    },
    async get(id) {
      if (!ASSET_ID.test(id)) throw invalid(`asset://${id}`)
      return load(pathOf(id), `asset://${id}`)
    },
    clear: () => rm(pathOf(), { recursive: true, force: true }),
  }
}

export interface Failure {
  /** For the operator. */
  reason?: string
  /** For the model, if there is one that it may know. */
  cause?: string
}

/** What became of the links in members' messages. */
export interface Downloads {
  /** Adds an asset under an id that was known before its content. */
  keep(id: string, bytes: Uint8Array): Promise<void>
  noteFailure(id: string, failure: Failure): Promise<void>
  failureOf(id: string): Promise<Failure | undefined>
}

export function downloadStore(channelFolder: string, quota: Quota): Downloads {
  const failure = (id: string): string => join(channelFolder, 'failed-links', `${id}.json`)
  return {
    keep: (id, bytes) => save(quota, join(channelFolder, 'assets', id), bytes),
    noteFailure: (id, why) =>
      save(quota, failure(id), JSON.stringify({ format: FAILURE_FORMAT, ...why })),
    async failureOf(id) {
      const text = await unlessMissing(readFile(failure(id), 'utf8'))
      // A power cut may leave the file empty.
      return text === undefined ? undefined : (Object(parsed(text)) as Failure)
    },
  }
}

/** What tools produce, each file with its media type and name in a JSON file beside it. */
export function artifactStore(channelFolder: string, quota: Quota): ChannelResources['artifacts'] {
  const pathOf = (name = ''): string => join(channelFolder, 'artifacts', name)
  return {
    forTool(tool) {
      if (!TOOL_NAME.test(tool)) {
        throw new Error(`invalid tool name "${tool}": use letters, digits, "_" and "-"`)
      }
      return {
        async put(bytes, { mediaType, filename } = {}) {
          const id = randomUUID()
          const about = { format: ARTIFACT_FORMAT, tool, mediaType, filename }
          await save(quota, pathOf(id), bytes)
          await save(quota, pathOf(`${id}.json`), JSON.stringify(about))
          return `artifact://${tool}/${id}`
        },
      }
    },
    async open(uri) {
      const id = ARTIFACT_URI.exec(uri)?.[1]
      if (!id) throw invalid(uri)
      const about = await load(pathOf(`${id}.json`), uri)
      const { mediaType, filename } = JSON.parse(about.toString()) as Omit<Resource, 'bytes'>
      return { bytes: await load(pathOf(id), uri), mediaType, filename }
    },
    clear: () => rm(pathOf(), { recursive: true, force: true }),
  }
}
