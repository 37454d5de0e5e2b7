import { convertToHtml, images } from 'mammoth'
import type { Read, Source } from '../reading'
import { markdownOf } from './html'
import { OfficeFile } from './office'

export async function read({ bytes }: Source): Promise<Read> {
  // Refuses a bomb before mammoth unpacks it.
  new OfficeFile(bytes)
  const { value } = await convertToHtml(
    { buffer: Buffer.from(bytes) },
    {
      styleMap: ["p[style-name='Title'] => h1:fresh"],
      convertImage: images.imgElement(async () => ({ src: '' })),
    },
  )
  return { text: markdownOf(value) }
}
