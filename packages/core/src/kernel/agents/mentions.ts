// The configuration is the one place that knows agents by name, since people write it.
import { constants } from 'node:fs'
import { access, chmod, readFile, realpath, stat, writeFile } from 'node:fs/promises'
import { isDeepStrictEqual } from 'node:util'
import { isRecord, renameWhenFree, withDraftOf } from '@agentdir/kit'
import { dump, load } from 'js-yaml'
import { refusal } from '../locales'

/** New names, by the old. */
export type Renames = ReadonlyMap<string, string>

/** Where a bot's configuration names its agents. */
export interface Mentions {
  /** Throws if `from` cannot be replaced, or if settings that name `to` would fall to the agent. */
  check(from: string, to?: string): Promise<void>
  /** Changes the configuration that is in use. */
  follow(renames: Renames): void
  /** Changes its file. */
  rewrite(from: string, to: string): Promise<void>
}

interface Sources {
  /** Koishi's configuration. An app that is put together in code has none. */
  file?: string
  /** Core's settings, with `${{ }}` filled in. */
  settings: object[]
  onRenamed?(renames: Renames): void
}

export function mentionsIn({ file, settings, onRenamed }: Sources): Mentions {
  const countIn = (all: object[], name: string): number =>
    all.flatMap(slotsOf).filter(([owner, key]) => String(owner[key]) === name).length

  return {
    async check(from, to) {
      if (to && countIn(settings, to) > 0) throw refusal('name-configured', { agent: to })
      if (!file || countIn(settings, from) === 0) return
      const written = settingsIn(parse(await readFile(file, 'utf8')))
      const isWritable = await access(file, constants.W_OK).then(
        () => true,
        () => false,
      )
      if (isWritable && countIn(written, from) >= countIn(settings, from)) return
      throw refusal('config-fixed', { agent: from, file })
    },
    follow(renames) {
      for (const it of settings) renameIn(it, renames)
      onRenamed?.(renames)
    },
    async rewrite(from, to) {
      if (!file) return
      const text = await readFile(file, 'utf8')
      const changed = withName(text, from, to)
      if (changed !== text) await overwrite(await realpath(file), changed)
    },
  }
}

/** Core's entries in a Koishi configuration, in any group, also those that are switched off. */
export function settingsIn(config: unknown): object[] {
  const within = (group: unknown): object[] =>
    Object.entries(isRecord(group) ? group : {}).flatMap<object>(([key, value]) => {
      const plugin = key.replace(/^~?(koishi-plugin-)?|:.*/g, '')
      if (plugin === 'group') return within(value)
      return plugin === 'agentdir' && isRecord(value) ? [value] : []
    })
  return within(isRecord(config) && config.plugins)
}

/** Changes core's settings in place. */
export function renameIn(settings: object, renames: Renames): void {
  for (const [owner, key] of slotsOf(settings)) {
    owner[key] = renames.get(String(owner[key])) ?? owner[key]
  }
}

type Slot = [owner: Record<string, unknown>, key: string]

/** Every setting that holds an agent's name. */
function slotsOf(settings: object): Slot[] {
  const { bindings, permissions, trusted, only } = settings as Record<string, unknown>
  const rules = [bindings, permissions].flat().filter(isRecord)
  return [
    ...rules.flatMap((rule): Slot[] => (rule.agent ? [[rule, 'agent']] : [])),
    ...[trusted, only]
      .filter((list) => Array.isArray(list))
      .flatMap((list) => Object.keys(list).map((key): Slot => [Object(list), key])),
  ]
}

/** Keeps comments and layout: each occurrence is replaced only if the parser shows it to be a mention. */
function withName(source: string, from: string, to: string): string {
  const afterRename = (text: string): unknown => {
    const config = parse(text)
    for (const settings of settingsIn(config)) renameIn(settings, new Map([[from, to]]))
    return config
  }
  const wanted = afterRename(source)
  let text = source
  for (const at of occurrences(source, from).reverse()) {
    const before = parse(text)
    // A name such as 123 needs quotes.
    const tries = [to, JSON.stringify(to)].map(
      (name) => text.slice(0, at) + name + text.slice(at + from.length),
    )
    const fits = (it: string): boolean =>
      !isDeepStrictEqual(parse(it), before) && isDeepStrictEqual(afterRename(it), wanted)
    text = tries.find(fits) ?? text
  }
  if (isDeepStrictEqual(parse(text), wanted)) return text
  return source.trimStart().startsWith('{') ? JSON.stringify(wanted, null, 2) : dump(wanted)
}

function occurrences(text: string, word: string): number[] {
  const found = []
  for (let at = text.indexOf(word); at >= 0; at = text.indexOf(word, at + word.length)) {
    found.push(at)
  }
  return found
}

/** JSON is YAML too. A configuration that is code gives nothing. */
function parse(text: string): unknown {
  try {
    return load(text)
  } catch {
    return undefined
  }
}

/** The file holds keys, so it keeps its permissions. */
async function overwrite(file: string, text: string): Promise<void> {
  const { mode } = await stat(file)
  await withDraftOf(file, async (draft) => {
    await writeFile(draft, text, { mode })
    await chmod(draft, mode)
    // A file that is mounted into a container by itself cannot be replaced.
    await renameWhenFree(draft, file).catch(() => writeFile(file, text))
  })
}
