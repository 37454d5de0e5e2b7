import { posix } from 'node:path'
import { filesUnder } from '../folder/find'
import type { AgentFile, Folder } from '../folder/scan'

export const SKILL_EXTENSION = /\.(md\.txt|md|markdown|txt)$/i
export const SKILL_MANIFEST = /^skill\.md(\.txt)?$/i
const ABOUT_THE_FOLDER = /^(readme|licen[cs]e)(\.|$)/i

/** The skill's own folder, if `file` is the SKILL.md of one. */
export function skillFolderOf(file: string): string | undefined {
  return isNested(file) && SKILL_MANIFEST.test(posix.basename(file))
    ? posix.dirname(file)
    : undefined
}

/** Whether the file is in a folder inside skills/. */
export function isNested(file: string): boolean {
  return file.split('/').length > 2
}

/** The files that should each be a skill. All else in a skill's folder belongs to that skill. */
export function discoverSkills(folder: Folder): AgentFile[] {
  const files = filesUnder(folder, 'skills')
  const manifests = new Map<string, string>()
  for (const { path } of files) {
    const owner = skillFolderOf(path)
    // The files are sorted, so SKILL.md wins over skill.md and SKILL.md.txt.
    if (owner !== undefined && !manifests.has(owner)) manifests.set(owner, path)
  }

  return files.filter(({ path }) => {
    const owner = foldersAbove(path).find((above) => manifests.has(above))
    if (owner !== undefined) return manifests.get(owner) === path
    if (ABOUT_THE_FOLDER.test(posix.basename(path))) return false
    return !isNested(path) || SKILL_EXTENSION.test(path)
  })
}

/** Outermost first. */
function foldersAbove(path: string): string[] {
  const parts = path.split('/').slice(0, -1)
  return parts.map((_, index) => parts.slice(0, index + 1).join('/'))
}
