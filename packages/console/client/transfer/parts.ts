import { call } from '../shared/call'
import { fromBase64, readAsBase64 } from './bytes'

/** Small enough for a cheap server's line to carry within the time that a call may take. */
const PART_BYTES = 256 * 1024

/** Sends a file's bytes, and gives the id for `finishUpload`. `onSent` may throw to stop it. */
export async function sendParts(file: Blob, onSent: (bytes: number) => void): Promise<string> {
  const id = await call('beginUpload', file.size)
  for (let at = 0; at < file.size; at += PART_BYTES) {
    const part = file.slice(at, at + PART_BYTES)
    await call('uploadPart', id, await readAsBase64(part))
    onSent(part.size)
  }
  return id
}

/** A file, or a folder as a zip. It has no type of its own, so that no browser runs it. */
export async function fetchFile(
  agent: string,
  path: string,
  onProgress?: (share: number) => void,
): Promise<File> {
  const { id, name, size } = await call('beginDownload', agent, path)
  const parts: BlobPart[] = []
  for (let at = 0; at < size; at += PART_BYTES) {
    onProgress?.(at / size)
    parts.push(fromBase64(await call('downloadPart', id, PART_BYTES)))
  }
  return new File(parts, name, { type: 'application/octet-stream' })
}
