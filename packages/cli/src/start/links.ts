import { existsSync, lstatSync, readdirSync, realpathSync, rmdirSync, unlinkSync } from 'node:fs'
import { join } from 'node:path'
import { moduleFolders } from '../installation'

const PLUGIN_NAME = /^(@koishijs\/plugin-|(@[^/]+\/)?koishi-plugin-)/

function pluginsIn(modules: string): string[] {
  if (!existsSync(modules)) return []
  const names = readdirSync(modules).flatMap((name) => {
    if (!name.startsWith('@')) return [name]
    return readdirSync(join(modules, name)).map((inner) => `${name}/${inner}`)
  })
  return names.filter((name) => PLUGIN_NAME.test(name))
}

/** `ours` is the installation's plugin of the same name, if it has one. */
function removeIfStale(path: string, ours: string | undefined): void {
  if (!existsSync(path)) return unlinkSync(path)
  if (!ours || realpathSync(path) === realpathSync(ours)) return
  // What copies a folder without knowing links leaves a file or an empty folder in their place.
  if (!lstatSync(path).isDirectory()) unlinkSync(path)
  else if (readdirSync(path).length === 0) rmdirSync(path)
}

/**
 * Version 0.1.0 linked the installation's plugins into the bot's node_modules. After a move or an
 * upgrade such a link leads nowhere, or to an old copy, which other plugins there would load.
 */
export function removeStaleLinks(folder: string): void {
  const modules = join(folder, 'node_modules')
  for (const name of pluginsIn(modules)) {
    const ours = moduleFolders.map((source) => join(source, name)).find(existsSync)
    removeIfStale(join(modules, name), ours)
  }
}
