import { createRequire } from 'node:module'
import { join } from 'node:path'
import { hasCode, messageOf } from '@agentdir/kit'
import { type Dict, unwrapExports } from 'koishi'
import type { BotLoader } from '../bot/loader'
import { allEntries } from '../entries'
import { root } from '../installation'
import { fault, type Finding, ok } from './finding'

/** The entries that a start would load, as `[plugin, settings]`. */
export function switchedOn(loader: BotLoader): [string, Dict][] {
  return allEntries(loader.config.plugins)
    .filter(([, settings]) => loader.isTruthyLike(settings.$if))
    .map(([name, settings]) => [name, loader.interpolate(settings)])
}

/** Looks where a start would: in the installation, then in the bot's folder. */
export function pluginNamed(loader: BotLoader, name: string): Dict | undefined {
  for (const folder of [root, loader.baseDir]) {
    const load = createRequire(join(folder, 'package.json'))
    for (const path of loader.scope.paths(name)) {
      try {
        return unwrapExports(load(path))
      } catch (error) {
        if (!hasCode(error, 'MODULE_NOT_FOUND')) throw error
      }
    }
  }
  return undefined
}

function examinePlugin(loader: BotLoader, name: string, settings: Dict): Finding[] {
  try {
    const plugin = pluginNamed(loader, name)
    if (!plugin) return [fault('plugin-missing', { name })]
    plugin.Config?.(settings)
    return []
  } catch (error) {
    // Only the setting's name is kept, as a schema's message quotes the value.
    const field = /^\$\.([\w.[\]]+)/.exec(messageOf(error))?.[1]
    return [field ? fault('plugin-setting', { name, field }) : fault('plugin-broken', { name })]
  }
}

/** Whether each plugin is installed, and accepts its settings. */
export function examineSettings(loader: BotLoader): Finding[] {
  const entries = switchedOn(loader)
  const faults = entries.flatMap(([name, settings]) => examinePlugin(loader, name, settings))
  const has = (...names: string[]): boolean => entries.some(([name]) => names.includes(name))
  if (!has('agentdir')) faults.push(fault('plugin-off', { name: 'agentdir' }))
  if (!has('agentdir-host', 'yesimbot')) faults.push(fault('plugin-off', { name: 'agentdir-host' }))
  if (!entries.some(([name]) => name.startsWith('database-'))) {
    faults.push(fault('plugin-off', { name: 'database-sqlite' }))
  }
  return faults.length > 0 ? faults : [ok('settings')]
}
