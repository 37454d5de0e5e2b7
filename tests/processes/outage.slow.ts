import assert from 'node:assert/strict'
import { once } from 'node:events'
import { type AddressInfo, connect, createServer, type Socket } from 'node:net'
import { pipeline } from 'node:stream'
import { Spend } from '../../packages/core/src/kernel/budget/spend'
import { afterTest } from '../support/cleanup'
import { tempFolder } from '../support/files'
import { until } from '../support/wait'
import { startAppOn, startMariaDb } from './mariadb'

const ACCOUNT = {
  agent: { id: 'helper', name: 'helper', timezone: 'UTC', budget: {} },
  channel: { platform: 'test', channelId: 'a', selfId: 'bot', direct: false },
}

/** A way to a port on loopback, which can be cut. */
async function startLine(target: number) {
  const sockets = new Set<Socket>()
  let isCut = false
  const server = createServer((socket) => {
    if (isCut) return void socket.destroy()
    sockets.add(socket)
    pipeline(socket, connect(target, '127.0.0.1'), socket, () => sockets.delete(socket))
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  afterTest(() => server.close())
  return {
    port: (server.address() as AddressInfo).port,
    mend: () => (isCut = false),
    cut() {
      isCut = true
      for (const socket of sockets) socket.destroy()
    },
  }
}

describe('a MariaDB that is out of reach for a while', () => {
  it('holds up no budget check, and gets each charge once when it is back', async () => {
    const { port, query } = await startMariaDb()
    const line = await startLine(port)
    const app = await startAppOn(line.port)

    let now = Date.now()
    const errors: unknown[] = []
    const spend = new Spend(app, {
      folder: tempFolder(),
      caps: { agent: 100, channel: 100, member: 100 },
      now: () => now,
      onError: (error) => errors.push(error),
    })
    const used = async () => (await spend.useOfCaps(ACCOUNT)).map(({ used }) => used)
    spend.charge(ACCOUNT, 1)
    assert.deepEqual(await used(), [1, 1])
    await until(async () => (await app.database.get('agentdir_spend', {})).length, 'the write')
    // A fresh reading waits for that write's answer. Cut before it, the charge would count twice.
    now += 5000
    assert.deepEqual(await used(), [1, 1])

    line.cut()
    spend.charge(ACCOUNT, 7)
    await until(() => errors.length, 'the report of the failed write')
    now += 5000
    assert.deepEqual(await used(), [8, 8])

    line.mend()
    await spend.close()
    assert.deepEqual(query('select tokens from agentdir_spend'), [['8'], ['8']])
  })
})
