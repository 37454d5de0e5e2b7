import assert from 'node:assert/strict'
import { spawn, spawnSync } from 'node:child_process'
import { once } from 'node:events'
import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { afterTest } from '../../../tests/support/cleanup'
import { tempFolder } from '../../../tests/support/files'
import { freePort } from '../../../tests/support/site'
import { until } from '../../../tests/support/wait'
import { bin } from '../package.json'
import { agentdir } from './command'

/** With these, a process has mounts that no other sees, and that end with it. */
const OWN_MOUNTS = ['--map-root-user', '--mount']
const canMount = spawnSync('unshare', [...OWN_MOUNTS, 'true']).status === 0

/** Runs a script in which `"$@"` is the command line. */
function withMounts(cwd: string, script: string) {
  const command = [process.execPath, join(__dirname, '..', bin.agentdir)]
  const env = { PATH: process.env.PATH, LC_ALL: 'C' }
  const args = [...OWN_MOUNTS, 'sh', '-ec', `exec 2>&1\n${script}`, 'sh', ...command]
  const child = spawn('unshare', args, { cwd, env })
  const run = { child, output: '', ended: once(child, 'close') }
  child.stdout.on('data', (chunk) => (run.output += chunk))
  afterTest(() => child.kill() && run.ended)
  return run
}

const withUnshare = canMount ? describe : describe.skip

withUnshare("mount points in a bot's folder", () => {
  async function restoreOver(mounts: string) {
    const around = tempFolder({
      'new/koishi.yml': 'plugins: {}',
      'new/agents/gm/instructions.md': 'new',
      'bot/koishi.yml': 'old',
      'bot/agents/hidden': '',
      'volume/mine/instructions.md': 'old',
    })
    await agentdir(['backup', '--dir', 'new', '--out', 'bot.zip'], { cwd: around })
    const run = withMounts(around, `${mounts}\n"$@" restore bot.zip --dir bot --replace`)
    const [code] = await run.ended
    const read = (path: string) => readFileSync(join(around, path), 'utf8')
    return {
      code,
      output: run.output,
      read,
      list: (path: string) => readdirSync(join(around, path)),
    }
  }

  it('are refilled by a restore, which keeps aside what they held', async () => {
    const { code, output, read, list } = await restoreOver('mount --bind volume bot/agents')
    assert.equal(code, 0, output)
    assert.deepEqual(list('volume'), ['gm'])
    assert.equal(read('volume/gm/instructions.md'), 'new')
    const [aside] = /before-restore-[\w-]+/.exec(output)
    assert.equal(read(`bot/${aside}/agents/mine/instructions.md`), 'old')
  })

  for (const [what, mounts] of Object.entries({
    'read-only': 'mount --bind -o ro volume bot/agents',
    'beside a file that cannot move':
      'mount --bind volume bot/agents; mount --bind bot/koishi.yml bot/koishi.yml',
  })) {
    it(`keep what they held when they are ${what}`, async () => {
      const { code, output, read, list } = await restoreOver(mounts)
      assert.equal(code, 1, output)
      assert.deepEqual([list('volume'), list('bot')], [['mine'], ['agents', 'koishi.yml']])
      assert.deepEqual(
        [read('volume/mine/instructions.md'), read('bot/koishi.yml')],
        ['old', 'old'],
      )
    })
  }

  it('make a start wait while data/ is read-only', async () => {
    const run = withMounts(
      tempFolder(),
      `mkdir data; mount --bind -o ro data data; exec 3<&0
       (read go <&3; mount -o remount,bind,rw data) &
       exec "$@" start --dir . --port ${await freePort()}`,
    )
    await until(() => /Cannot write to the disk \(EROFS/.test(run.output))
    assert.doesNotMatch(run.output, /is running/)
    run.child.stdin.end('go\n')
    await until(() => run.output.includes('is running'))
    assert.equal(run.output.match(/EROFS/g)?.length, 1)
  })
})
