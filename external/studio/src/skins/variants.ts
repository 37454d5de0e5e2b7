import type { Context, Session } from 'koishi'
import type { BridgeCall, DocumentKind, DocumentPlace } from 'koishi-plugin-agentdir'
import { toChat } from '../shared/command'
import { placed, Refusal } from '../shared/refusal'
import { type Client, clientIn, clientOf, type JobThread } from '../thread'
import { fieldsOf, textOf } from './arguments'
import { type OpenSkin, openSkin, saveSkin } from './document'
import type { SkinJobs } from './jobs'
import { problem } from './problem'
import { fromContent, toContent } from './skin'

export const SHEET_KIND = 'studio.variants'
/** A channel has one sheet, so that a number is all that a member has to say. */
const SHEET = { name: 'skin-variants', kind: SHEET_KIND }
const FORMAT = 1
const MAX_VARIANTS = 6
const MAX_LABEL_CHARS = 40

/** It is stored as JSON, with each skin's content in base64. */
interface Sheet {
  format: number
  /** The name of the skin. */
  name: string
  /** What the variants were painted on. */
  base: string
  variants: { label: string; skin: string }[]
}

const toText = (bytes: Uint8Array): string => Buffer.from(bytes).toString('base64')
const toBytes = (text: string): Buffer => Buffer.from(text, 'base64')

function parseSheet(content: Buffer): Sheet {
  const sheet = JSON.parse(content.toString()) as Sheet
  if (sheet.format === FORMAT) return sheet
  throw new Error('these variants are in a format that this version of the studio cannot read')
}

export function pictureOf(thread: JobThread<SkinJobs>, client: Client, { variants }: Sheet) {
  const skins = variants.map(({ skin }) => toBytes(skin))
  return thread.run(client, 'skinSheet', skins)
}

export function sheetKind(thread: JobThread<SkinJobs>): DocumentKind {
  const picture: NonNullable<DocumentKind['picture']> = ({ content }, channel) =>
    pictureOf(thread, clientIn(channel), parseSheet(content)).catch(toChat)
  return {
    bridgesOnly: true,
    picture,
    async file(document, channel) {
      const bytes = await picture(document, channel)
      return { name: `${document.name}.png`, mediaType: 'image/png', bytes }
    },
  }
}

async function findSheet(ctx: Context, where: DocumentPlace) {
  const document = await ctx.agentdir.documents.read(where, SHEET.name)
  if (!document || document.kind === SHEET_KIND) return document
  throw problem('sheet-taken', { name: SHEET.name })
}

export async function openSheet(ctx: Context, session: Session): Promise<Sheet> {
  const document = await findSheet(ctx, session)
  if (!document) throw problem('no-variants')
  return parseSheet(document.content)
}

function labelOf(value: unknown): string {
  const label = textOf('label', value)?.replace(/\s+/g, ' ').trim()
  if (label && label.length <= MAX_LABEL_CHARS) return label
  throw new Refusal(`give a label of 1 to ${MAX_LABEL_CHARS} characters`)
}

/** Paints each variant on a copy of the skin, and stores them in place of the last sheet. */
export async function prepareSheet(
  ctx: Context,
  thread: JobThread<SkinJobs>,
  call: BridgeCall,
  { name, skin }: OpenSkin,
  variants: unknown,
): Promise<{ labels: string[]; png: Uint8Array }> {
  if (!Array.isArray(variants) || variants.length < 2 || variants.length > MAX_VARIANTS) {
    throw new Refusal(`variants must be a list of 2 to ${MAX_VARIANTS} items`)
  }
  const client = clientOf(call)
  const base = toContent(skin)
  const sheet: Sheet = { format: FORMAT, name, base: toText(base), variants: [] }
  for (const [index, variant] of variants.entries()) {
    try {
      const { label, operations, palette } = fieldsOf(variant, ['label', 'palette', 'operations'])
      const painted = await thread.run(client, 'skinBatch', base, operations, palette)
      sheet.variants.push({ label: labelOf(label), skin: toText(painted) })
    } catch (error) {
      throw placed(error, `variants[${index}]`)
    }
  }

  const png = await pictureOf(thread, client, sheet)
  const labels = sheet.variants.map(({ label }) => label)
  await ctx.agentdir.documents.change(call, {
    ...SHEET,
    revision: (await findSheet(ctx, call))?.revision ?? 0,
    content: Buffer.from(JSON.stringify(sheet)),
    summary: labels.join(', '),
  })
  return { labels, png }
}

export async function pickVariant(ctx: Context, session: Session, number: number) {
  const { kind } = await ctx.agentdir.documents.author(session)
  if (kind !== 'person') throw problem('not-a-person')
  const sheet = await openSheet(ctx, session)
  const variant = sheet.variants[number - 1]
  if (!variant) throw problem('no-variant', { count: sheet.variants.length })
  const opened = await openSkin(ctx, session, sheet.name)
  // By pixels and not by revision, so that an undo opens the choice again.
  if (toText(toContent(opened.skin)) !== sheet.base) {
    const { name, last } = opened
    if (!last) throw problem('none', { name })
    throw problem('stale', { name, by: last.by.name, summary: last.summary })
  }

  const { label } = variant
  const skin = fromContent(toBytes(variant.skin))
  const summary = `pick ${number}: ${label}`
  const { name, revision } = await saveSkin(ctx, session, { ...opened, skin }, summary)
  return { name, revision, label, skin }
}
