// What the manual says the model reads, as it comes through the OneBot adapter.
import assert from 'node:assert/strict'
import { AT_BOT, BOB, segment, SENDER, startOneBot, text } from '../adapters/onebot-server'
import { reloadHost } from '../adapters/stored'
import { startTranscription } from '../providers/transcription'
import { setClock } from '../support/clock'
import { textsOf } from '../support/model'

/** Has a member ask about the talk so far, and looks for `shown` in what the model reads. */
async function assertRead({ say, model }: Awaited<ReturnType<typeof startOneBot>>, shown: string) {
  model.script('Yes.')
  await say([AT_BOT, text(' well?')])
  const read = textsOf(model.requests[0], 'user').join('\n')
  const tidy = read.replace(/asset:\/\/\w+/g, 'asset://…').replace(/\n+/g, '\n')
  assert.ok(tidy.includes(shown), read)
}

export const MESSAGE_PROOFS = {
  async 'docs/messages.md#what-comes-in'(shown: string) {
    setClock('2026-03-01T09:30Z')
    const suite = await startOneBot()
    suite.state.groupName = 'Dice club'
    suite.state.messages[1] = [text('hi')]
    const image = segment('image', { url: `${suite.server.http}/image.png`, file: 'a.png' })
    const sender = { ...SENDER, card: 'Ally', role: 'admin' }
    await suite.say(
      [segment('reply', { id: '1' }), segment('at', { qq: '10003' }), text(' is a < b? '), image],
      { message_type: 'group', group_id: 555, message_id: 2, sender },
    )
    await assertRead(suite, shown)
  },

  async 'docs/messages.md#forwarded-messages-and-files-on-onebot'(shown: string) {
    const suite = await startOneBot()
    suite.state.bundles = {
      outer: [
        [BOB, [text('Friday?')]],
        [{ user_id: 10004, nickname: 'Carol' }, [segment('forward', { id: 'inner' })]],
      ],
      inner: [[{ user_id: 10005, nickname: 'Dan' }, [text("I can't")]]],
    }
    await suite.say([segment('forward', { id: 'outer' })])
    await assertRead(suite, shown)
  },

  async 'docs/messages.md#voice'(shown: string) {
    const suite = await startOneBot()
    const { provider, model: transcriptionModel } = await startTranscription()
    await reloadHost(suite.app, (config) => ({
      ...config,
      providers: [...config.providers, provider],
      transcriptionModel,
    }))
    suite.state.records['1.amr'] = 'roll two dice for me'
    await suite.say([segment('record', { file: '1.amr', url: `${suite.server.http}/1.amr` })])
    await assertRead(suite, shown)
  },
}
