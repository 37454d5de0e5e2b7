import { lstat } from 'node:fs/promises'
import { isAbsolute, relative, sep } from 'node:path'
import { hasCode } from './errors'

export const MIB = 1024 * 1024

/** Windows cannot hold these, or takes them for a drive, a device or another file. */
export const UNPORTABLE =
  /[<>:"|?*\\\p{Cc}]|[. ](\/|$)|(^|\/)(con|prn|aux|nul|(com|lpt)\d)(\.|\/|$)/iu

/** Nothing if what is read does not exist. */
export async function unlessGone<T>(reading: Promise<T>): Promise<T | undefined> {
  try {
    return await reading
  } catch (error) {
    if (hasCode(error, 'ENOENT', 'ELOOP')) return undefined
    throw error
  }
}

export async function exists(location: string): Promise<boolean> {
  return (await unlessGone(lstat(location))) !== undefined
}

export function isInside(folder: string, location: string): boolean {
  const way = relative(folder, location)
  return way.split(sep)[0] !== '..' && !isAbsolute(way)
}
