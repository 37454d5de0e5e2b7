import { readFileSync } from 'node:fs'
import { createRequire } from 'node:module'

/** Whether data is binary is judged by this much of it. */
const SAMPLE_LENGTH = 8192
const MAX_CONTROL_SHARE = 0.05
/** Not counting white space, or the escapes that colour a log. */
const CONTROL = /(?!\s|.\[)\p{Cc}/gu

/** The text of bytes, in which what is malformed becomes U+FFFD. `charset` is a declared one. */
export function decodeBytes(bytes: Uint8Array, charset?: string): string {
  return decode(bytes, new TextDecoder(encodingOf(bytes, charset)))
}

/** The charset that a `Content-Type` declares. */
export function charsetOf(contentType = ''): string | undefined {
  return /charset=["']?([\w-]+)/i.exec(contentType)?.[1]
}

/** The text of a file. Undefined if it is binary, or malformed, as when it is cut short. */
export function decodeFile(bytes: Uint8Array): string | undefined {
  const decoder = new TextDecoder(encodingOf(bytes), { fatal: true })
  try {
    const text = decode(bytes, decoder)
    return isBinary(text) ? undefined : text
  } catch (error) {
    if (error instanceof TypeError) return undefined
    throw error
  }
}

/** As a browser decides: by the byte order mark, the declared charset, or Firefox's detector. */
export function encodingOf(bytes: Uint8Array, charset = ''): string {
  const { getBOMEncoding, labelToName } = load<WhatwgEncoding>('whatwg-encoding')
  const name = getBOMEncoding(bytes) ?? labelToName(charset) ?? detect(bytes)
  // The standard decodes the two alike, but Node's GBK lacks emoji and rare characters.
  return name === 'GBK' ? 'gb18030' : name
}

/** As a stream, since Node 20 otherwise takes Windows-1252 for Latin-1. */
function decode(bytes: Uint8Array, decoder: InstanceType<typeof TextDecoder>): string {
  return decoder.decode(bytes, { stream: true }) + decoder.decode()
}

function isBinary(text: string): boolean {
  const sample = text.slice(0, SAMPLE_LENGTH)
  const controls = sample.match(CONTROL)?.length ?? 0
  return text.includes('\0') || controls > sample.length * MAX_CONTROL_SHARE
}

interface WhatwgEncoding {
  getBOMEncoding(this: void, bytes: Uint8Array): string | null
  labelToName(this: void, label: string): string | null
}

function load<T>(name: string): T {
  return createRequire(__filename)(name) as T
}

// The JavaScript of chardetng-wasm runs only in a bundler, so the rest of this file calls its
// WebAssembly directly. That is why the package's version is exact.

interface Chardetng {
  memory: { buffer: ArrayBuffer }
  encodingdetector_new(): number
  encodingdetector_feed(detector: number, at: number, length: number, isLast: number): number
  encodingdetector_guess(out: number, detector: number, at: number, length: number, utf8: 1): void
  __wbg_encodingdetector_free(detector: number): void
  __wbindgen_malloc(length: number): number
  __wbindgen_free(at: number, length: number): void
}

declare const WebAssembly: {
  Module: new (bytes: Uint8Array) => object
  Instance: new (module: object, imports: object) => { exports: Chardetng }
}

/** The top-level domain whose encodings are the likeliest. */
const REGION = 'cn'
const CHUNK_BYTES = 4096
/** ASCII costs the detector nothing, but from the first other byte on it takes 0.2 s a megabyte. */
const CHUNKS_OF_EVIDENCE = 4

let chardetng: Chardetng | undefined

function detect(bytes: Uint8Array): string {
  const wasm = (chardetng ??= instantiate())
  /** Rust frees what it is given. */
  function give(data: Uint8Array): [at: number, length: number] {
    const at = wasm.__wbindgen_malloc(data.length)
    new Uint8Array(wasm.memory.buffer).set(data, at)
    return [at, data.length]
  }

  const detector = wasm.encodingdetector_new()
  for (let at = 0, seen = 0; at < bytes.length && seen < CHUNKS_OF_EVIDENCE; at += CHUNK_BYTES) {
    // No chunk is called the last, so that UTF-8 which is cut short still counts as UTF-8.
    seen += wasm.encodingdetector_feed(detector, ...give(bytes.subarray(at, at + CHUNK_BYTES)), 0)
  }
  const [out, outLength] = give(new Uint8Array(8))
  wasm.encodingdetector_guess(out, detector, ...give(Buffer.from(REGION)), 1)
  const [at = 0, length = 0] = new Uint32Array(wasm.memory.buffer, out, 2)
  const name = Buffer.from(wasm.memory.buffer, at, length).toString()

  wasm.__wbindgen_free(at, length)
  wasm.__wbindgen_free(out, outLength)
  wasm.__wbg_encodingdetector_free(detector)
  return name
}

function instantiate(): Chardetng {
  const file = createRequire(__filename).resolve('chardetng-wasm/dist/chardetng_wasm_bg.wasm')
  function __wbindgen_throw(): never {
    throw new Error('the detector of encodings failed')
  }
  const imports = { './chardetng_wasm_bg.js': { __wbindgen_throw } }
  return new WebAssembly.Instance(new WebAssembly.Module(readFileSync(file)), imports).exports
}
