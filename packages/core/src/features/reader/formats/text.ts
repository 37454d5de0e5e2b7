import { decodeText } from '@agentdir/directory'
import { decodeBytes } from '@agentdir/kit'
import type { Source } from '../reading'

/** The text of a format that is written as text, with `\n` for line ends. */
export function textOf({ bytes, charset }: Source): string {
  const text = decodeText(charset ? Buffer.from(decodeBytes(bytes, charset)) : bytes)
  if (text === undefined) throw new Error('it is not text in a known encoding, such as UTF-8')
  return text
}
