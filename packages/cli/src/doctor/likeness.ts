import { cp } from 'node:fs/promises'
import { resolve } from 'node:path'
import { unlessMissing } from '@agentdir/kit'
import { App, type Context, type Dict, Logger, type Plugin } from 'koishi'
import type { BotLoader } from '../bot/loader'
import { layoutOf } from '../layout'
import { locale } from '../messages'
import { examine } from './examine'
import type { Finding } from './finding'
import { pluginNamed } from './settings'

/** Says whose data in the database is whose. */
const IDENTITIES = 'data/agentdir/identities.json'

/**
 * Examines a bot that does not run, by starting its agents and its host in `scratch`, on a copy of
 * its database. With no adapter, nothing can be said and no schedule or reminder runs.
 */
export async function examineLikeness(
  loader: BotLoader,
  scratch: string,
  database?: string,
): Promise<Finding[]> {
  // Logs quote settings.
  Logger.targets = []
  const core = loader.configOf('agentdir')
  const settings: Record<string, Dict | undefined> = {
    http: loader.configOf('http'),
    'proxy-agent': loader.configOf('proxy-agent'),
    'agentdir-host': loader.configOf('agentdir-host'),
    agentdir: core && { ...core, root: resolve(loader.baseDir, String(layoutOf(loader).agents)) },
    'database-sqlite': { path: database ?? ':memory:' },
  }

  await unlessMissing(cp(resolve(loader.baseDir, IDENTITIES), resolve(scratch, IDENTITIES)))
  const app = new App()
  app.baseDir = scratch
  const plugins = app.plugin((ctx) => {
    for (const [name, config] of Object.entries(settings)) {
      if (config) ctx.plugin(pluginNamed(loader, name) as Plugin.Object<Context, Dict>, config)
    }
  })
  try {
    await app.start()
    await app.lifecycle.flush()
    return await examine(app, loader, { locale, isRunning: false, hasData: !!database })
  } finally {
    plugins.dispose()
  }
}
