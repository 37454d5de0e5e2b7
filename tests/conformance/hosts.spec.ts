import assert from 'node:assert/strict'
import { start } from './doubles/support'
import { HOSTS } from './hosts'

describe('the hosts of the conformance suite', () => {
  for (const host of HOSTS) {
    it(`${host.name} answers, and remembers after a restart`, async () => {
      const first = await start(host)
      await first.turn(first.say('Remember the heron.'))
      assert.deepEqual(first.sent(), ['Remember the heron.'])
      assert.equal(first.yesimbot.model.resolveChatModel('main:other').modelId, 'other')
      await first.stop()

      const second = await start(host, {}, { baseDir: first.baseDir })
      await second.turn()
      assert.equal(second.model.requests[0].model, 'test')
      assert.match(JSON.stringify(second.model.requests[0].messages), /the heron/)
    })
  }
})
