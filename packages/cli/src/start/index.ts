import { resolve } from 'node:path'
import { messageOf } from '@agentdir/kit'
import type { Address } from '../bot/protocol'
import { Failure } from '../failure'
import { fillFolder } from './folder'
import { linkPlugins } from './links'
import { supervise } from './supervisor'

/** `agentdir start`: sets up the bot's folder and runs Koishi in it until it is stopped. */
export async function start({ dir, ...address }: Address & { dir: string }): Promise<number> {
  const folder = resolve(dir)
  try {
    await fillFolder(folder)
    linkPlugins(folder)
  } catch (error) {
    throw new Failure('start.cannot-prepare', { dir: folder, reason: messageOf(error) })
  }
  return supervise(folder, address)
}
