import assert from 'node:assert/strict'
import fs, { appendFileSync, readFileSync, writeFileSync } from 'node:fs'
import { dirname } from 'node:path'
import { mock } from 'node:test'
import { afterTest } from '../../../tests/support/cleanup'
import { writeFiles } from '../../../tests/support/files'
import { callTool, textsOf } from '../../../tests/support/model'
import { historyFiles, rolesOf, startHost, tool } from './support'

describe('host: history', () => {
  it('fails a turn on a full disk, runs no unrecorded call, and goes on once there is room', async () => {
    let runs = 0
    const { service, model, say, replies, logs } = await startHost({
      tools: [tool('pay', () => runs++)],
    })
    const write = appendFileSync
    function fillDisk() {
      mock.method(fs, 'appendFileSync', (path, text) => {
        write(path, text.slice(0, 40))
        throw Object.assign(new Error('no space left on device'), { code: 'ENOSPC' })
      })
      return callTool('pay')
    }
    afterTest(() => mock.restoreAll())
    model.script('first', fillDisk, 'third', 'fourth')
    await say('one')
    await say('two')
    mock.restoreAll()
    await say('three')
    service.agent.refresh()
    await say('four')

    assert.equal(runs, 0)
    assert.match(replies()[1], /^Sorry/)
    assert.match(logs.join('\n'), /no space left/)
    assert.equal(rolesOf(model.requests[3]), 'system user assistant user user assistant user')
  })

  it('leaves a file of a newer format untouched', async () => {
    const { service, model, say, baseDir, logs } = await startHost()
    model.otherwise('ok')
    await say('one')
    const [file] = historyFiles(baseDir)
    const newer = readFileSync(file, 'utf8').replaceAll('"format":1', '"format":2')
    writeFileSync(file, newer)
    service.agent.refresh()
    await say('two')
    assert.equal(readFileSync(file, 'utf8'), newer)
    assert.match(logs.join('\n'), /has format 2/)
  })

  it('answers whichever key or name in a line is damaged', async () => {
    const { service, model, say, baseDir, replies } = await startHost({
      tools: [tool('look', () => 'seen')],
    })
    model.script(callTool('look'))
    model.otherwise('ok')
    await say('one')
    const [file] = historyFiles(baseDir)
    const whole = readFileSync(file, 'utf8')
    const silenced = []
    for (const { 0: name, index } of whole.matchAll(/\w+(?=":)|(?<="(?:type|role)":")[\w.-]+/g)) {
      writeFileSync(file, `${whole.slice(0, index)}X${whole.slice(index + 1)}`)
      service.agent.refresh()
      const before = replies().length
      await say('two')
      if (replies()[before] !== 'ok') silenced.push(whole.slice(index - 30, index) + `[${name}]`)
    }
    assert.deepEqual(silenced, [])
  })

  it('warns once of each damaged line or file, and keeps the rest', async () => {
    const { service, model, say, baseDir, logs } = await startHost()
    model.otherwise('ok')
    for (const words of ['one', 'two', 'three']) await say(words)
    const [file] = historyFiles(baseDir)
    const lines = readFileSync(file, 'utf8').split('\n')
    lines[0] = lines[0].replace('"format"', '"formal"')
    lines[2] = lines[2].replace('"format":1', '"format":9')
    writeFileSync(file, lines.join('\n'))
    writeFiles(dirname(file), { 'summary.json': '{"formal":1}', 'withheld.json': 'null' })
    for (const words of ['four', 'five']) {
      service.agent.refresh()
      await say(words)
    }
    const asked = textsOf(model.requests.at(-1), 'user').join()
    assert.deepEqual(asked.match(/\b(one|two|three|four|five)\b/g), ['three', 'four', 'five'])
    assert.equal(logs.filter((line) => line.includes('skipped a damaged line')).length, 2)
    assert.equal(logs.filter((line) => line.includes('is lost')).length, 2)
  })

  it("is kept apart by the plugin's session key", async () => {
    const plugin = { sessionKey: 'a' }
    const { service, model, say } = await startHost(plugin)
    model.otherwise('ok')
    for (const key of ['a', 'A', 'a']) {
      plugin.sessionKey = key
      service.agent.refresh()
      await say(`to ${key}`)
    }
    assert.deepEqual(model.requests.map(rolesOf), [
      'system user',
      'system user',
      'system user assistant user',
    ])
  })

  it('bounds the request and the memory, but never cuts the running turn', async () => {
    let storage
    const { service, model, say } = await startHost(
      {
        init: (runtime) => void ({ storage } = runtime),
        tools: [tool('big', () => 'y'.repeat(100_000))],
      },
      { config: { maxContextTokens: 1000 } },
    )
    for (let i = 0; i < 100; i++) await say(`m${i} ${'x'.repeat(1000)}`, { channelId: 'g' })
    assert.ok(storage.read().length < 60)
    service.agent.refresh()
    const steps = [callTool('big'), 'ok']
    model.otherwise(({ tools }) => (tools ? steps.shift() : 'a summary'))
    await say('<at id="bot"/> question', { channelId: 'g' })

    const [first, second] = model.requests
      .filter(({ tools }) => tools)
      .map((request) => textsOf(request).join())
    assert.ok(first.length < 4000 && first.includes('m99'))
    assert.ok(second.includes('question') && second.includes('y'.repeat(100_000)))
    assert.ok(!second.includes('m99'))
  })
})
