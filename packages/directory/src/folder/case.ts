import { existsSync, readdirSync, statSync } from 'node:fs'
import { basename, dirname } from 'node:path'

/** Windows and macOS take two names for one if they fold to the same. */
export function foldName(name: string): string {
  return name.normalize().toLowerCase()
}

/** What stands beside `location` under the same name in another case. */
export function namesakeOf(location: string): string | undefined {
  const [parent, name] = [dirname(location), basename(location)]
  const siblings = existsSync(parent) && statSync(parent).isDirectory() ? readdirSync(parent) : []
  return siblings.includes(name)
    ? undefined
    : siblings.find((it) => foldName(it) === foldName(name))
}
