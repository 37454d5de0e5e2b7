import {
  existsSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  realpathSync,
  rmdirSync,
  symlinkSync,
  unlinkSync,
} from 'node:fs'
import { dirname, join } from 'node:path'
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

function removeIfDangling(path: string): void {
  const isLink = lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink()
  if (isLink && !existsSync(path)) unlinkSync(path)
}

/** What copies a folder without knowing links leaves an empty folder or a file in their place. */
function removeIfFlattened(path: string): void {
  const found = lstatSync(path, { throwIfNoEntry: false })
  if (found?.isFile()) unlinkSync(path)
  else if (found?.isDirectory() && readdirSync(path).length === 0) rmdirSync(path)
}

function link(path: string, target: string): void {
  removeIfFlattened(path)
  if (existsSync(path)) {
    // A real folder is a package that the user installed.
    if (!lstatSync(path).isSymbolicLink() || realpathSync(path) === target) return
    unlinkSync(path)
  }
  mkdirSync(dirname(path), { recursive: true })
  // Unlike a symlink, a junction needs no privilege on Windows. Other systems ignore the type.
  symlinkSync(target, path, 'junction')
}

/**
 * The console has forms only for the plugins that it finds in the bot's node_modules. Each gets a
 * link of its own, because an installation can keep them in two folders.
 */
export function linkPlugins(folder: string): void {
  const modules = join(folder, 'node_modules')
  removeIfDangling(modules)
  for (const name of pluginsIn(modules)) removeIfDangling(join(modules, name))

  // The nearest copy of a plugin comes last, and so wins.
  const installed = moduleFolders
    .toReversed()
    .flatMap((source) => pluginsIn(source).map((name) => [name, join(source, name)] as const))
  for (const [name, path] of new Map(installed)) {
    if (existsSync(path)) link(join(modules, name), realpathSync(path))
  }
}
