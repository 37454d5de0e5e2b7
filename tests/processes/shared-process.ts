import { fork } from 'node:child_process'
import { once } from 'node:events'
import { join } from 'node:path'
import { afterTest } from '../support/cleanup'
import { tempFolder } from '../support/files'

/** Starts shared-bot.ts, and gives the means to drive it. */
export async function startProcess(settings) {
  const argument = JSON.stringify({ ...settings, baseDir: tempFolder() })
  const child = fork(join(__dirname, 'shared-bot.ts'), [argument], { execArgv: ['-r', 'tsx/cjs'] })
  afterTest(() => child.kill('SIGKILL'))
  await once(child, 'message')

  const waiting = new Map()
  child.on('message', ({ id, text }) => waiting.get(id)(text))
  function request(fields: object) {
    const id = waiting.size
    child.send({ id, ...fields })
    return new Promise((resolve) => waiting.set(id, resolve))
  }

  function ask(
    content,
    { selfId = settings.name, channelId = settings.name, userId = 'boss' } = {},
  ) {
    return request({ selfId, message: { content, channelId, userId } })
  }
  function callTool(place: object, name: string, input: object) {
    return request({
      call: [{ channel: { ...place, platform: 'test', direct: false } }, name, input],
    })
  }
  const jumpTo = (time: number) => request({ time })
  const sentBy = (selfId: string) => request({ sentBy: selfId })
  return { child, ask, callTool, jumpTo, sentBy }
}
