import type { BridgeCall } from 'koishi-plugin-agentdir'
import { DEFAULT_ANGLE } from '../render/angles'
import { imageOf } from '../shared/image'
import {
  checkAngles,
  checkBox,
  checkFields,
  checkNatural,
  checkPoint,
  checkShare,
  checkStops,
  checkText,
  type Fields,
  optionalNatural,
  optionalText,
} from './arguments'
import { invalid } from './errors'
import type { Edited } from './jobs'
import { LIMITS } from './limits'
import { largest } from './parts'
import type { Build } from './plot'
import { recordProgram } from './program'
import type { Applied, BuildBridge, BuildState, Placement } from './types'
import { Uploads } from './uploads'
import { DEFAULT_NAME, drawAngles, filmTour, type OpenBuild, type Workshop } from './workshop'

const PARTS_SHOWN = 60
const BLOCKS_SHOWN = 40
const MAX_QUERY_CHARS = 100

type Methods = {
  [Name in keyof BuildBridge]: (
    call: BridgeCall,
    input?: unknown,
  ) => Promise<ReturnType<BuildBridge[Name]>>
}

const guardOf = ({ name, revision }: OpenBuild) => ({ name, revision })

/** Core checks again when it stores. This spares the work, and errors from a build nobody read. */
function assertCurrent({ name, revision, last }: OpenBuild, fields: Fields): void {
  const read = checkNatural(fields.revision, '"revision", which getState tells,')
  if (read === revision) return
  const cause = last ? `${last.action} by "${last.by.name}": "${last.summary}"` : 'it is empty'
  throw invalid(
    `Conflict: "${name}" is at revision ${revision}, not ${read} (${cause}). ` +
      'Nothing was changed. Read it again with getState, and adapt your change.',
  )
}

async function applied(build: OpenBuild, edited: Edited, summary: string): Promise<Applied> {
  const revision = await build.save(edited, summary)
  const { blocks, bounds, todo } = edited.overview
  return { applied: revision !== build.revision, name: build.name, revision, blocks, bounds, todo }
}

/** The answer holds the check, which a model would otherwise forget. */
async function guide(build: OpenBuild, change: Pick<Build, 'spawn' | 'tour'>, summary: string) {
  const edited = await build.run('guide', change)
  return { ...(await applied(build, edited, summary)), ...edited.check }
}

async function listBlocks(input: unknown): Promise<ReturnType<BuildBridge['listBlocks']>> {
  const { nearestBlock, searchBlocks } = await import('../blocks')
  const fields = checkFields(input ?? {}, 'the argument', ['query', 'color'])
  const color = optionalText(fields.color, '"color"')
  const query = optionalText(fields.query, '"query"')?.slice(0, MAX_QUERY_CHARS) ?? ''
  const found = color ? searchBlocks(nearestBlock(color)).slice(0, 1) : searchBlocks(query)
  return { total: found.length, blocks: found.slice(0, BLOCKS_SHOWN) }
}

function checkPlacement({ at = [0, 0, 0], part = 'import', replace = false }: Fields): Placement {
  if (typeof replace !== 'boolean') throw invalid('"replace" must be true or false')
  return { at: checkPoint(at, '"at"'), part: checkText(part, '"part"'), replace }
}

export function buildBridge(workshop: Workshop): Methods {
  const uploads = new Uploads(workshop.ctx)

  async function open(call: BridgeCall, input: unknown, ...known: string[]) {
    const fields = checkFields(input ?? {}, 'the argument', ['name', ...known])
    const name = optionalText(fields.name, '"name"') ?? DEFAULT_NAME
    return { fields, build: await workshop.open(call, name) }
  }

  async function getState(call: BridgeCall, input: unknown): Promise<BuildState> {
    const { build } = await open(call, input)
    const overview = await build.run('overview')
    const others = (await workshop.list(call)).filter((name) => name !== build.name)
    const { last } = build
    return {
      ...guardOf(build),
      last: last && {
        action: last.action,
        by: last.by.name,
        byPerson: last.by.kind === 'person',
        summary: last.summary,
      },
      others: others.length > 0 ? others : undefined,
      ...overview,
      parts: largest(overview.parts, PARTS_SHOWN),
      moreParts: Math.max(0, overview.parts.length - PARTS_SHOWN) || undefined,
    }
  }

  return {
    getState,

    async runProgram(call, input) {
      const { build, fields } = await open(call, input, 'revision', 'code', 'summary')
      assertCurrent(build, fields)
      const summary = optionalText(fields.summary, '"summary"') ?? 'program'
      const code = checkText(fields.code, '"code"')
      const { recording, logs } = await recordProgram(workshop.ctx, call, code)
      return { ...(await applied(build, await build.run('program', recording), summary)), logs }
    },

    async applyOperations(call, input) {
      const { build, fields } = await open(call, input, 'revision', 'operations', 'summary')
      assertCurrent(build, fields)
      const summary = optionalText(fields.summary, '"summary"') ?? 'operations'
      return applied(build, await build.run('batch', fields.operations), summary)
    },

    async uploadChunk(call, input) {
      const fields = checkFields(input, 'the argument', ['upload', 'index', 'data'])
      const id = optionalText(fields.upload, '"upload"')
      const index = checkNatural(fields.index, '"index"')
      return { upload: uploads.add(call, id, index, checkText(fields.data, '"data"')) }
    },

    async importUpload(call, input) {
      const known = ['revision', 'upload', 'chunks', 'at', 'part', 'replace', 'summary']
      const { build, fields } = await open(call, input, ...known)
      assertCurrent(build, fields)
      const summary = optionalText(fields.summary, '"summary"') ?? 'import'
      const id = checkText(fields.upload, '"upload"')
      const base64 = uploads.whole(call, id, checkNatural(fields.chunks, '"chunks"'))
      const { dropped, unknown, ...edited } = await build.run(
        'paste',
        base64,
        checkPlacement(fields),
      )
      const result = await applied(build, edited, summary)
      // Only now, so that a conflict or a mark does not cost the upload.
      uploads.drop(call, id)
      return { ...result, dropped, unknown: unknown.slice(0, BLOCKS_SHOWN) }
    },

    async discard(call, input) {
      const { build, fields } = await open(call, input, 'revision')
      assertCurrent(build, fields)
      // Otherwise the agent could lift a restriction by discarding the mark.
      if (build.last?.by.kind === 'person') {
        throw invalid('the last step is a person’s, so it stays. Change the build with a program.')
      }
      await workshop.ctx.agentdir.documents.discard(call, guardOf(build))
      return getState(call, { name: build.name })
    },

    async readRegion(call, input) {
      const { build, fields } = await open(call, input, 'from', 'to')
      return { ...guardOf(build), ...(await build.run('region', checkBox(fields))) }
    },

    async readMark(call, input) {
      const { build, fields } = await open(call, input, 'id', 'offset')
      const id = checkNatural(fields.id, '"id"')
      const offset = checkNatural(fields.offset ?? 0, '"offset"')
      return { ...guardOf(build), ...(await build.run('markPage', id, offset)) }
    },

    listBlocks: (_call, input) => listBlocks(input),

    async checkSupport(call, input) {
      const { build } = await open(call, input)
      return { ...guardOf(build), ...(await build.run('support')) }
    },

    async setSpawn(call, input) {
      const { build, fields } = await open(call, input, 'revision', 'at')
      assertCurrent(build, fields)
      const spawn = fields.at === null ? undefined : checkPoint(fields.at, '"at"')
      return guide(build, { spawn }, 'spawn')
    },

    async setTour(call, input) {
      const { build, fields } = await open(call, input, 'revision', 'stops')
      assertCurrent(build, fields)
      const stops = checkStops(fields.stops)
      return guide(build, { tour: stops.length > 0 ? stops : undefined }, 'tour')
    },

    async checkTour(call, input) {
      const { build } = await open(call, input)
      return { ...guardOf(build), ...(await build.run('checkTour')) }
    },

    async viewTour(call, input) {
      const { build } = await open(call, input)
      return { ...guardOf(build), ...imageOf(await build.run('stopsSheet')) }
    },

    async renderTour(call, input) {
      const { build } = await open(call, input)
      return { ...guardOf(build), ...imageOf(await filmTour(build, LIMITS.tourMs.agent)) }
    },

    async render(call, input) {
      const { build, fields } = await open(
        call,
        input,
        'angles',
        'size',
        'height',
        'haze',
        'part',
        'box',
      )
      const angles = checkAngles(fields.angles ?? [DEFAULT_ANGLE])
      const pictures = await drawAngles(build, angles, {
        size: optionalNatural(fields.size, '"size"'),
        height: optionalNatural(fields.height, '"height"'),
        haze: checkShare(fields.haze ?? 0, '"haze"'),
        part: optionalText(fields.part, '"part"'),
        box: fields.box === undefined ? undefined : checkBox(checkFields(fields.box, '"box"')),
        showMarks: true,
      })
      const views = pictures.map((png, index) => ({ angle: angles[index]!, ...imageOf(png) }))
      return { ...guardOf(build), views }
    },
  }
}
