import { basename, dirname, resolve } from 'node:path'
import { messageOf } from '@agentdir/kit'
import { createAgent } from 'koishi-plugin-agentdir'
import { Failure } from './failure'
import { locale, text } from './messages'

/** `agentdir new`: writes a small working agent, in the language of the terminal. */
export async function newAgent(dir: string): Promise<number> {
  const path = resolve(dir)
  const files = await createAgent(dirname(path), basename(path), locale).catch((error: unknown) => {
    throw new Failure('new.failed', { reason: messageOf(error) })
  })
  console.log(text('new.done', { dir }))
  for (const file of files) console.log(`- ${file}`)
  console.log(`\n${text('new.next', { dir })}`)
  return 0
}
