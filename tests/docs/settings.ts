import assert from 'node:assert/strict'
import { createRequire } from 'node:module'
import { loadDirectory } from '@agentdir/directory'
import { load } from 'js-yaml'
import type { Schema } from 'koishi'
import { type Files, tempFolder } from '../support/files'
import { manifestOf, WORKSPACES } from './pages'

const requirePlugin = createRequire(__filename)

/** Our plugins' schemas, by their names in koishi.yml. */
export const SCHEMAS = new Map<string, Schema>(
  WORKSPACES.map((folder) => manifestOf(folder).name)
    .filter((name) => name.startsWith('koishi-plugin-'))
    .map((name) => [name.replace('koishi-plugin-', ''), requirePlugin(name).Config]),
)

/** Every key of a schema, as a path such as `chat.qq.replies`. */
export function keysOf({ type, dict, inner }: Schema, above = ''): string[] {
  if (type === 'array') return keysOf(inner, above)
  return Object.entries(dict ?? {}).flatMap(([key, schema]) => [
    above + key,
    ...keysOf(schema, `${above}${key}.`),
  ])
}

/** A schema lets keys through that it does not know. */
function checkKeys(value: unknown, schema: Schema, path: string) {
  for (const [key, inner] of Object.entries(value ?? {})) {
    if (schema.type === 'array') checkKeys(inner, schema.inner, path)
    if (schema.type !== 'object') continue
    assert.ok(key in schema.dict, `${path} has no key "${key}"`)
    checkKeys(inner, schema.dict[key], `${path}.${key}`)
  }
}

function checkPlugins(plugins: object) {
  for (const [entry, config] of Object.entries(plugins)) {
    const [name] = entry.replace(/^~/, '').split(':')
    if (name === 'group') {
      checkPlugins(config)
      continue
    }
    const schema = SCHEMAS.get(name) ?? assert.fail(`there is no plugin "${name}" of ours`)
    checkKeys(config, schema, name)
    schema(config)
  }
}

export function checkKoishiYml(text: string) {
  checkPlugins((load(text) as { plugins: object }).plugins)
}

/** Loads an agent.acl in a folder that has the files which it names. */
export async function checkAcl(acl: string) {
  const files: Files = { 'instructions.md': 'Be brief.', 'agent.acl': acl }
  for (const path of acl.match(/scripts\/[\w-]+\.js/g) ?? []) files[path] = 'function run() {}'
  for (const path of acl.match(/prompts\/[\w-]+\.md/g) ?? []) files[path] = 'Say hello.'
  assert.deepEqual((await loadDirectory(tempFolder(files))).diagnostics, [])
}
