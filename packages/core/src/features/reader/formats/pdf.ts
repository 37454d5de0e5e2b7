import { readFile } from 'node:fs/promises'
import { basename, join } from 'node:path'
import { getDocumentProxy } from 'unpdf'
import { MAX_TEXT_BYTES, type Read, type Source, Unreadable } from '../reading'
import { paragraphs } from './markdown'
import { bodySizeOf, layOut, type Line, linesOf } from './pdf-layout'

/** A Chinese font that is not embedded gives codes, which only Adobe's tables turn into text. */
class CMapFiles {
  async fetch({ name }: { name: string }): Promise<object> {
    const table = await readFile(join(__dirname, 'cmaps', `${basename(name)}.bcmap`))
    return { cMapData: new Uint8Array(table), isCompressed: true }
  }
}

// The version of unpdf is exact, since later ones need Node 22.
export async function read({ bytes }: Source): Promise<Read> {
  const pdf = await getDocumentProxy(new Uint8Array(bytes), {
    CMapReaderFactory: CMapFiles,
    useWorkerFetch: false,
    verbosity: 0,
  }).catch((error: Error) => {
    throw error.name === 'PasswordException' ? new Unreadable('password') : error
  })

  const pages: Line[][] = []
  let size = 0
  for (let number = 1; number <= pdf.numPages; number++) {
    const page = await pdf.getPage(number)
    const pieces = (await page.getTextContent()).items.filter((item) => 'str' in item)
    page.cleanup()
    pages.push(linesOf(pieces))
    for (const { str } of pieces) size += str.length
    if (size > MAX_TEXT_BYTES) throw new Unreadable('too-long')
  }

  const blankPages = pages.flatMap((lines, index) => (lines.length > 0 ? [] : index + 1))
  if (blankPages.length === pages.length) throw new Unreadable('scanned')
  const bodySize = bodySizeOf(pages.flat())
  const texts = pages.map((lines, index) =>
    lines.length > 0 ? `# Page ${index + 1}\n\n${layOut(lines, bodySize)}` : '',
  )
  return { text: paragraphs(texts), ...(blankPages.length > 0 && { blankPages }) }
}
