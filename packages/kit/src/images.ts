/** The formats that both models and chat platforms take, by how their files begin. */
const SIGNATURES: [mediaType: string, start: RegExp][] = [
  ['image/png', /^\x89PNG/],
  ['image/jpeg', /^\xFF\xD8\xFF/],
  ['image/gif', /^GIF8[79]a/],
  ['image/webp', /^RIFF.{4}WEBP/s],
]
const SIGNATURE_BYTES = 12

/**
 * The media type of an image in a common format, or nothing for any other file. The bytes count for
 * more than a `label`, since providers refuse a whole request over one mislabelled image.
 */
export function imageTypeOf(bytes: Uint8Array, label?: string): string | undefined {
  const start = String.fromCharCode(...bytes.subarray(0, SIGNATURE_BYTES))
  const format =
    SIGNATURES.find(([, signature]) => signature.test(start)) ??
    SIGNATURES.find(([mediaType]) => mediaType === label)
  return format?.[0]
}
