import assert from 'node:assert/strict'
import { textsOf } from '../support/model'
import { GROUP, MENTION, onEachHost } from './on-each-host'

const agents = { aide: { 'agent.acl': 'agent { eval = false }  memory { share = "agent" }' } }
const OTHER = { ...GROUP, channelId: 'other' }

onEachHost('shared notes', (start) => {
  it('follow a member to another group, for a mention and a search, unlike a direct chat’s', async () => {
    const { ask, use, model } = await start({ agents })
    await use('memory', { remember: 'plays in secret' })
    await use('memory', { remember: 'plays a healer' }, GROUP)
    assert.match(await use('memory', { search: 'plays' }, OTHER), /^(?!.*secret).*plays a healer/)

    model.script('A healer.')
    await ask(`${MENTION} what does <at id="alice"/> play?`, { ...OTHER, userId: 'bob' })
    const texts = textsOf(model.requests.at(-1))
    assert.match(
      texts.find((text) => /your notes from/.test(text))!,
      /"alice".*plays a healer/,
    )
    assert.doesNotMatch(texts.join('\n'), /in secret/)
  })
})
