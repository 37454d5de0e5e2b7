// Installs the packed `agentdir` outside the checkout, and adds up the bytes of its files. A group
// of libraries adds the packages that nothing else needs.   npm run bench:size
import { existsSync, lstatSync, readdirSync, readFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { npmProject, pack } from '../tests/install/support'
import { takeCleanup } from '../tests/support/cleanup'

const GROUPS = {
  documents: ['unpdf', 'mammoth', 'numfmt', 'papaparse', 'sax'],
  'web pages': ['@mixmark-io/domino', '@mozilla/readability', 'turndown'],
  pictures: ['sharp', '@img/sharp-wasm32', 'gifenc', 'pngjs'],
}

/** A package's own files, without the packages that are nested in it. */
function bytesOf(path: string): number {
  const stats = lstatSync(path)
  if (!stats.isDirectory()) return stats.size
  const names = readdirSync(path).filter((name) => name !== 'node_modules')
  return names.reduce((sum, name) => sum + bytesOf(join(path, name)), 0)
}

/** Where Node finds `name` from a folder. An optional package may not be there. */
function locate(name: string, from: string, project: string): string | undefined {
  const folder = join(from, 'node_modules', name)
  if (existsSync(folder)) return folder
  return from === project ? undefined : locate(name, dirname(from), project)
}

/** The folders of all that the project needs, if our own packages did without `dropped`. */
function packagesOf(project: string, dropped: string[] = []): string[] {
  const found = new Set([join(project, 'node_modules/agentdir')])
  for (const folder of found) {
    const manifest = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'))
    const { name, dependencies, optionalDependencies, peerDependencies } = manifest
    const needs = Object.keys({ ...dependencies, ...optionalDependencies, ...peerDependencies })
    for (const need of needs) {
      if (name.includes('agentdir') && dropped.includes(need)) continue
      const location = locate(need, folder, project)
      if (location) found.add(location)
    }
  }
  return [...found]
}

function row(folders: string[]) {
  const bytes = folders.reduce((sum, folder) => sum + bytesOf(folder), 0)
  return { packages: folders.length, MB: Number((bytes / 1e6).toFixed(1)) }
}

try {
  const project = npmProject(...pack())
  const all = packagesOf(project)
  const added = Object.entries(GROUPS).map(([group, libraries]) => {
    const others = new Set(packagesOf(project, libraries))
    return [group, row(all.filter((folder) => !others.has(folder)))]
  })
  const ours = all.filter((folder) => /agentdir[\w-]*$/.test(folder))
  console.table({ everything: row(all), 'our packages': row(ours), ...Object.fromEntries(added) })
} finally {
  void takeCleanup()()
}
