import assert from 'node:assert/strict'
import { appendFileSync } from 'node:fs'
import fc from 'fast-check'
import { callTool, textsOf } from '../../../tests/support/model'
import { repair } from '../src/messages/repair'
import { held, historyFiles, rolesOf, startHost, stored, tool } from './support'

describe('host: history', () => {
  it('survives a restart, in the order in which the model saw it', async () => {
    const before = await startHost()
    const slow = held('first')
    before.model.script(slow.run, 'second')
    const answered = [before.say('one')]
    await slow.reached
    const arrived = stored(before.app)
    answered.push(before.say('two'))
    await arrived
    slow.release()
    await Promise.all(answered)
    await before.stop()

    const { model, say } = await startHost({}, { baseDir: before.baseDir })
    model.script('third')
    await say('three')
    assert.deepEqual(model.requests[0].messages.slice(0, 4), before.model.requests[1].messages)
    assert.equal(textsOf(model.requests[0])[4], 'second')
  })

  it('opens after a stop during a tool call and a torn line, and reruns nothing', async () => {
    let runs = 0
    const endless = held('never')
    const plugin = { tools: [tool('slow', () => (runs++, endless.run()))] }
    const before = await startHost(plugin)
    before.model.script(callTool('slow'))
    void before.say('one')
    await endless.reached
    await before.stop()
    const [file] = historyFiles(before.baseDir)
    appendFileSync(file, '{"format":1,"entry":{"id":"torn')

    const { service, model, say, logs } = await startHost(plugin, { baseDir: before.baseDir })
    model.otherwise('ok')
    await say('two')
    service.agent.refresh()
    await say('three')
    assert.equal(rolesOf(model.requests[1]), 'system user assistant tool user assistant user')
    assert.equal(runs, 1)
    assert.match(logs.join('\n'), /skipped a damaged line/)
  })

  it('repairs any run of messages into a valid request', () => {
    const ids = fc.uniqueArray(fc.constantFrom('a', 'b', 'c'), { minLength: 1 })
    const parts = (role, type) =>
      ids.map((list) => ({ role, content: list.map((toolCallId) => ({ type, toolCallId })) }))
    const message = fc.oneof(
      parts('assistant', 'tool-call'),
      parts('tool', 'tool-result'),
      fc.constantFrom(
        { role: 'user', content: 'hi' },
        { role: 'assistant', content: 'hello' },
        { role: 'assistant', content: [] },
      ),
    )
    const idsIn = (message, role) =>
      message?.role === role && Array.isArray(message.content)
        ? message.content.map((part) => part.toolCallId)
        : []

    const isValid = fc.property(fc.array(message), (messages) => {
      const repaired = repair(messages)
      assert.equal(repaired[0].role, 'user')
      assert.notEqual(repaired.at(-1).role, 'assistant')
      repaired.forEach((message, index) => {
        assert.ok(message.content.length > 0)
        assert.deepEqual(idsIn(message, 'tool'), idsIn(repaired[index - 1], 'assistant'))
      })
      assert.deepEqual(repair(repaired), repaired)
    })
    fc.assert(isValid, { seed: 1, numRuns: 300 })
  })
})
