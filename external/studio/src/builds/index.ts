import type { Context } from 'koishi'

export function serveBuilds(_ctx: Context): void {}
