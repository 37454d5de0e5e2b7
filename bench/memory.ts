// What recalling notes adds to a turn in a group. It uses the built packages, so build first.
import assert from 'node:assert/strict'
import { loadavg } from 'node:os'
import { rowOf } from '../packages/core/src/features/memory/store'
import { takeCleanup } from '../tests/support/cleanup'
import { textsOf } from '../tests/support/model'
import { startSuite } from '../tests/support/suite'

const NOTES = 500
const HOUR_MS = 60 * 60 * 1000
/** Fewer than make the agent take a break from a member. */
const RUNS = 21
const CASES = {
  'Warming up': { members: 1, notes: NOTES, words: '' },
  'One note': { members: 1, notes: 1, words: '' },
  '500 about the speaker': { members: 1, notes: NOTES, words: '' },
  '500 about each of 20 members': { members: 20, notes: NOTES, words: '' },
  'And three of them are named': { members: 20, notes: NOTES, words: 'member1 member2 member3' },
}

async function main() {
  const { app, ask, model } = await startSuite({ agents: { aide: { 'agent.acl': 'memory {}' } } })

  function note(channelId: string, memberId: string, count: number) {
    const channel = { platform: 'test', selfId: 'bot', channelId, direct: false }
    const about = { agent: 'aide', channel, memberId, memberName: memberId, important: false }
    const rows = Array.from({ length: count }, (_, position) => {
      const text = `第${position}次开团拿到了装备, and finished quest ${position}`
      return rowOf({ ...about, text, position, at: Date.now() - position * HOUR_MS })
    })
    return app.database.upsert('agentdir_note', rows)
  }

  const rows: Record<string, object> = {}
  for (const [name, { members, notes, words }] of Object.entries(CASES)) {
    await app.database.remove('agentdir_note', {})
    for (let member = 0; member < members; member++) await note(name, `member${member}`, notes)
    const times: number[] = []
    for (let run = 0; run < RUNS; run++) {
      model.reset()
      model.script('Hi.')
      const start = performance.now()
      const question = `<at id="bot"/> ${words} 今晚开团, quest ${run}?`
      await ask(question, { channelId: name, userId: 'member0' })
      times.push(performance.now() - start)
      assert.match(textsOf(model.requests[0]).join(), /your notes from/)
    }
    rows[name] = { 'ms a turn': Math.round(times.sort((a, b) => a - b)[RUNS >> 1]) }
  }
  console.table(rows)
  console.log(`Medians of ${RUNS} turns. Load: ${loadavg()[0].toFixed(1)}`)
}

void main().finally(() => takeCleanup()())
