import { posix } from 'node:path'
import { imageTypeOf } from '@agentdir/kit'
import { asProblem, ProblemError, type Report } from './diagnostics'
import { fileProblem, mapInBatches, readStart, readText } from './folder/read'
import type { AgentFile, Folder } from './folder/scan'
import { formatSize, LIMITS } from './limits'
import { nearest } from './nearest'

/** A picture in `stickers/`. */
export interface Sticker {
  /** The file's name without its ending. Several files may have one name. */
  readonly name: string
  readonly path: string
  readonly description?: string
}

const IN_FOLDER = /^stickers\//i
/** Notepad may add a second `.txt`. */
const DESCRIPTIONS = /^stickers\/descriptions(?:\.txt){1,2}$/i
/** What Windows leaves in a folder of pictures, and what authors keep beside them. */
const BYSTANDER = /\/(?:thumbs\.db|desktop\.ini|(?:readme|license)(?:\.md|\.txt)?)$/i
const SIGNATURE_BYTES = 12

/** Nothing if there are none. A bad file costs only itself. */
export async function loadStickers(folder: Folder, report: Report): Promise<Sticker[] | undefined> {
  const files = folder.files.filter(({ path }) => IN_FOLDER.test(path) && !BYSTANDER.test(path))
  const list = files.find(({ path }) => DESCRIPTIONS.test(path))
  const pictures = files.filter((file) => file !== list)
  const descriptions = list && (await readDescriptions(folder, list.path, pictures, report))

  const stickers = await mapInBatches(pictures, async (file) => {
    const { path } = file
    try {
      await checkPicture(folder, file)
      return [{ name: nameOf(path), path, description: descriptions?.get(keyOf(nameOf(path))) }]
    } catch (error) {
      report.warn({ file: path }, fileProblem(error))
      return []
    }
  })
  return stickers.some(([sticker]) => sticker) ? stickers.flat() : undefined
}

function nameOf(path: string): string {
  return posix.parse(path).name.trim()
}

function keyOf(name: string): string {
  return name.normalize('NFKC').trim().toLowerCase()
}

async function checkPicture({ root }: Folder, { path, size }: AgentFile): Promise<void> {
  if (!imageTypeOf(await readStart(root, path, SIGNATURE_BYTES))) {
    throw new ProblemError({ code: 'sticker.not-picture' })
  }
  if (size > LIMITS.stickerBytes) {
    const params = { limit: formatSize(LIMITS.stickerBytes) }
    throw new ProblemError({ code: 'sticker.too-large', params })
  }
}

/** Lines of `name: description`, by the names' keys. */
async function readDescriptions(
  { root }: Folder,
  file: string,
  pictures: AgentFile[],
  report: Report,
): Promise<Map<string, string>> {
  const text = await readText(root, file, LIMITS.stickerListBytes).catch((error: unknown) => {
    report.warn({ file }, asProblem(error).problem)
    return ''
  })
  const known = new Set(pictures.map(({ path }) => keyOf(nameOf(path))))
  const descriptions = new Map<string, string>()
  let mistakes = 0
  for (const [index, line] of text.split('\n').entries()) {
    if (!line.trim() || line.startsWith('#')) continue
    const place = { file, line: index + 1 }
    const colon = line.search(/[:：]/)
    const name = keyOf(line.slice(0, colon)).replace(/\.(?:png|jpe?g|gif|webp)$/, '')
    if (colon < 0) report.warn(place, { code: 'sticker.bad-line' })
    else if (known.has(name)) {
      descriptions.set(name, `${descriptions.get(name) ?? ''} ${line.slice(colon + 1)}`.trim())
    } else {
      // Only the first gets a guess, since each guess looks at every name.
      const suggestion = mistakes++ === 0 ? nearest(name, known) : undefined
      report.warn(place, { code: 'sticker.unknown', params: { name }, suggestion })
    }
  }
  return descriptions
}
