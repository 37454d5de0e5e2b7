import { existsSync } from 'node:fs'
import { readFile } from 'node:fs/promises'
import { createRequire } from 'node:module'
import { join } from 'node:path'
import { messageOf } from '@agentdir/kit'
import type { Context, Plugin } from 'koishi'
import { Mistake } from './format'
import type { Texts } from './texts'

/** As in koishi.yml: `agentdir-studio` or `@scope/studio`. It cannot spell a path. */
const SHORT_NAME = /^(@[a-z\d][\w-]*\/)?([a-z\d][\w-]*)$/

interface LoadOptions {
  appDir?: string
  texts: Texts
}

/**
 * Loads the plugins that a test names, with their default settings. Anyone may have written the
 * test, so it gets only installed plugins whose makers have declared that to be harmless.
 */
export async function loadPlugins(
  ctx: Context,
  names: string[],
  options: LoadOptions,
): Promise<void> {
  for (const [index, name] of names.entries()) {
    try {
      ctx.plugin(await findPlugin(name, options))
    } catch (error) {
      throw new Mistake(['plugins', index], messageOf(error))
    }
  }
}

async function findPlugin(
  name: string,
  { appDir, texts }: LoadOptions,
): Promise<Plugin.Object<Context, void>> {
  const [, scope = '', rest] = SHORT_NAME.exec(name) ?? []
  if (!rest) throw new Error(texts('bad-plugin', { name }))
  const id = `${scope}koishi-plugin-${rest}`

  // Never from the agent's folder or the working directory, where a package could be planted.
  const importers = appDir ? [join(appDir, 'package.json'), __filename] : [__filename]
  for (const load of importers.map((importer) => createRequire(importer))) {
    const manifest = await readManifest(load, id)
    if (!manifest) continue
    if (manifest.agentdir?.testable !== true) throw new Error(texts('not-testable', { id }))
    const exports = load(id)
    return exports.default ?? exports
  }
  throw new Error(texts('no-plugin', { id }))
}

/** Reads it without running any of the package's code. */
async function readManifest(
  load: NodeJS.Require,
  id: string,
): Promise<{ agentdir?: { testable?: unknown } } | undefined> {
  const files = (load.resolve.paths(id) ?? []).map((folder) => join(folder, id, 'package.json'))
  const file = files.find((candidate) => existsSync(candidate))
  return file && JSON.parse(await readFile(file, 'utf8'))
}
