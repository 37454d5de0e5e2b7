import { existsSync } from 'node:fs'
import { readFile, writeFile } from 'node:fs/promises'
import { dirname, join, resolve } from 'node:path'
import { messageOf } from '@agentdir/kit'
import { load } from 'js-yaml'
import {
  type Config,
  describeInstall,
  type Destination,
  exportAgent,
  install,
  type InstallOptions,
  SharingError,
} from 'koishi-plugin-agentdir'
import { entriesOf } from './entries'
import { Failure } from './failure'
import { locale, text } from './messages'

/** Where `agentdir start` keeps its agents, and where a Koishi project does. */
const USUAL_ROOTS = [join('bot', 'agents'), 'agents']

/** `agentdir install`: puts an agent or a skill among a bot's agents. */
export function installSource(
  source: string,
  { root = USUAL_ROOTS.find(existsSync), ...options }: InstallOptions & { root?: string },
): Promise<number> {
  return orRefusal(async () => {
    if (root === undefined) throw new Failure('sharing.no-root')
    const installed = await install(source, await destinationAt(root), options)
    console.log(describeInstall(installed, locale).join('\n'))
    if (installed.kind === 'agent' && !installed.dryRun && !installed.bound) {
      console.log(text('sharing.old-bindings', { name: installed.name }))
    }
  })
}

/** `agentdir export`: writes an agent as a zip, never over another file. */
export function exportFolder(dir: string, { out }: { out?: string }): Promise<number> {
  return orRefusal(async () => {
    const { name, zip, files, leftOut, variables } = await exportAgent(dir)
    const file = out ?? `${name}.zip`
    if (existsSync(file)) throw new Failure('sharing.exists', { file })
    await writeFile(file, zip, { flag: 'wx' }).catch((error: unknown) => {
      throw new Failure('sharing.cannot-write', { file, reason: messageOf(error) })
    })

    console.log(text('sharing.exported', { name, file }))
    for (const path of files) console.log(`- ${path}`)
    if (leftOut.length > 0) console.log(text('sharing.left-out', { paths: leftOut.join(', ') }))
    if (variables.length > 0) {
      console.log(text('sharing.variables', { variables: variables.join(', ') }))
    }
  })
}

async function orRefusal(work: () => Promise<void>): Promise<number> {
  try {
    await work()
    return 0
  } catch (error) {
    if (!(error instanceof SharingError)) throw error
    console.error(error.localize(locale))
    return 1
  }
}

/** With the names that the koishi.yml beside the root binds and trusts, if there is one. */
async function destinationAt(root: string): Promise<Destination> {
  const file = join(dirname(resolve(root)), 'koishi.yml')
  if (!existsSync(file)) return { root }
  try {
    const koishi = load(await readFile(file, 'utf8')) as { plugins?: object } | undefined
    const configs: Partial<Config>[] = entriesOf(koishi?.plugins, 'agentdir')
    return {
      root,
      bound: configs.flatMap(({ bindings }) => bindings ?? []).map(({ agent }) => String(agent)),
      trusted: configs.flatMap(({ trusted }) => trusted ?? []).map(String),
    }
  } catch (error) {
    throw new Failure('start.bad-config', { file, reason: messageOf(error) })
  }
}
