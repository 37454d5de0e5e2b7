import { readFile } from 'node:fs/promises'
import { isBuiltin } from 'node:module'
import { join, relative } from 'node:path'
import { fileURLToPath } from 'node:url'

export const root = fileURLToPath(new URL('../..', import.meta.url))

/** Packages in this scope are unpublished, so they are bundled into whatever uses them. */
export const OWN_SCOPE = '@agentdir/'

/** Plugins that are written as a third party would write them. */
export const EXTERNAL = ['maze', 'studio']

export const folderOf = (name) =>
  join(root, EXTERNAL.includes(name) ? 'external' : 'packages', name)

/** The command line ships as the root package, which therefore lists its dependencies. */
const manifestOf = (name) => join(name === 'cli' ? root : folderOf(name), 'package.json')

const readManifest = async (file) => JSON.parse(await readFile(file, 'utf8'))

function packageOf(specifier) {
  const length = specifier.startsWith('@') ? 2 : 1
  return specifier.split('/').slice(0, length).join('/')
}

/** Throws on an import that works here only because the workspace shares one node_modules. */
export async function assertListed(name, specifiers) {
  const file = manifestOf(name)
  const { dependencies, peerDependencies } = await readManifest(file)
  const listed = { ...dependencies, ...peerDependencies }
  const used = new Set(specifiers.filter((specifier) => !isBuiltin(specifier)).map(packageOf))
  const missing = [...used].filter((dependency) => !Object.hasOwn(listed, dependency))
  if (missing.length === 0) return
  throw new Error(
    `${name} needs ${missing.join(', ')}, which ${relative(root, file)} does not list`,
  )
}

/**
 * Throws unless the root package repeats the dependencies of the plugins that it bundles. npm packs
 * a dependency where the plugin cannot find it, unless it sits in the topmost node_modules.
 */
export async function assertHoisted(names) {
  const { dependencies, bundleDependencies } = await readManifest(join(root, 'package.json'))
  const plugins = await Promise.all(names.map((name) => readManifest(manifestOf(name))))
  const missing = plugins
    .filter(({ name }) => bundleDependencies.includes(name))
    .flatMap((plugin) => Object.entries(plugin.dependencies ?? {}))
    .filter(([name, range]) => dependencies[name] !== range)
    .map(([name, range]) => `"${name}": "${range}"`)
  if (missing.length === 0) return
  throw new Error(`the root package.json must also depend on ${missing.join(', ')}`)
}
