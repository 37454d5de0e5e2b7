import { mkdir, writeFile } from 'node:fs/promises'
import { dirname, join } from 'node:path'

export interface FolderFile {
  /** Relative, with `/`. */
  path: string
  bytes: Uint8Array
  executable?: boolean
}

/** Texts by their paths, as files. */
export function textFiles(texts: Readonly<Record<string, string>>): FolderFile[] {
  return Object.entries(texts).map(([path, text]) => ({ path, bytes: Buffer.from(text) }))
}

/** Writes new files, with the folders that they need. It rejects rather than overwrite one. */
export async function writeFolder(folder: string, files: FolderFile[]): Promise<void> {
  for (const { path, bytes, executable } of files) {
    await mkdir(dirname(join(folder, path)), { recursive: true })
    await writeFile(join(folder, path), bytes, { flag: 'wx', mode: executable ? 0o777 : 0o666 })
  }
}
