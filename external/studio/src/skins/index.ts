import type { Context } from 'koishi'

export function serveSkins(_ctx: Context): void {}
