import { mkdir } from 'node:fs/promises'
import { resolve } from 'node:path'
import { messageOf } from '@agentdir/kit'
import type { Address } from '../bot/protocol'
import { Failure } from '../failure'
import { fillFolder } from './folder'
import { removeStaleLinks } from './links'
import { type Holder, lockFolder } from './lock'
import { supervise } from './supervisor'

type Options = Address & { dir: string; useSnapshot?: boolean }

/** `agentdir start`: sets up the bot's folder and runs Koishi in it until it is stopped. */
export async function start({ dir, useSnapshot, ...address }: Options): Promise<number> {
  const folder = resolve(dir)
  function cannotPrepare(error: unknown): never {
    throw new Failure('start.cannot-prepare', { dir: folder, reason: messageOf(error) })
  }

  await mkdir(folder, { recursive: true }).catch(cannotPrepare)
  const lock = await lockFolder(folder).catch(cannotPrepare)
  if ('holder' in lock) throw alreadyRunning(folder, lock.holder)
  process.once('exit', lock.unlock)

  try {
    await fillFolder(folder)
    removeStaleLinks(folder)
  } catch (error) {
    cannotPrepare(error)
  }
  return supervise(folder, { address, useSnapshot })
}

function alreadyRunning(dir: string, { pid, host = '?', since }: Holder): Failure {
  const time = since ? new Date(since).toLocaleString('sv') : '?'
  return new Failure('start.already-running', { dir, pid: pid ?? '?', host, time })
}
