import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import * as ownHost from 'koishi-plugin-agentdir-host'
import { until } from '../support/wait'

/** All that core and the host have in files, as one text. */
export function storedText(baseDir: string, folder = 'data') {
  return readdirSync(join(baseDir, folder), { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => readFileSync(join(entry.parentPath, entry.name), 'utf8'))
    .join('\n')
}

/** Loads the host anew, so that it knows only what it has stored. */
export async function reloadHost(app, change = (config) => config) {
  const before = app.get('yesimbot').messenger
  const [fork] = app.registry.get(ownHost).children
  const config = change(fork.config)
  fork.dispose()
  app.plugin(ownHost, config)
  await until(() => (app.get('yesimbot')?.messenger ?? before) !== before, 'the host to be back')
  await app.lifecycle.flush()
}
