import type { Report } from '../diagnostics'
import { formatSize, LIMITS } from '../limits'
import type { AgentFile, Folder } from './scan'

/** What operating systems and editors leave behind. */
const LITTER = /\/(thumbs\.db|desktop\.ini)$|~$/i

/** The first of these names that the folder has, in any case. Warns of the others it has. */
export function findFirst(
  folder: Folder,
  names: readonly string[],
  report: Report,
): string | undefined {
  const present = topLevelNames(folder)
  const [used, ...unused] = names.flatMap((name) => [
    ...present.filter((path) => path === name),
    ...present.filter((path) => path !== name && path.toLowerCase() === name),
  ])
  if (used === undefined) return undefined
  for (const file of unused) report.warn({ file }, { code: 'file.shadowed', params: { used } })
  return used
}

export function topLevelNames(folder: Folder): string[] {
  return folder.paths.filter((path) => !path.includes('/'))
}

/** The files at any depth below a top-level folder, whose name may be in any case. */
export function filesUnder(folder: Folder, name: string): AgentFile[] {
  return folder.files.filter(
    ({ path }) => path.toLowerCase().startsWith(`${name}/`) && !LITTER.test(path),
  )
}

/** Refuses the agent, before anything is read, if the files are too many or too large in all. */
export function checkBulk(
  name: 'skills' | 'builtins',
  files: readonly AgentFile[],
  report: Report,
): boolean {
  const total = files.reduce((sum, { size }) => sum + Math.min(size, LIMITS.skillBytes), 0)
  if (files.length <= LIMITS[name] && total <= LIMITS.totalBytes) return true
  const params = { limit: LIMITS[name], size: formatSize(LIMITS.totalBytes) }
  report.refuse({ file: name }, { code: 'folder.too-much', params })
  return false
}
