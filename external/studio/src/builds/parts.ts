import { shown } from '../shared/shown'
import { Tally } from './boxes'
import { BuildError } from './errors'
import { LIMITS } from './limits'
import { AIR, type Build, forEachBlock, trimmed } from './plot'
import type { PartView } from './types'

const PARTS_IN_MESSAGE = 20

/** The one spelling of a path such as `house/roof`. */
export function checkPath(text: string): string {
  const { pathChars } = LIMITS
  const names = text.split('/').map((name) => name.trim().normalize())
  if (text.length <= pathChars && !names.includes('') && !/[\p{Cc}\p{Zl}\p{Zp}]/u.test(text)) {
    return names.join('/')
  }
  throw new BuildError(
    'path',
    `${shown(text)} cannot name a part. Use one line of up to ${pathChars} characters, like "house/roof".`,
    { pathChars },
  )
}

/** For each of the build's parts, whether it is the one at `path` or lies within it. */
export function selectPart({ parts }: Build, path: string): boolean[] {
  const wanted = checkPath(path)
  const chosen = parts.map((part) => part === wanted || part.startsWith(`${wanted}/`))
  if (chosen.includes(true)) return chosen

  const known = parts.slice(1, PARTS_IN_MESSAGE + 1).join(', ') || 'none'
  throw new BuildError('no-part', `there is no part "${wanted}". Use one of these: ${known}`, {
    part: wanted,
  })
}

export function onlyPart(build: Build, path: string): Build {
  const chosen = selectPart(build, path)
  const cells = build.cells.map((block, index) => (chosen[build.owners[index]!] ? block : AIR))
  return trimmed({ ...build, cells })
}

/** The parts that have blocks which count, in the order of their paths. */
export function measureParts(build: Build, counts?: (index: number) => boolean): PartView[] {
  const tallies = build.parts.map(() => new Tally())
  forEachBlock(build, (index, x, y, z) => {
    if (counts?.(index) ?? true) tallies[build.owners[index]!]!.add(x, y, z)
  })
  return tallies
    .map(({ count, box }, part) => ({ path: build.parts[part]!, blocks: count, box }))
    .filter(({ blocks }) => blocks > 0)
    .sort((a, b) => (a.path < b.path ? -1 : 1))
}

/** The `count` largest, in the order that they had. */
export function largest(parts: PartView[], count: number): PartView[] {
  const kept = new Set(parts.toSorted((a, b) => b.blocks - a.blocks).slice(0, count))
  return parts.filter((part) => kept.has(part))
}
