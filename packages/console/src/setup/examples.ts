import { readdir } from 'node:fs/promises'
import { resolve } from 'node:path'
import { unlessMissing } from '@agentdir/kit'
import type { Context } from 'koishi'
import { Refusal } from '../refusal'

export interface Example {
  name: string
  description?: string
  /** It works only with a plugin that is not on by default. */
  needsPlugin: boolean
}

async function pathsIn(ctx: Context, folder?: string): Promise<Map<string, string>> {
  if (!folder) return new Map()
  const root = resolve(ctx.baseDir, folder)
  const names = (await unlessMissing(readdir(root))) ?? []
  return new Map(names.sort().map((name) => [name, resolve(root, name)]))
}

/** By path. A check reads all of an example's documents, which takes seconds on a small server. */
const checked = new Map<string, Example>()

async function exampleAt(ctx: Context, name: string, path: string): Promise<Example | undefined> {
  if (checked.has(path)) return checked.get(path)
  const { agent, requests = [] } = await ctx.agentdir.check(path)
  const needsPlugin = requests.some(({ kind }) => kind === 'bridge')
  if (agent) checked.set(path, { name, description: agent.description, needsPlugin })
  return checked.get(path)
}

/** Those that work at once come first. */
export async function listExamples(ctx: Context, folder?: string): Promise<Example[]> {
  const examples: Example[] = []
  for (const [name, path] of await pathsIn(ctx, folder)) {
    const example = await exampleAt(ctx, name, path)
    if (example) examples.push(example)
  }
  return examples.sort((a, b) => Number(a.needsPlugin) - Number(b.needsPlugin))
}

/** Gives the id under which it is reviewed and installed, like an upload. */
export async function stageExample(
  ctx: Context,
  folder: string | undefined,
  name: string,
): Promise<string> {
  const path = (await pathsIn(ctx, folder)).get(name)
  if (!path) throw new Refusal('setup-no-example')
  const { zip } = await ctx.agentdir.export(path)
  return ctx.agentdir.staging.add({ name: `${name}.zip`, bytes: Buffer.from(zip) })
}
