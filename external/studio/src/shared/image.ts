/** A picture in a bridge's answer, in the form in which the model gets to see it. */
export function imageOf(bytes: Uint8Array): { __image: { base64: string } } {
  return { __image: { base64: Buffer.from(bytes).toString('base64') } }
}
