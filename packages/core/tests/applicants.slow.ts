import assert from 'node:assert/strict'
import { testDirectory } from 'koishi-plugin-agentdir'
import { tempFolder } from '../../../tests/support/files'

const FILES = {
  'instructions.md': 'Be brief.',
  'screen.md': 'Let builders in.',
  'agent.acl': 'events "join-request" { prompt = "screen.md" }\nhandoff { to = "operators" }',
}

function play(steps: object[]) {
  const test = JSON.stringify({ speakers: { op: { role: 'operator' } }, steps })
  return testDirectory(tempFolder({ ...FILES, 'tests/a.yml': test }))
}

const asks = (say: string, joinRequest: string) => ({
  event: 'join-request',
  model: [{ say }],
  expect: { joinRequest, silent: true },
})

describe('join requests and hand-off in folder tests', () => {
  it('stage a prompt’s verdicts, and a message to an operator', async () => {
    const report = await play([
      asks('LEAVE', 'left'),
      asks('DECLINE: no', 'declined'),
      asks('APPROVE', 'approved'),
      {
        say: '@bot help',
        model: [{ call: 'callPerson', input: { question: 'A refund?' } }],
        expect: { replies: 'A refund?', calls: { tool: 'callPerson', returns: '1 operator' } },
      },
    ])
    assert.ok(report.passed, JSON.stringify(report, null, 2))
  })

  it('do not take a broken screening for one that left the request to people', async () => {
    const report = await play([asks('Welcome!', 'left')])
    assert.ok(!report.passed)
    assert.match(JSON.stringify(report), /no verdict/)
  })
})
