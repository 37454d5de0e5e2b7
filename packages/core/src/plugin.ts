import type { Context, Plugin } from 'koishi'
import { noteDeleted } from './authoring/editing/trash'
import { runTests, type TestOptions, type TestReport } from './authoring/testing/run'
import type { Assemble } from './authoring/testing/stage'
import { addFeatures } from './features'
import { takeMessages } from './kernel/chat/middleware'
import { registerCommands } from './kernel/commands'
import { type Config, offerAgentNames } from './kernel/config'
import { createKernel, startKernel } from './kernel/kernel'
import { defuseFalseEmoji } from './kernel/koishi/discord-emoji'
import { speedUpParsing } from './kernel/koishi/markup'
import { limitSendRate } from './kernel/koishi/send-rate'
import { defineTexts, KERNEL_TEXTS } from './kernel/locales'
import { Agentdir } from './service'
import { connectToHost, createHost } from './yesimbot/connect'

export const name = 'agentdir'
// Koishi and its console read this form, which its typings lack.
export const inject = {
  required: ['database'],
  optional: ['yesimbot'],
} as object as Plugin['inject']

export function apply(ctx: Context, config: Config): void {
  ctx.on('ready', assemble(ctx, config).start)
}

/** Runs the conversations in an agent's `tests/`, each with throw-away state. */
export function testDirectory(dir: string, options: TestOptions = {}): Promise<TestReport> {
  return runTests(assemble, dir, options)
}

/** Puts core together, for a bot and for each folder test alike. */
const assemble: Assemble = (ctx, config, standIns = {}) => {
  defineTexts(ctx, KERNEL_TEXTS)
  const kernel = createKernel(ctx, config, (needs) => createHost(ctx, needs), standIns)
  ctx.on('dispose', kernel.stop)
  speedUpParsing(ctx)
  defuseFalseEmoji(ctx)
  limitSendRate(ctx, config.sendLimit?.minute, kernel)
  registerCommands(ctx, kernel)
  const features = addFeatures(ctx, kernel)

  let finishStart = (): void => undefined
  takeMessages(ctx, kernel, new Promise<void>((resolve) => (finishStart = resolve)))

  async function start(): Promise<void> {
    await startKernel(ctx, kernel)
    await noteDeleted(kernel).catch((error) =>
      kernel.log.unexpected('cannot read the trash', error),
    )
    // The console may have reloaded the plugin meanwhile, and `ctx` then belongs to the new one.
    if (kernel.lifetime.aborted) return
    connectToHost(ctx, kernel)
    offerAgentNames(ctx, kernel.agents)
    ctx.set('agentdir', new Agentdir(ctx, kernel, features, assemble))
  }
  return { kernel, features, start: () => start().finally(finishStart) }
}
