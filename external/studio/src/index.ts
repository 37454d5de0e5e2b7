import { type Context, Schema } from 'koishi'
import type {} from 'koishi-plugin-agentdir'
import { serveBuilds } from './builds'
import { defineSharedTexts } from './shared'
import { serveSkins } from './skins'

export const name = 'agentdir-studio'
export const inject = ['agentdir']
export const Config = Schema.object({})

export function apply(ctx: Context): void {
  defineSharedTexts(ctx)
  serveBuilds(ctx)
  serveSkins(ctx)
}
