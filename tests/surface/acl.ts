import assert from 'node:assert/strict'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { type AclBody, loadDirectory, parseAcl } from '@agentdir/directory'
import { omit } from 'koishi'
import { tempFolder } from '../support/files'

/** An agent that uses every block and attribute, and is therefore offered every tool. */
export const AGENT = join(__dirname, 'agent')

const isObject = (value: unknown): value is object => typeof value === 'object' && value !== null

/** One line for each value. Items of a list go by their name, or else by position. */
function flatten(value: unknown, path: string): string[] {
  if (value === undefined) return []
  if (Array.isArray(value) && value.some(isObject)) {
    return value.flatMap((item, index) => flatten(item, `${path}[${item.name ?? index}]`))
  }
  if (!isObject(value) || Array.isArray(value)) return [`${path} = ${JSON.stringify(value)}`]
  return Object.entries(value).flatMap(([key, inner]) => flatten(inner, `${path}.${key}`))
}

/** The loader warns of any name that it does not know, so a silent load proves them all. */
async function load(folder: string, label: string) {
  const { agent, diagnostics } = await loadDirectory(folder)
  assert.deepEqual(diagnostics, [])
  const promised = omit(agent, ['name', 'path', 'files', 'due', 'written'])
  return flatten(promised, label).filter((line) => !/\.source = /.test(line))
}

const namesIn = ({ blocks }: AclBody) =>
  blocks.flatMap(({ name, attributes }) => [
    `block ${name}`,
    ...attributes.map((attribute) => `block ${name}: ${attribute.name}`),
  ])

/** The blocks and attributes, what the loader makes of them, and their defaults. */
export async function describeAcl() {
  const bare = { 'instructions.md': 'Be brief.' }
  const empty = { ...bare, 'agent.acl': 'reminders {}\nmemory {}\ncollaboration {}' }
  return [
    ...namesIn(parseAcl(readFileSync(join(AGENT, 'agent.acl'), 'utf8'))),
    ...(await load(AGENT, 'full')),
    ...(await load(tempFolder(bare), 'absent')),
    ...(await load(tempFolder(empty), 'empty')).filter((line) =>
      /^empty\.(reminders|memory|collaboration)/.test(line),
    ),
  ]
}
