import assert from 'node:assert/strict'
import { once } from 'node:events'
import { request } from 'node:http'
import { join } from 'node:path'
import { tempFolder, writeFiles } from '../../../tests/support/files'
import { hookedAgent } from '../../core/tests/webhooks-setup'
import { startBot } from './command'
import { openConsole, SANDBOX } from './console'

describe('agentdir start, behind a reverse proxy', () => {
  it('takes a webhook under any Host, without a login', async () => {
    const dir = join(tempFolder(), 'bot')
    await (await startBot(dir)).stop()
    writeFiles(join(dir, 'agents', '播报'), { 'instructions.md': 'Announce.', ...hookedAgent() })
    writeFiles(dir, { '.env': 'TEST_HOOK=secret\n' })
    const bot = await startBot(dir)
    const page = await openConsole(bot)

    async function statusOf(token: string) {
      const url = `http://127.0.0.1:${bot.port}/agentdir/webhooks/播报/git`
      const headers = { host: 'bot.example', authorization: `Bearer ${token}`, 'x-event': 'ping' }
      const [response] = await once(request(url, { method: 'POST', headers }).end(), 'response')
      return response.resume().statusCode
    }
    assert.equal(await statusOf('secret'), 403)
    await page.call('sandbox/set-user', SANDBOX, 'Alice', { authority: 4 })
    await page.say('agentdir.approve 播报')
    assert.deepEqual([await statusOf('guess'), await statusOf('secret')], [401, 200])
  })
})
