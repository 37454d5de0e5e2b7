import type { Context } from 'koishi'
import type { JobThread } from '../thread'
import { buildBridge } from './bridge'
import { addChangingCommands } from './commands/changing'
import { commandAdder } from './commands/command'
import { addFileCommands } from './commands/files'
import { addLookingCommands } from './commands/looking'
import { addMarkingCommands } from './commands/marking'
import type { BuildJobs } from './jobs'
import enUS from './locales/en-US.yml'
import zhCN from './locales/zh-CN.yml'
import { buildKind, KIND, Workshop } from './workshop'

const SIGNATURES = {
  getState: { signature: '()' },
  runProgram: { signature: '({revision, summary, code})' },
  applyOperations: { signature: '({revision, summary, operations})' },
  uploadChunk: { signature: '({upload?, index, data})' },
  importUpload: { signature: '({revision, upload, chunks, at?, part?, replace?})' },
  discard: { signature: '({revision})' },
  readRegion: { signature: '({from, to})' },
  readMark: { signature: '({id, offset})' },
  listBlocks: { signature: '({query} | {color})' },
  checkSupport: { signature: '()' },
  setSpawn: { signature: '({revision, at})' },
  setTour: { signature: '({revision, stops: [{at, lookAt?, cut?}]})' },
  checkTour: { signature: '()' },
  viewTour: { signature: '()' },
  renderTour: { signature: '()' },
  render: { signature: '({angles?, size?, height?, haze?, part?, box?})' },
}

export function serveBuilds(ctx: Context, thread: JobThread<BuildJobs>): void {
  const workshop = new Workshop(ctx, thread)

  ctx.i18n.define('en-US', enUS)
  ctx.i18n.define('zh-CN', zhCN)
  ctx.agentdir.documents.kind(KIND, buildKind(thread))
  ctx.agentdir.bridge('studio.build', buildBridge(workshop), SIGNATURES)

  const add = commandAdder(workshop)
  addLookingCommands(ctx, add)
  addChangingCommands(ctx, add)
  addMarkingCommands(ctx, add)
  addFileCommands(ctx, add)
}
