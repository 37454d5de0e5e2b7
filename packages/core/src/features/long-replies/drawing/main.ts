// The process that draws. It takes Markdown as its one message, answers with a `Drawn`, and ends.

import { messageOf } from '@agentdir/kit'
import type { Drawn } from './drawn'

const MAX_PAGES = 5

async function draw(markdown: string): Promise<Drawn> {
  // These load sharp, whose binary may be missing, so they are imported where that can be told.
  const { missingGlyphs } = await import('./glyphs')
  const { BODY, layOut } = await import('./blocks')
  const { paginate, paint, TEXT_WIDTH } = await import('./rows')
  const { Inline, parse } = await import('./markdown')

  const missing = await missingGlyphs(markdown)
  if (missing.length > 0) return { cause: 'no-font', detail: missing.slice(0, 8).join(' ') }
  const inline = new Inline()
  const pages = paginate(await layOut(parse(markdown), { width: TEXT_WIDTH, style: BODY, inline }))
  if (pages.length > MAX_PAGES) return { cause: 'too-many-pages', detail: String(MAX_PAGES) }
  const pictures: Buffer[] = []
  for (const page of pages) pictures.push(await paint(page))
  return { pictures, links: inline.links }
}

process.once('message', (markdown: string) => {
  void draw(markdown)
    .catch((error: unknown): Drawn => ({ cause: 'not-drawn', detail: messageOf(error) }))
    .then((drawn) => process.send?.(drawn, () => process.disconnect()))
})
