import type { Context, Plugin } from 'koishi'
import { offerAgentNames } from './kernel/bindings/form'
import { openFrontDoor } from './kernel/chat/middleware'
import { registerCommands } from './kernel/commands'
import { checkAgentNames, type Config } from './kernel/config'
import { Engine } from './kernel/kernel'
import { serveEvents } from './features/events/listen'
import { defineLocales } from './kernel/locales'
import { serveReminders } from './features/reminders/fire'
import { Agentdir } from './service'
import { connectToHost, createHost } from './yesimbot/connect'

export const name = 'agentdir'
// Koishi and its console read this form, which its typings lack.
export const inject = {
  required: ['database'],
  optional: ['yesimbot'],
} as object as Plugin['inject']

export function apply(ctx: Context, config: Config): void {
  checkAgentNames(config)
  defineLocales(ctx)
  const engine = new Engine(ctx, config, createHost)
  ctx.on('dispose', () => engine.stop())

  let finishStart = (): void => undefined
  openFrontDoor(ctx, engine, new Promise<void>((resolve) => (finishStart = resolve)))

  async function start(): Promise<void> {
    await engine.start()
    // The console may have reloaded the plugin meanwhile, and `ctx` then belongs to the new one.
    if (engine.stopped) return
    connectToHost(ctx, engine)
    registerCommands(ctx, engine)
    engine.scheduler.start()
    serveReminders(ctx, engine)
    serveEvents(ctx, engine)
    offerAgentNames(ctx, engine)
    ctx.set('agentdir', new Agentdir(ctx, engine))
  }
  ctx.on('ready', () => start().finally(finishStart))
}
