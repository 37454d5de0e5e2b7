import { lstat } from 'node:fs/promises'
import { isAbsolute, relative, sep } from 'node:path'
import { unlessMissing } from '@agentdir/kit'

/** Windows cannot hold these, or takes them for a drive, a device or another file. */
export const UNPORTABLE =
  /[<>:"|?*\\\p{Cc}]|[. ](\/|$)|(^|\/)(con|prn|aux|nul|(com|lpt)\d)(\.|\/|$)/iu

export async function exists(location: string): Promise<boolean> {
  return (await unlessMissing(lstat(location))) !== undefined
}

export function isInside(folder: string, location: string): boolean {
  const way = relative(folder, location)
  return way.split(sep)[0] !== '..' && !isAbsolute(way)
}
