import type { PackageProvider } from '@koishijs/plugin-config'
import type { Context } from 'koishi'
import { root } from '../installation'

/** Finds the plugins in the node_modules of a folder, and of the folders above it. */
interface Scanner {
  baseDir: string
  /** A plugin that cannot be read is logged, and leaves a gap. */
  objects: (PackageProvider.Data | undefined)[]
  collect(forced: boolean): Promise<void>
}

/** The packages that package.json installs under the name of a Koishi plugin. */
const SHORT_NAMES: Record<string, string> = {
  '@minatojs/driver-sqlite': 'database-sqlite',
  '@satorijs/adapter-qq': 'adapter-qq',
}

/** The console knows a plugin by the name in its manifest, so an aliased one would have no form. */
function underAlias(found: PackageProvider.Data): PackageProvider.Data {
  const shortname = SHORT_NAMES[found.package.name]
  if (!shortname) return found
  const name = `@koishijs/plugin-${shortname}`
  return { ...found, shortname, package: { ...found.package, name } }
}

/** Koishi does not export the class. */
function scannerFor(packages: PackageProvider & { scanner: Scanner }, baseDir: string): Scanner {
  const Scanner = packages.scanner.constructor as new (packages: PackageProvider) => Scanner
  return Object.assign(new Scanner(packages), { baseDir })
}

/** By itself, the console has forms only for the plugins that it finds from the bot's folder. */
export function listInstalledPlugins(app: Context): void {
  app.inject(['console.services.packages'], (ctx) => {
    const packages = ctx.get('console.services.packages')
    const scanners = [root, app.baseDir].map((folder) => scannerFor(packages, folder))
    packages.collect = async (forced: boolean) => {
      await Promise.all(scanners.map((scanner) => scanner.collect(forced)))
      return scanners.flatMap(({ objects }) => objects.filter((found) => !!found).map(underAlias))
    }
  })
}
