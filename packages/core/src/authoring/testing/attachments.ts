import { readFile, realpath, stat } from 'node:fs/promises'
import { basename, join } from 'node:path'
import { decodeAttached, excerptOf, kindOfFile, MIB } from '@agentdir/kit'
import { h } from 'koishi'
import { readUpload } from '../../features/uploads'
import type { Gate } from '../../kernel/gate/gate'
import { endCall, failCall } from '../../kernel/gate/trace'
import { type Channel, channelKey } from '../../kernel/koishi/channel'
import type { Turn } from '../../kernel/turn/turn'
import { isInside } from '../../kernel/util/files'
import { Mistake } from './format'
import type { Texts } from './texts'

/** What the host downloads at most. */
const MAX_BYTES = 5 * MIB

/** The files that a test's members have sent. A scripted model reads them as `asset://<name>`. */
export class Attachments {
  private readonly sent = new Map<string, { name: string; bytes: Buffer }>()

  constructor(private readonly options: { path: string; texts: Texts }) {}

  get isEmpty(): boolean {
    return this.sent.size === 0
  }

  /** The element for a file below `tests/`. A test from a stranger must reach no other. */
  async send(channel: Channel, file: string): Promise<h> {
    const { path, texts } = this.options
    const folder = join(await realpath(path), 'tests')
    const real = await realpath(join(folder, file)).catch(() => undefined)
    const info = real && isInside(folder, real) ? await stat(real) : undefined
    if (!real || !info?.isFile()) throw new Mistake(['attach'], texts('no-attachment', { file }))
    if (info.size > MAX_BYTES) {
      throw new Mistake(['attach'], texts('large-attachment', { file, limit: MAX_BYTES / MIB }))
    }
    const name = basename(file)
    const bytes = await readFile(real)
    this.sent.set(`${channelKey(channel)} asset://${name}`, { name, bytes })
    return h.file(bytes, 'application/octet-stream', { name })
  }

  /** Stands in for the host's `read`. The outcome is left in the turn's calls. */
  async read(gate: Gate, turn: Turn, input: object): Promise<void> {
    const record = await gate.admitHostCall(turn, 'read', input).catch(() => undefined)
    if (!record) return
    try {
      endCall(turn, record, 'ok', excerptOf(await this.textOf(turn, Object(input).uri), input))
    } catch (error) {
      failCall(turn, record, error)
    }
  }

  private async textOf({ channel, signal }: Turn, uri: unknown): Promise<string> {
    const file = this.sent.get(`${channelKey(channel)} ${String(uri)}`)
    if (!file) throw new Error(`${String(uri)} does not exist in this channel`)
    const kind = kindOfFile(file.name)
    if (kind === 'document') {
      const read = await readUpload(file.name, file.bytes, signal)
      if ('problem' in read) throw new Error(read.problem)
      return read.text
    }
    const text = kind && decodeAttached(file.bytes)
    if (text === undefined) throw new Error('you cannot open this kind of file')
    return text
  }
}
