import assert from 'node:assert/strict'
import { diagnose, formatDiagnostic, localize } from '@agentdir/directory'
import { MESSAGES } from '../src/messages'
import { loadAcl, summarize } from './support'

describe('diagnostics', () => {
  it('are one line in either language, also after a trip through JSON', async () => {
    const { diagnostics } = await loadAcl('agent {\n  modle = "x"\n}')
    const [diagnostic] = JSON.parse(JSON.stringify(diagnostics))
    assert.match(diagnostic.message, /Did you mean "model"\?$/)
    assert.equal(localize(diagnostic, 'fr-FR'), diagnostic.message)
    assert.equal(
      formatDiagnostic(diagnostic, 'en-US'),
      `agent.acl:2: warning: ${diagnostic.message}`,
    )
    assert.match(formatDiagnostic(diagnostic, 'zh-CN'), /^agent\.acl:2: 警告: “modle”.*“model”？$/)
  })

  it('can be made outside the loader', () => {
    const diagnostic = diagnose('error', { file: 'a.js', line: 2 }, { code: 'file.empty' })
    assert.match(formatDiagnostic(diagnostic, 'en-US'), /^a\.js:2: error: This file is empty/)
  })

  it('keep what the author wrote as text, on one line', async () => {
    const { diagnostics } = await loadAcl('agent { "{key}$&\\nb" = 1 }')
    assert.match(formatDiagnostic(diagnostics[0], 'en-US'), /"\{key\}\$& b" is not/)
  })

  it('have the same parameters in both languages', () => {
    const { enUS, zhCN } = MESSAGES
    assert.deepEqual(Object.keys(zhCN).sort(), Object.keys(enUS).sort())
    const parameters = (message) => new Set(message.match(/\{\w+\}/g))
    for (const code of Object.keys(enUS)) {
      assert.deepEqual(parameters(zhCN[code]), parameters(enUS[code]), code)
    }
  })

  it('stop at a hundred warnings for a file, without hiding its errors', async () => {
    const summary = summarize(await loadAcl(`${'x {}\n'.repeat(500)}permission {}`))
    assert.deepEqual(summary.slice(100), [
      'warning agent.acl:101 file.more-problems',
      'error agent.acl:501 setting.near-permissions',
    ])
  })

  it('cover every problem in one pass, syntax errors included', async () => {
    const acl = [
      'agent {',
      '  model = openai/gpt-4o',
      '  tool_budget = -1',
      '  description = "open',
      '}',
      'scripts "a" {',
      '  path ＝ "scripts/a.js"',
      '  allowed_tools = []',
      '}',
      'will { names = [“a”] }',
      'schedule "s" {}',
    ]
    const result = await loadAcl(acl.join('\n'), { 'instructions.md': '', 'skills/a.md': '' })
    assert.deepEqual(summarize(result), [
      'error agent.acl:2 acl.needs-quotes',
      'error agent.acl:3 setting.not-integer',
      'error agent.acl:4 acl.unclosed-string',
      'error agent.acl:7 acl.full-width',
      'error agent.acl:8 script.no-tools',
      'error agent.acl:10 acl.full-width',
      'warning agent.acl:11 setting.unknown',
      'error instructions.md file.empty',
      'warning skills/a.md file.empty',
    ])
  })
})
