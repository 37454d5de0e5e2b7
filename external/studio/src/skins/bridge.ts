import type { Context } from 'koishi'
import type { BridgeCall } from 'koishi-plugin-agentdir'
import { imageOf } from '../shared/image'
import { Refusal } from '../shared/refusal'
import { clientOf, type JobThread } from '../thread'
import { type Fields, fieldsOf, revisionOf, selectFaces, textOf } from './arguments'
import { type Arms, faceOf, PARTS, SIDES } from './atlas'
import { spellFaces } from './colors'
import { type OpenSkin, openSkin, previewOf, saveSkin } from './document'
import type { SkinJobs } from './jobs'
import { countChanges, fromContent, toContent, unpaintedFaces } from './skin'
import type { SkinBridge } from './types'
import { prepareSheet } from './variants'

const NOTES = [
  'A face is part.layer.side, such as head.base.front; * stands for any, as in *Arm.base.*.',
  'Layers: base must stay opaque; outer lies over it and may be transparent.',
  "Left and right are the figure's own. Sizes are width×height.",
  'x and y count from 0 at the top left of a face, as seen from outside.',
  "Around a part the sides run right, front, left, back: each one's last column meets the next one's first.",
  'On top and bottom, the last row meets the front and x runs as on the front.',
]

const AFTER_VARIANTS =
  'The skin is unchanged, and the chat has not seen this sheet. Post it with the numbered labels, ' +
  'and say that a member picks with "studio.skin.pick <number>". Then wait: do not paint one yourself.'

type Methods = {
  [Name in keyof SkinBridge]: (call: BridgeCall, input?: unknown) => ReturnType<SkinBridge[Name]>
}

function sizesOf(arms: Arms): Record<string, Record<string, string>> {
  const entries = PARTS.map((part) => {
    const faces = SIDES.map((side) => faceOf(arms, part, 'base', side))
    const sizes = faces.map(({ side, width, height }) => [side, `${width}×${height}`])
    return [part, Object.fromEntries(sizes)]
  })
  return Object.fromEntries(entries)
}

export function skinBridge(ctx: Context, thread: JobThread<SkinJobs>): Methods {
  async function open(
    call: BridgeCall,
    input: unknown,
    ...known: string[]
  ): Promise<OpenSkin & { fields: Fields }> {
    const fields = fieldsOf(input ?? {}, ['name', ...known])
    return { ...(await openSkin(ctx, call, textOf('name', fields.name))), fields }
  }

  function travel(direction: 'undo' | 'redo'): Methods['undo'] {
    return async (call, input) => {
      const { name, fields } = await open(call, input, 'revision')
      const guard = { name, revision: revisionOf(fields) }
      const { revision } = await ctx.agentdir.documents[direction](call, guard)
      return { name, revision }
    }
  }

  return {
    async atlas(call, input) {
      const { skin } = await open(call, input)
      return { parts: sizesOf(skin.arms), notes: NOTES }
    },

    async state(call, input) {
      const { name, revision, last, skin } = await open(call, input)
      const unpainted =
        revision === 0 ? ['*.base.*'] : unpaintedFaces(skin).map((face) => face.name)
      return { name, revision, arms: skin.arms, last, unpainted }
    },

    async read(call, input) {
      const { name, revision, skin, fields } = await open(call, input, 'faces')
      return { name, revision, ...spellFaces(skin, selectFaces(skin, fields.faces)) }
    },

    async apply(call, input) {
      const opened = await open(call, input, 'revision', 'summary', 'palette', 'operations')
      const { name, fields } = opened
      const revision = revisionOf(fields)
      const summary = textOf('summary', fields.summary) ?? 'painted'
      const { operations, palette } = fields
      const before = toContent(opened.skin)
      const after = await thread.run(clientOf(call), 'skinBatch', before, operations, palette)
      const skin = fromContent(after)
      const saved = await saveSkin(ctx, call, { name, revision, skin }, summary)
      return { name, revision: saved.revision, changedPixels: countChanges(opened.skin, skin) }
    },

    async prepareVariants(call, input) {
      const opened = await open(call, input, 'revision', 'variants')
      const { name, revision, fields } = opened
      if (revisionOf(fields) !== revision) {
        throw new Refusal(`Conflict: "${name}" is at revision ${revision}. Read it again.`)
      }
      const { labels, png } = await prepareSheet(ctx, thread, call, opened, fields.variants)
      const variants = labels.map((label, index) => ({ number: index + 1, label }))
      return { name, revision, variants, next: AFTER_VARIANTS, ...imageOf(png) }
    },

    async render(call, input) {
      const { name, revision, skin } = await open(call, input)
      return { name, revision, ...imageOf(await previewOf(thread, call, skin)) }
    },

    undo: travel('undo'),
    redo: travel('redo'),
  }
}
