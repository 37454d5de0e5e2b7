import { type Context, Schema } from 'koishi'
import type {} from 'koishi-plugin-agentdir'
import { serveBuilds } from './builds'
import { defineSharedTexts } from './shared'
import { serveSkins } from './skins'
import { JobThread } from './thread'

export const name = 'agentdir-studio'
export const inject = ['agentdir']
export const Config = Schema.object({})

export function apply(ctx: Context): void {
  const thread = new JobThread(ctx.logger(name))
  ctx.on('dispose', () => thread.dispose())

  defineSharedTexts(ctx)
  serveBuilds(ctx, thread)
  serveSkins(ctx, thread)
}
