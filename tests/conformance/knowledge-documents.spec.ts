import assert from 'node:assert/strict'
import { sample } from '../support/documents'
import { until } from '../support/wait'
import { GROUP, onEachHost } from './on-each-host'

const gm = { 'knowledge/rules.pdf': sample('rules.pdf'), 'knowledge/map.psd': 'layers' }

onEachHost('a PDF among the documents', (start) => {
  it('is searched, read, listed, and named in the status for what is left out', async () => {
    const { app, use, evaluate, operate } = await start({ agents: { gm } })
    const found = await use('searchKnowledge', { query: '炸药' })
    assert.match(found, /rules\.pdf.*Page 1 > 服务器规则/)
    assert.match(await use('read', { uri: 'agent://gm/knowledge/rules.pdf' }), /# Page 3/)
    const code = 'return (await import("agentdir")).grep("铁锭")'
    assert.match(await evaluate(code), /rules\.pdf:\d+:\| 铁锭 \| 5/)

    await until(() => app.agentdir.list()[0].diagnostics.length === 2)
    assert.match(String(await operate('agentdir.status', GROUP)), /rules\.pdf.*not read: 2\./)
    const [map, rules] = await app.agentdir.knowledge.list('gm', 'zh-CN')
    assert.match(map.problem.message, /不支持/)
    const text = await app.agentdir.knowledge.text('gm', rules.file)
    assert.equal(rules.textBytes, Buffer.byteLength(text))
  })
})
