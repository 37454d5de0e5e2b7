import assert from 'node:assert/strict'
import { existsSync, utimesSync, writeFileSync } from 'node:fs'
import { hostname } from 'node:os'
import { join } from 'node:path'
import { afterTest } from '../../../tests/support/cleanup'
import { tempFolder } from '../../../tests/support/files'
import { holderOf, LOCK_NOTE, lockFolder } from '../src/start/lock'
import { agentdir, startBot } from './command'

function folderWithNote(holder: object | string) {
  const dir = tempFolder()
  const note = join(dir, LOCK_NOTE)
  writeFileSync(note, typeof holder === 'string' ? holder : JSON.stringify(holder))
  return { dir, note }
}

async function refusalOf(dir: string) {
  const lock = await lockFolder(dir)
  if ('holder' in lock) return lock.holder
  afterTest(lock.unlock)
  return undefined
}

describe("the lock on a bot's folder", () => {
  it('refuses a second start and names the first, but not once that was killed', async () => {
    const dir = tempFolder()
    const first = await startBot(dir)

    const second = await agentdir(['start', '--dir', dir])
    assert.equal(second.code, 1)
    assert.ok(second.stderr.includes(`process ${first.child.pid} on ${hostname()}, since 2`))

    // As after Ctrl-Z.
    first.child.kill('SIGSTOP')
    const holder = await holderOf(dir)
    await first.stop('SIGKILL')
    assert.equal(holder?.pid, first.child.pid)

    assert.equal(await holderOf(dir), undefined)
    assert.equal((await (await startBot(dir)).stop()).code, 0)
    assert.ok(!existsSync(join(dir, LOCK_NOTE)))
  })

  it('lets one of several that come together in', async () => {
    const dir = tempFolder()
    const tries = await Promise.all([dir, dir, dir].map(refusalOf))
    assert.equal(tries.filter((holder) => !holder).length, 1)
  })

  it('respects a bot in another container, whose note stays fresh', async () => {
    const { dir, note } = folderWithNote({ pid: 7, host: 'other-container' })
    const timer = setInterval(() => utimesSync(note, new Date(), new Date()), 100)
    afterTest(() => clearInterval(timer))
    assert.equal((await refusalOf(dir))?.host, 'other-container')
  })

  it('passes over a note that is torn, from elsewhere, or whose process id is in use again', async () => {
    const left = [
      '{"pi',
      { pid: 7, host: 'other-container' },
      { pid: process.pid, host: hostname() },
      { pid: process.ppid, host: hostname() },
    ]
    const refusals = await Promise.all(left.map((holder) => refusalOf(folderWithNote(holder).dir)))
    assert.deepEqual(refusals, [undefined, undefined, undefined, undefined])
  })
})
