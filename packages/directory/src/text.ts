import { decodeFile } from '@agentdir/kit'

/** `\r\r\n` is a line end that was converted to Windows form twice. */
const LINE_END = /\r\r?\n|\r/g

/**
 * The text of a file however an editor saved it, with `\n` for line ends. Undefined for binary
 * data, which is also what UTF-16 looks like without its byte order mark.
 */
export function decodeText(bytes: Uint8Array): string | undefined {
  return decodeFile(bytes)
    ?.replace(/^\ufeff+/, '')
    .replace(LINE_END, '\n')
}
