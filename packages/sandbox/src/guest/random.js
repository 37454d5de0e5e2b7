import { native } from './kernel.js'
import { bytesOf, tagOf } from './values.js'

export const crypto = {
  getRandomValues(array) {
    if (!ArrayBuffer.isView(array) || !/int/i.test(tagOf(array))) {
      throw new TypeError('getRandomValues needs an integer typed array')
    }
    const bytes = bytesOf(array)
    const text = native('random', bytes.length)
    for (let index = 0; index < bytes.length; index++) bytes[index] = text.charCodeAt(index)
    return array
  },
  randomUUID: () => native('randomUUID'),
}

let a, b, c, counter

/** The sfc32 generator. */
function next() {
  const result = (a + b + counter) | 0
  counter = (counter + 1) | 0
  a = b ^ (b >>> 9)
  b = (c + (c << 3)) | 0
  c = (((c << 21) | (c >>> 11)) + result) | 0
  return result
}

export function random() {
  // Not while loading, or every run would find the same seed in the snapshot. QuickJS's own
  // generator has that flaw.
  if (counter === undefined) [a, b, c, counter] = native('seed')
  return ((next() >>> 5) * 2 ** 26 + (next() >>> 6)) / 2 ** 53
}
