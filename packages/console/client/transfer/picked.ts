export const MAX_PICKED = 2000
/** The server leaves these alone too, and a dropped .git would use up the limit. */
const HIDDEN = /(^|\/)(\.[^/]*|node_modules)(?=\/|$)/i

/** A file, or without `file` an empty folder. */
export interface Item {
  /** From the folder that it is to go into. */
  path: string
  file?: File
}

/** What the operator chose or dropped. */
export interface Picked {
  items: Item[]
  /** The hidden files and folders, which stay behind. */
  hidden: string[]
}

export function fromInput(files: File[]): Picked {
  const items: Item[] = []
  const hidden = new Set<string>()
  for (const file of files) {
    const path = file.webkitRelativePath || file.name
    const match = HIDDEN.exec(path)
    if (match) hidden.add(path.slice(0, match.index + match[0].length))
    else items.push({ path, file })
  }
  return { items, hidden: [...hidden] }
}

/** It stops looking once there are too many. */
export async function fromDrop({ items, files }: DataTransfer): Promise<Picked> {
  // A drop can be read only until the first await.
  const entries = [...items].flatMap((item) => item.webkitGetAsEntry() ?? [])
  if (entries.length === 0) return fromInput([...files])
  const picked: Picked = { items: [], hidden: [] }

  async function visit(entry: FileSystemEntry): Promise<void> {
    const path = entry.fullPath.slice(1)
    if (picked.items.length > MAX_PICKED) return
    if (HIDDEN.test(path)) {
      picked.hidden.push(path)
    } else if (entry.isFile) {
      picked.items.push({ path, file: await fileOf(entry as FileSystemFileEntry) })
    } else {
      const children = await childrenOf(entry as FileSystemDirectoryEntry)
      if (children.length === 0) picked.items.push({ path })
      for (const child of children) await visit(child)
    }
  }

  for (const entry of entries) await visit(entry)
  return picked
}

function fileOf(entry: FileSystemFileEntry): Promise<File> {
  return new Promise((resolve, reject) => entry.file(resolve, reject))
}

/** Chromium gives a hundred at a time. */
async function childrenOf(folder: FileSystemDirectoryEntry): Promise<FileSystemEntry[]> {
  const reader = folder.createReader()
  const children: FileSystemEntry[] = []
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) =>
      reader.readEntries(resolve, reject),
    )
    if (batch.length === 0) return children
    children.push(...batch)
  }
}
