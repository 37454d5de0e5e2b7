import { isAbsolute, relative, resolve, sep } from 'node:path'
import { BotLoader } from './bot/loader'
import { entriesOf } from './entries'
import { Failure } from './failure'

const OTHER_DATABASES = ['mysql', 'postgres', 'mongo']

/** Where a bot keeps things. Each path is as its configuration writes it. */
export interface Layout {
  agents: string
  /** The SQLite files. */
  databases: string[]
  /** The kinds of the databases that are on a server, such as `mysql`. */
  servers: string[]
}

/** As `agentdir start` sets a folder up. */
export const USUAL_LAYOUT: Layout = { agents: 'agents', databases: ['data/koishi.db'], servers: [] }

/** Ends the name of the file from which SQLite undoes a write that did not finish. */
export const JOURNAL = '-journal'

/** The folder beside a SQLite file that holds its daily copies. */
export const SNAPSHOTS = 'snapshots'

/** Reads a bot's configuration as a start would, which puts its .env into our environment. */
export async function readConfig(folder: string): Promise<BotLoader> {
  const loader = new BotLoader({}, () => undefined)
  loader.baseDir = folder
  await loader.read()
  return loader
}

export function layoutOf(loader: BotLoader): Layout {
  const entries = (name: string) => entriesOf(loader.interpolate(loader.config.plugins), name)
  return {
    agents: loader.configOf('agentdir')?.root ?? USUAL_LAYOUT.agents,
    databases: entries('database-sqlite')
      .flatMap(({ path }) => path ?? USUAL_LAYOUT.databases)
      .filter((path) => path !== ':memory:'),
    servers: OTHER_DATABASES.filter((kind) => entries(`database-${kind}`).length > 0),
  }
}

/** Nothing if the configuration cannot be read. */
export async function readLayout(folder: string): Promise<Layout | undefined> {
  try {
    return layoutOf(await readConfig(folder))
  } catch (error) {
    if (error instanceof Failure) return undefined
    throw error
  }
}

/** A path from `folder`, with forward slashes. Nothing for one that leads out of it. */
export function pathWithin(folder: string, path: string): string | undefined {
  const within = relative(folder, resolve(folder, path))
  const parts = within.split(sep)
  return isAbsolute(within) || parts[0] === '..' ? undefined : parts.join('/')
}
