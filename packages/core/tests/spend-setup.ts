import { join } from 'node:path'
import { startApp } from '../../../tests/support/app'
import { afterTest } from '../../../tests/support/cleanup'
import { Spend } from '../src/kernel/budget/spend'

const agent = {
  id: 'helper',
  name: 'helper',
  timezone: 'Asia/Shanghai',
  budget: { member: 1000, agent: 1e9 },
}
const channel = { platform: 'test', channelId: 'a', selfId: 'bot', direct: false }
export const alice = { agent, channel, memberId: 'alice' }
export const elsewhere = { ...alice, channel: { ...channel, channelId: 'b' } }

export async function start(baseDir?: string) {
  const running = await startApp(() => {}, { baseDir })
  const clock = { now: Date.parse('2026-03-01T15:00Z') }
  const errors: unknown[] = []
  const caps = { agent: 9000, channel: 5000, member: 2000 }
  const folder = join(running.baseDir, 'spend')
  const options = {
    folder,
    caps,
    now: () => clock.now,
    onError: (error: unknown) => errors.push(error),
  }
  function open(ctx = running.app) {
    const spend = new Spend(ctx, options)
    afterTest(() => spend.close())
    return spend
  }
  return { ...running, clock, errors, folder, open }
}
