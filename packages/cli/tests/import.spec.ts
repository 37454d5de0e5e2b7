import assert from 'node:assert/strict'
import { readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { strToU8, zipSync } from 'fflate'
import { tempFolder } from '../../../tests/support/files'
import { agentdir, CHINESE } from './command'

const CARD = JSON.stringify({ name: 'Mira', first_mes: 'Ahoy.', alternate_greetings: ['Hi.'] })
const CHARX = Buffer.from(zipSync({ 'card.json': strToU8(CARD) }))

describe('agentdir import', () => {
  it('writes into ./agents, says what it dropped, and never overwrites', async () => {
    const cwd = tempFolder({ 'card.json': CARD, 'agents/other/instructions.md': 'Help.' })
    const first = await agentdir(['import', 'card.json'], { cwd, env: { TZ: 'Asia/Tokyo' } })
    assert.equal(first.code, 0, first.stderr)
    assert.match(
      readFileSync(join(cwd, 'agents/Mira/agent.acl'), 'utf8'),
      /timezone = "Asia.Tokyo"/,
    )
    assert.match(first.stdout, /left out: alternate_greetings.*agentdir chat "agents.Mira"/s)
    const instructions = join(cwd, 'agents/Mira/instructions.md')
    assert.match(readFileSync(instructions, 'utf8'), /Ahoy/)

    writeFileSync(instructions, 'Edited.')
    const second = await agentdir(['import', 'card.json'], { cwd })
    assert.equal(second.code, 1)
    assert.match(second.stderr, /already exists.*--out "agents.Mira-2"/)
    const third = await agentdir(['import', 'card.json', '--out', 'agents/MIRA'], { cwd })
    assert.match(third.stderr, /Mira already exists/)
    assert.equal(readFileSync(instructions, 'utf8'), 'Edited.')
    assert.deepEqual(readdirSync(join(cwd, 'agents')).sort(), ['Mira', 'other'])
  })

  it('writes to --out, and leaves nothing behind when it fails', async () => {
    const cwd = tempFolder({ 'card.json': CARD, 'card.charx': CHARX, 'notes.txt': 'Buy tea.' })
    const refused = await agentdir(['import', 'notes.txt'], { cwd, env: CHINESE })
    assert.deepEqual([refused.code, /^notes.txt 不是角色卡/.test(refused.stderr)], [1, true])
    // The name is too long for a folder, which shows only once the draft is written.
    const failed = await agentdir(['import', 'card.json', '--out', 'x'.repeat(300)], { cwd })
    assert.deepEqual([failed.code, /^Cannot write/.test(failed.stderr)], [1, true])
    assert.deepEqual(readdirSync(cwd).sort(), ['card.charx', 'card.json', 'notes.txt'])

    await agentdir(['import', 'card.charx', '--out', 'new/keeper'], { cwd })
    assert.deepEqual(readdirSync(join(cwd, 'new/keeper')).sort(), ['agent.acl', 'instructions.md'])
  })
})
