import { head, LINE_BREAK } from '@agentdir/kit'
import { h } from 'koishi'
import type { Forwarded } from './platforms/platform'
import { renderElements } from './transcript'

const MAX_DEPTH = 3
const MAX_BUNDLES = 10
const MAX_CHARACTERS = 20_000
const MAX_SENDER_LENGTH = 60

/**
 * A forwarded bundle as text. Each message starts a line with its sender, and its further lines
 * and inner bundles are indented. It fails only if the outermost bundle cannot be had.
 */
export async function readForward(
  outermost: h,
  unpack: (bundle: h) => Promise<Forwarded[]>,
): Promise<string> {
  let opened = 0

  async function linesOf(bundle: h, depth: number): Promise<string[]> {
    if (depth > MAX_DEPTH || ++opened > MAX_BUNDLES) return ['(left out: too many forwards)']
    const lines: string[][] = []
    for (const { sender, elements } of await unpack(bundle)) {
      const name = JSON.stringify(head(sender, MAX_SENDER_LENGTH).replace(LINE_BREAK, ' '))
      const inner = h.select(elements, 'forward')
      const said = renderElements(h.transform(elements, { forward: 'forwards these messages:' }))
      const [first, ...rest] = head(said, MAX_CHARACTERS).split(LINE_BREAK)
      for (const next of inner) {
        rest.push(...(await linesOf(next, depth + 1).catch(() => ['(could not be loaded)'])))
      }
      lines.push([`${name}: ${first}`, ...rest.map((line) => `  ${line}`)])
    }
    return lines.flat()
  }

  const whole = (await linesOf(outermost, 1)).join('\n')
  if (!whole) throw new Error('the bundle is empty')
  const kept = head(whole, MAX_CHARACTERS)
  return kept === whole ? whole : `${kept}\n(the rest is left out)`
}
