// What the command of each release stored, in the hands of today's command.
import assert from 'node:assert/strict'
import { readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { Time } from 'koishi'
import { agentdir, startBot } from '../../packages/cli/tests/command'
import { tempFolder } from '../support/files'
import { assertHolds, copyOf, factsOf, openBot, PASSWORD, RELEASES, WRITTEN_AT } from './bot'

for (const release of RELEASES) {
  describe(`the command, on a folder from ${release}`, () => {
    it("keeps the console's login", async () => {
      assert.equal((await startBot(copyOf(release))).password, PASSWORD)
    })

    // It made neither backups nor snapshots.
    if (release === '0.1.0') return

    it('restores its backup', async () => {
      const dir = join(tempFolder(), 'bot')
      const result = await agentdir([
        'restore',
        join(__dirname, release, 'backup.zip'),
        '--dir',
        dir,
      ])
      assert.equal(result.code, 0, result.stderr)

      const reported = JSON.parse(readFileSync(join(__dirname, release, 'reported.json'), 'utf8'))
      const bot = await openBot(dir, WRITTEN_AT + 10 * Time.minute)
      const { rows } = await bot.agentdir.ledger.list({ limit: 500 })
      assert.deepEqual({ ledger: rows.map(factsOf), spend: await bot.spend() }, reported)
      assertHolds(await bot.ask('main', 'again', 'Yes.'), 'likes tea', 'talk after the summary')
    })

    it('replaces a damaged database with its snapshot', async () => {
      const dir = copyOf(release)
      const [snapshot] = readdirSync(join(dir, 'snapshots'))
      writeFileSync(join(dir, 'koishi.db'), 'damaged')
      const { stderr } = await (await startBot(dir, {}, ['--use-snapshot'])).stop()
      assertHolds(stderr, snapshot)
    })
  })
}
