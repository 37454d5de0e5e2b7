import { type Context, Schema } from 'koishi'
import type {} from 'koishi-plugin-agentdir'
import { serveBuilds } from './builds'
import type { BuildJobs } from './builds/jobs'
import { defineSharedTexts } from './shared'
import { serveSkins } from './skins'
import type { SkinJobs } from './skins/jobs'
import { JobThread } from './thread'

export const name = 'agentdir-studio'
export const inject = ['agentdir']
export const Config = Schema.object({})

export function apply(ctx: Context): void {
  const thread = new JobThread<BuildJobs & SkinJobs>(ctx.logger(name))
  ctx.on('dispose', () => thread.dispose())

  defineSharedTexts(ctx)
  serveBuilds(ctx, thread)
  serveSkins(ctx, thread)
}
