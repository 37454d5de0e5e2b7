import { mkdir, rm } from 'node:fs/promises'
import { resolve } from 'node:path'
import { namesakeOf, operatorZone, safeName, textFiles, writeFolder } from '@agentdir/directory'
import { fill, hasCode } from '@agentdir/kit'
import { textFrom } from '../../kernel/util/localized'
import typings from './agentdir.d.ts?text'
import enUS from './locales/en-US.yml'
import zhCN from './locales/zh-CN.yml'

const TEXTS = { 'en-US': enUS, 'zh-CN': zhCN }
const LIKELY_ZONES = { 'en-US': 'UTC', 'zh-CN': 'Asia/Shanghai' }
const errorText = textFrom(enUS, zhCN, 'errors')
const JSCONFIG = { compilerOptions: { target: 'es2022', module: 'preserve', lib: ['es2022'] } }

/** The language of a new agent's files, and of the errors. */
export type StarterLocale = 'en-US' | 'zh-CN'

/**
 * Writes a small working agent, with a test and typings, to the new folder `name` under `parent`.
 * Resolves to its files' paths. It rejects a name that is taken in any case, or that some system cannot use.
 * `timezone` is the operator's, if not this machine's.
 */
export async function createAgent(
  parent: string,
  name: string,
  locale: StarterLocale = 'en-US',
  timezone?: string,
): Promise<string[]> {
  const { files: templates = {} } = TEXTS[locale]
  const dir = resolve(parent, name)
  const values = { agent: name, dir, zone: operatorZone(timezone) ?? LIKELY_ZONES[locale] }
  // A safe name also needs no escaping in the files.
  if (!name || safeName(name) !== name)
    throw new Error(errorText(locale, 'bad-name', { agent: name }))
  const other = namesakeOf(dir)
  if (other) throw new Error(errorText(locale, 'exists', { dir: resolve(parent, other) }))

  const files = {
    ...Object.fromEntries(
      Object.entries(templates).map(([path, text]) => [path, fill(String(text), values)]),
    ),
    'agentdir.d.ts': typings,
    'jsconfig.json': `${JSON.stringify(JSCONFIG, null, 2)}\n`,
  }
  await mkdir(parent, { recursive: true })
  await mkdir(dir).catch((error: unknown) => {
    throw hasCode(error, 'EEXIST') ? new Error(errorText(locale, 'exists', { dir })) : error
  })
  await fillOrRemove(dir, files)
  return Object.keys(files)
}

async function fillOrRemove(dir: string, files: Record<string, string>): Promise<void> {
  try {
    await writeFolder(dir, textFiles(files))
  } catch (error) {
    await rm(dir, { recursive: true, force: true })
    throw error
  }
}
