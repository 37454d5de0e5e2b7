import { lstat } from 'node:fs/promises'
import { isAbsolute, relative, sep } from 'node:path'
import { unlessMissing } from '@agentdir/kit'

export async function exists(location: string): Promise<boolean> {
  return (await unlessMissing(lstat(location))) !== undefined
}

export function isInside(folder: string, location: string): boolean {
  const way = relative(folder, location)
  return way.split(sep)[0] !== '..' && !isAbsolute(way)
}
