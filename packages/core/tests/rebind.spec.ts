import assert from 'node:assert/strict'
import { textsOf } from '../../../tests/support/model'
import { startSuite } from '../../../tests/support/suite'

describe('a change while a message is being taken', () => {
  it('mixes no agents, leaves other channels be, and never asks the model without an agent', async () => {
    const { app, ask, fork, model } = await startSuite({ agents: { first: {}, second: {} } })
    model.otherwise('Fine.')
    const rebind = (channelId: string) =>
      app.agentdir.bindings.bind(
        { platform: 'test', selfId: 'bot', channelId, direct: false },
        'second',
      )
    async function requestFor(text: string, channelId: string) {
      assert.deepEqual(await ask(`<at id="bot"/> ${text}`, { channelId }), ['Fine.'])
      return textsOf(model.requests.at(-1)).join('\n')
    }

    const setUps: string[] = []
    let whileStoring: (() => unknown) | undefined
    app.yesimbot.agent.use({
      setup({ channelId }) {
        setUps.push(channelId)
        return { name: 'slow', onAppend: () => whileStoring?.() }
      },
    })
    await requestFor('hello', 'bystander')
    await requestFor('a secret', 'group')

    whileStoring = () => rebind('group')
    const during = await requestFor('in between', 'group')
    assert.match(during, /You are first.*a secret/s)
    assert.doesNotMatch(during, /You are second/)
    whileStoring = undefined
    const after = await requestFor('afterwards', 'group')
    assert.match(after, /You are second/)
    assert.doesNotMatch(after, /a secret|in between/)

    await requestFor('still there?', 'bystander')
    assert.deepEqual(setUps, ['bystander', 'group', 'group'])

    // The first agent waits for the channel's folder before the second is asked.
    const { resource } = app.yesimbot
    const { get } = resource
    resource.get = (scope) => rebind('fresh').then(() => get(scope))
    const fresh = await requestFor('hello', 'fresh')
    assert.deepEqual(fresh.match(/You are \w+/g), ['You are first'])

    const asked = model.requests.length
    whileStoring = () => void fork.dispose()
    assert.deepEqual(await ask('<at id="bot"/> too late', { channelId: 'bystander' }), [])
    assert.equal(model.requests.length, asked)
  })
})
