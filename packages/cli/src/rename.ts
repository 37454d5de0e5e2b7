import { resolve } from 'node:path'
import { LocalizedError, renameAgent } from 'koishi-plugin-agentdir'
import { Failure } from './failure'
import { layoutOf, readConfig } from './layout'
import { locale, text } from './messages'
import { isBotFolder } from './start/folder'

/** `agentdir rename`: gives an agent another name, whether or not its bot runs. */
export async function rename(from: string, to: string, { dir }: { dir: string }): Promise<number> {
  const folder = resolve(dir)
  if (!isBotFolder(folder)) throw new Failure('backup.no-bot', { dir: folder })
  const loader = await readConfig(folder)
  const root = resolve(folder, layoutOf(loader).agents)
  const settings = [loader.writtenConfigOf('agentdir') ?? {}]
  try {
    await renameAgent(
      { root, dataDir: resolve(folder, 'data/agentdir'), file: loader.filename, settings },
      from,
      to,
    )
  } catch (error) {
    if (!(error instanceof LocalizedError)) throw error
    console.error(error.localize(locale))
    return 1
  }
  console.log(text('rename.done', { from, to }))
  return 0
}
