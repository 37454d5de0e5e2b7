import { readdir, realpath } from 'node:fs/promises'
import { join, relative, sep } from 'node:path'
import { foldName, LIMITS } from '@agentdir/directory'
import { unlessMissing, UNPORTABLE } from '@agentdir/kit'
import { CLUTTER } from '../../kernel/agents/folders'
import { isInside } from '../../kernel/util/files'
import { refusal } from './messages'

// Throughout, `folder` is an agent's folder with links resolved, and `path` is within it, with `/`.

/** Where an entry is on disk. If it is a link, that is the link itself. */
export async function locate(folder: string, path: string): Promise<string> {
  let location = folder
  for (const name of namesIn(path)) location = join(await follow(folder, location, path), name)
  return location
}

/** Where a file's content is on disk. */
export async function locateContent(folder: string, path: string): Promise<string> {
  return follow(folder, await locate(folder, path), path)
}

/** Where a new entry goes, under a name that every system can hold. It may be `moving` there. */
export async function locateNew(folder: string, path: string, moving?: string): Promise<string> {
  if (namesIn(path).length > LIMITS.folderDepth) {
    throw refusal('too-deep', { limit: LIMITS.folderDepth })
  }
  if (UNPORTABLE.test(path)) throw refusal('bad-name', { path })
  return locateFree(folder, path, moving)
}

/** Where an entry goes, provided that nothing has its name, in any case. */
export async function locateFree(folder: string, path: string, moving?: string): Promise<string> {
  const names = namesIn(path)
  let location = folder
  for (const [index, name] of names.entries()) {
    const parent = await follow(folder, location, path)
    const siblings = (await unlessMissing(readdir(parent))) ?? []
    location = join(parent, name)
    if (siblings.includes(name)) {
      if (index === names.length - 1) throw refusal('exists', { path })
      continue
    }
    const other = siblings.find(
      (it) => foldName(it) === foldName(name) && join(parent, it) !== moving,
    )
    if (other) throw refusal('other-case', { path: name, other })
  }
  return location
}

function namesIn(path: unknown): string[] {
  if (typeof path !== 'string') throw refusal('outside', { path: String(path) })
  const names = path.split('/')
  if (names.some((name) => /^\.{0,2}$|\0/.test(name))) throw refusal('outside', { path })
  if (names.some(isHidden)) throw refusal('hidden', { path })
  // Elsewhere such a name is an ordinary one, and a file that has it must be able to get a better.
  if (process.platform === 'win32' && UNPORTABLE.test(path)) {
    throw refusal('bad-name', { path })
  }
  return names
}

/** Resolves links, and Windows' short names. What does not exist stays as it is. */
async function follow(folder: string, location: string, path: string): Promise<string> {
  const real = (await unlessMissing(realpath(location))) ?? location
  if (isInside(folder, real) && !relative(folder, real).split(sep).some(isHidden)) return real
  throw refusal('link-outside', { path })
}

/** Such as .env, which holds secrets, and .git, whose hooks would run. */
export function isHidden(name: string): boolean {
  return CLUTTER.test(name.toLowerCase())
}
