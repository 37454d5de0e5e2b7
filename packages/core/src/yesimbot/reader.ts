import { posix } from 'node:path'
import type { Resource, ResourceReader } from '@agentdir/host-api'
import { imageTypeOf } from '@agentdir/kit'
import { MODEL_OUTPUT_CHARS, OVERFLOW_FOLDER } from '../kernel/files/overflow'
import { addressOf, normalizePath } from '../kernel/files/paths'
import { MAX_READ_BYTES, textOf } from '../kernel/files/tree'
import { ToolError } from '../kernel/util/tool-errors'
import type { HostChannel } from './host-channel'

/** The `agent://` scheme for one channel, which can reach that channel's agent alone. */
export function agentReader(hosted: HostChannel): ResourceReader {
  return {
    scheme: 'agent',
    prompt: 'Your files: agent://<agent>/<path>',
    setup: (_resources, uri) => open(hosted, uri),
  }
}

async function open(hosted: HostChannel, uri: URL): Promise<Resource> {
  const turn = hosted.current()
  const files = hosted.kernel?.files
  if (!turn || !files) throw new ToolError('no agent serves this channel now')
  if (decodeURIComponent(uri.host) !== turn.agent.name) {
    throw new ToolError(`your files are under ${addressOf(turn.agent, '')}`)
  }

  const address = addressOf(turn.agent, '') + decodeURIComponent(uri.pathname.slice(1))
  const path = normalizePath(turn.agent, address)
  const converted = await files.converted(turn, path, 'model')
  const bytes = converted ? Buffer.from(converted) : await files.readBytes(turn, path)
  const filename = posix.basename(path)
  const imageType = imageTypeOf(bytes)
  const text = converted ?? (imageType ? undefined : textOf(path, bytes))
  if (text === undefined) {
    return { bytes, filename, mediaType: imageType ?? 'application/octet-stream' }
  }

  const whole = { bytes: Buffer.from(text), filename, mediaType: 'text/plain' }
  if (path.startsWith(OVERFLOW_FOLDER)) return whole
  // Such a host counts offsets in what it is given, so a cut would make them wrong.
  if (hosted.features?.pagedRead && whole.bytes.length <= MAX_READ_BYTES) {
    return { ...whole, pageLength: MODEL_OUTPUT_CHARS }
  }
  return {
    ...whole,
    bytes: Buffer.from(files.overflow.cut(turn, text, MODEL_OUTPUT_CHARS)),
  }
}
