import assert from 'node:assert/strict'
import { AT_BOT, segment, SENDER, startOneBot, text } from '../adapters/onebot-server'
import { setClock } from '../support/clock'
import { textsOf } from '../support/model'

/** Sends the manual's message through the OneBot adapter, and finds `shown` in the model's request. */
export async function modelReads(shown: string) {
  setClock('2026-03-01T09:30Z')
  const { say, model, server, state } = await startOneBot()
  state.groupName = 'Dice club'
  state.messages[1] = [text('hi')]
  const image = segment('image', { url: `${server.http}/image.png`, file: 'a.png' })
  const sender = { ...SENDER, card: 'Ally', role: 'admin' }
  await say(
    [segment('reply', { id: '1' }), segment('at', { qq: '10003' }), text(' is a < b? '), image],
    { message_type: 'group', group_id: 555, message_id: 2, sender },
  )

  model.script('Yes.')
  await say([AT_BOT, text(' well?')])
  const read = textsOf(model.requests[0], 'user').join('\n')
  const tidy = read.replace(/asset:\/\/\w+/g, 'asset://…').replace(/\n+/g, '\n')
  assert.ok(tidy.includes(shown), read)
}
