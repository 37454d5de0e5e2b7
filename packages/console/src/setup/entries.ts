// Koishi's configuration, changed as its own page does it: in the file, and in the running app.

import { readFileSync } from 'node:fs'
import { messageOf } from '@agentdir/kit'
import { type Context, type Dict, type ForkScope, Random } from 'koishi'
import { Refusal } from '../refusal'

/** `Loader.kRecord`: under it, a group keeps the running plugins of its entries. */
const RUNNING = Symbol.for('koishi.loader.record')

/** By the app, the file's text as Koishi last read or wrote it. */
const known = new WeakMap<Context, string | undefined>()

/** One plugin in koishi.yml. */
export interface Entry {
  /** As `name:id`, without the `~` that switches it off. */
  key: string
  group: Context
  /** As in the file, with its `${{ }}` not filled in. */
  written: Dict
  /** Absent while it is off. */
  fork?: ForkScope
}

function runningIn(group: Context): Dict<ForkScope> {
  return Reflect.get(group.scope, RUNNING) ?? {}
}

/** A plugin's entries, those that run first. What a group or an `$if` switches off is left out. */
export function entriesOf(ctx: Context, plugin: string): Entry[] {
  const loader = ctx.get('loader')
  if (!loader) return []

  function within(group: Context): Entry[] {
    return Object.entries<Dict | null>(group.scope.config).flatMap(([name, written]) => {
      const key = name.replace(/^~/, '')
      const fork = runningIn(group)[key]
      if (key.startsWith('group:')) return fork ? within(fork.ctx) : []
      const isWanted = key.split(':')[0] === plugin && loader!.isTruthyLike(written?.$if)
      return isWanted ? { key, group, written: written ?? {}, fork } : []
    })
  }
  return within(loader.entry).sort((a, b) => Number(!a.fork) - Number(!b.fork))
}

/** What an entry's settings come to, with variables filled in. */
export function settingsOf(ctx: Context, entry?: Entry): Dict {
  return entry ? ctx.get('loader')!.interpolate(entry.written) : {}
}

export function isWritable(ctx: Context): boolean {
  return ctx.get('loader')?.writable ?? false
}

function textOnDisk(ctx: Context): string | undefined {
  try {
    return readFileSync(ctx.get('loader')!.filename, 'utf8')
  } catch {
    // There is then nothing to lose, and a write says what is wrong.
    return undefined
  }
}

/** Lets `refuseUnlessWritable` tell an edit by hand from Koishi's own. */
export function followFile(ctx: Context): void {
  if (!isWritable(ctx)) return
  const remember = (): void => void known.set(ctx.root, textOnDisk(ctx))
  remember()
  ctx.on('config', remember)
}

/** Koishi writes the whole file from memory, which would undo what was edited since it was read. */
export function refuseUnlessWritable(ctx: Context): void {
  if (!isWritable(ctx)) throw new Refusal('setup-read-only')
  const text = textOnDisk(ctx)
  if (text !== undefined && text !== known.get(ctx.root)) {
    throw new Refusal('setup-edited', { file: ctx.get('loader')!.filename })
  }
}

/** Koishi evaluates what stands in `${{ }}`, and has no way to escape that. */
export function refuseExpressions(typed: object): void {
  if (JSON.stringify(typed).includes('${{')) throw new Refusal('setup-expression')
}

/** Keeps the object, which the loader holds, and the order of its keys. */
function refill(entries: Dict, next: [string, unknown][]): void {
  for (const key of Object.keys(entries)) delete entries[key]
  Object.assign(entries, Object.fromEntries(next))
}

/** Changes a plugin's first entry, or adds one, and switches it on. Its other settings stay. */
export async function saveEntry(ctx: Context, plugin: string, changes: Dict): Promise<void> {
  refuseUnlessWritable(ctx)
  const loader = ctx.get('loader')!
  const fresh = { key: `${plugin}:${Random.id(6)}`, group: loader.entry, written: {} }
  const [{ key, group, written } = fresh] = entriesOf(ctx, plugin)
  const settings = { ...written, ...changes }

  const entries: Dict = group.scope.config
  const before = Object.entries(entries)
  refill(
    entries,
    before.map(([name, value]) => [name === `~${key}` ? key : name, value]),
  )
  entries[key] = settings
  try {
    await loader.writeConfig()
  } catch (error) {
    refill(entries, before)
    throw new Refusal('setup-not-written', { file: loader.filename, reason: messageOf(error) })
  }
  // The loader fills in variables for a plugin that it starts, but not for one that it updates.
  const applied = runningIn(group)[key] ? loader.interpolate(settings) : settings
  if (!(await loader.reload(group, key, applied))) throw new Refusal('setup-not-loaded', { plugin })
}

/** The loader notes in the file that the entry is off. */
export function switchOff(ctx: Context, { group, key }: Entry): void {
  refuseUnlessWritable(ctx)
  ctx.get('loader')!.unload(group, key)
}
