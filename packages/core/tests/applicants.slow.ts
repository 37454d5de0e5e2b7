import assert from 'node:assert/strict'
import { testDirectory } from 'koishi-plugin-agentdir'
import { startApp } from '../../../tests/support/app'
import { tempFolder } from '../../../tests/support/files'
import { ApplicantStore } from '../src/features/applicants/store'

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

describe('the store of join requests', () => {
  it('gives a request, and the same person’s next one, to one of two processes', async () => {
    const { app } = await startApp(() => undefined)
    const stores = [1, 2].map(() => new ApplicantStore(app, Date.now))
    const channel = { platform: 'onebot', selfId: '1', channelId: '555', direct: false }
    for (const flag of ['first', 'second']) {
      const request = { selfId: '1', flag, memberId: '7', name: 'Amy', question: '', answer: '' }
      const added = await Promise.all(stores.map((store) => store.add(channel, request)))
      assert.equal(added.filter(Boolean).length, 1, flag)
    }
  })
})
