import { createRequire } from 'node:module'
import { join } from 'node:path'
import { createAgent } from 'koishi-plugin-agentdir'
import type { Schema } from 'koishi'
import { manifestOf, ROOT, WORKSPACES } from '../docs/pages'
import { SCHEMAS } from '../docs/settings'
import { help } from '../docs/shell'
import { tempFolder } from '../support/files'
import { compile, describeTypings, valuesOf } from './typings'

const requirePackage = createRequire(__filename)

const IMPORTABLE = WORKSPACES.map((folder) => ({ folder, ...manifestOf(folder) }))
  .filter((manifest) => manifest.types)
  .map(({ folder, name, types }) => ({
    name: name as string,
    id: folder.split('/')[1],
    path: join(ROOT, folder, types),
  }))

/** Each package's exports and typings, and the typings that a new agent's scripts get. */
export async function readPackages() {
  const root = tempFolder()
  await createAgent(root, 'starter')
  const guestPath = join(root, 'starter/agentdir.d.ts')
  const typingsAt = compile([guestPath, ...IMPORTABLE.map(({ path }) => path)])

  const packages = IMPORTABLE.map(({ name, id, path }) => {
    const typings = typingsAt(path)
    const exported = Object.keys(requirePackage(name))
    const lines = describeTypings(typings, exported)
    return { name, id, exported, promised: valuesOf(typings), lines }
  })
  const guest = typingsAt(guestPath)
  return { packages, guest: describeTypings(guest, valuesOf(guest)) }
}

/** A further choice is a new line. A new limit changes the line of the type, as it may hurt. */
function settingsIn({ type, meta, dict, inner, list, value }: Schema, path: string): string[] {
  const limits = (['required', 'min', 'max', 'step', 'pattern'] as const)
    .filter((limit) => meta[limit] !== undefined)
    .map((limit) => `, ${limit} ${JSON.stringify(meta[limit])}`)
  return [
    `${path}: ${type === 'const' ? JSON.stringify(value) : type}${limits.join('')}`,
    ...(meta.default === undefined ? [] : [`${path} default ${JSON.stringify(meta.default)}`]),
    ...(list ?? []).flatMap((member) => settingsIn(member, path)),
    ...Object.entries(dict ?? {}).flatMap(([key, schema]) => settingsIn(schema, `${path}.${key}`)),
    ...(inner ? settingsIn(inner, type === 'transform' ? path : `${path}[]`) : []),
  ]
}

export const describeSettings = () =>
  [...SCHEMAS].flatMap(([plugin, schema]) => settingsIn(schema, plugin))

/** The subcommands of `agentdir` with their arguments and flags, as its help gives them. */
export function describeCommandLine() {
  const overview = help()
  const pages = overview.match(/(?<=^ {2})(?!help)[a-z]+/gm).map((name) => help(name))
  return [overview, ...pages].flatMap((page) => {
    const usage = /^Usage: (.+)/.exec(page)[1].replace(' [options]', '')
    const [command] = usage.split(/ [<[]/)
    const flags = page.match(/(?<=^ {2})-.+?(?= {2}|$)/gm)
    return [usage, ...flags.map((flag) => `${command} ${flag}`)]
  })
}
