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

  it('are not brought in by a message that was recalled or cleared', async () => {
    const { ask, bot, use, model } = await start({ agents })
    await use('memory', { remember: 'plays a healer' }, GROUP)
    model.otherwise(() => `Reply ${model.requests.length}.`)
    const bob = { ...GROUP, userId: 'bob' }
    async function isShownAfter(messageId: string, happen?: () => unknown) {
      await ask('where is <at id="alice"/>?', { ...bob, messageId })
      await happen?.()
      await ask(`${MENTION} well?`, bob)
      const texts = textsOf(model.requests.at(-1))
      return texts.some((text) => /your notes from[^]*plays a healer/.test(text))
    }

    const { platform, selfId } = bot
    const { channelId } = GROUP
    const where = { guild: { id: channelId }, channel: { id: channelId, type: 0 } }
    const recall = () =>
      bot.dispatch(bot.session({ type: 'message-deleted', message: { id: 'gone' }, ...where }))
    const clear = () =>
      bot.ctx.parallel('agentdir/chat-cleared', { platform, selfId, channelId, direct: false })
    assert.equal(await isShownAfter('gone', recall), false)
    assert.equal(await isShownAfter('cleared', clear), false)
    assert.equal(await isShownAfter('kept'), true)
  })
})
