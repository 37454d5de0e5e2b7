import { h } from 'koishi'
import sharp from 'sharp'
import { imagesOf } from '../../../tests/providers'

export const refusal = (message: string, status = 400) => ({ status, body: { error: { message } } })
export const plain = (background: string, width = 16, height = 16) =>
  sharp({ create: { width, height, channels: 3, background } })
export const attach = (...images: Buffer[]) => images.map((it) => h.image(it, 'image/png')).join('')
export const bytesIn = (request) => imagesOf(request).map(({ data }) => Buffer.from(data, 'base64'))

export async function aboutImage(bytes: Buffer) {
  const { format, width, height } = await sharp(bytes).metadata()
  return `${format} ${width}x${height}`
}
