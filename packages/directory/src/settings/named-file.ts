import { posix, win32 } from 'node:path'
import { asProblem, type Problem } from '../diagnostics'
import type { Folder } from '../folder/scan'
import { nearest } from '../nearest'
import type { Section } from './section'

/** A setting that is a path inside the agent's folder, normalised to `/`. */
export function readPath(section: Section, key: string): string | undefined {
  const path = section.text(key)?.replaceAll('\\', '/')
  if (path === undefined || hasSwallowedBackslash(section, key, path)) return undefined
  if (win32.parse(path).root || path.split('/').includes('..')) {
    return section.refuse(key, { code: 'path.outside', params: { path } })
  }
  return posix.normalize(path)
}

/** Refuses a path such as `"scripts\roll.js"`, in which `\r` has become a control character. */
export function hasSwallowedBackslash(section: Section, key: string, path: string): boolean {
  if (!/\p{Cc}/u.test(path)) return false
  section.refuse(key, { code: 'path.backslash', params: { key } })
  return true
}

/** Refuses the agent because the file that a setting names could not be read. */
export function refuseFile(
  section: Section,
  key: string,
  file: { folder: Folder; path: string; error: unknown },
): undefined {
  const { folder, path, error } = file
  const { problem } = asProblem(error)
  if (problem.code === 'file.missing') return section.refuse(key, explainAbsence(folder, path))
  if (problem.code === 'file.outside') {
    return section.refuse(key, { code: 'path.outside', params: { path } })
  }
  section.reportFor(key).refuse({ file: path }, problem)
  return undefined
}

function explainAbsence({ paths }: Folder, path: string): Problem {
  if (paths.includes(`${path}.txt`)) return { code: 'path.saved-as-txt', params: { path } }
  const suggestion = nearest(path, paths) ?? paths.find((other) => other.endsWith(`/${path}`))
  return { code: 'path.missing', params: { path }, suggestion }
}
