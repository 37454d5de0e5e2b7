import { type Context, Schema } from 'koishi'
import type {} from 'koishi-plugin-agentdir'
import { serveBuilds } from './builds'
import { serveSkins } from './skins'

export const name = 'agentdir-studio'
export const inject = ['agentdir']
export const Config = Schema.object({})

export function apply(ctx: Context): void {
  serveBuilds(ctx)
  serveSkins(ctx)
}
