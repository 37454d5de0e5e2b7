import { readFileSync } from 'node:fs'
import { basename, dirname, join, resolve } from 'node:path'

/** The root package, whether a checkout or an install. This code runs from packages/cli/lib. */
export const root = resolve(__dirname, '../../..')

const manifest: { version: string } = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'))

export const { version } = manifest

/** The folder of example agents. */
export const examples = join(root, 'agents')

/**
 * Where the installation's packages are, nearest first. npm keeps our plugins inside the root
 * package, and hoists Koishi and its plugins to the folder that holds the root package.
 */
export const moduleFolders = [join(root, 'node_modules')]
if (basename(dirname(root)) === 'node_modules') moduleFolders.push(dirname(root))
