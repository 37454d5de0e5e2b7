import type { FileHandle } from 'node:fs/promises'
import { Reader } from '@zip.js/zip.js'

/** Gives zip.js the first `size` bytes of an open file, a piece at a time. */
export class FileReader extends Reader<FileHandle> {
  constructor(
    private readonly file: FileHandle,
    size: number,
  ) {
    super(file)
    this.size = size
  }

  override async readUint8Array(position: number, wanted: number): Promise<Uint8Array> {
    const length = Math.max(0, Math.min(wanted, this.size - position))
    const { buffer, bytesRead } = await this.file.read(new Uint8Array(length), 0, length, position)
    return buffer.subarray(0, bytesRead)
  }
}

/** Takes what zip.js writes, and leaves the file open. */
export function sinkOf(file: FileHandle): WritableStream<Uint8Array> {
  return new WritableStream({ write: (chunk) => file.writeFile(chunk) })
}
