import assert from 'node:assert/strict'
import { PNG } from 'pngjs'
import { at, bytesOf, startStudio } from './skin-studio'

const [ALICE, BOB] = ['alice', 'bob'].map((userId) => ({ userId, channelId: 'group' }))
const variant = (label: string, color: string) => ({
  label,
  operations: [{ op: 'fill', face: '*.base.*', color }],
})
const VARIANTS = [variant('red', '#f00'), variant('<at id="all"/>', '#0f0'), variant('蓝', '#00f')]
const prepare = (revision: number, variants = VARIANTS) =>
  `return CS.studio.skin.prepareVariants(${JSON.stringify({ revision, variants })})`

describe('skin variants', () => {
  it('outlast a restart, and are picked by the first member, as one step', async () => {
    const first = await startStudio()
    assert.match(await first.say('studio.skin.pick 1', ALICE), /no variants/)
    assert.match(await first.evaluate(prepare(0), ALICE), /"number":3,"label":"蓝"/)
    await first.stop()

    const { say, lastSent, evaluate, bot } = await startStudio({ baseDir: first.baseDir })
    assert.match(await say('studio.skin', ALICE), /no skin "skin"/)
    assert.match(await say('studio.skin.pick 1'), /no variants/, 'in another chat')
    assert.match(await say('studio.skin.pick', BOB), /1\. red\n2\. .*\n3\. 蓝/)
    assert.equal(lastSent('at'), undefined)
    const { data, width } = PNG.sync.read(bytesOf(lastSent('img')))
    const chests = [0, 1, 2].map((tile) => at(data, tile * 730 + 200, 270, width).slice(0, 3))
    assert.deepEqual(
      chests.map((rgb) => rgb.findIndex(Boolean)),
      [0, 1, 2],
    )
    assert.match(await say('studio.skin.pick 4', BOB), /from 1 to 3/)

    const before = bot.sent.length
    await Promise.all([say('studio.skin.pick 1', ALICE), say('studio.skin.pick 3', BOB)])
    const answers = bot.sent.slice(before).map(({ text }) => text.startsWith('Picked'))
    assert.deepEqual(answers.sort(), [false, true])
    assert.match(await say('studio.skin.pick 2', BOB), /has changed.*pick [13]/)

    assert.match(await say('agentdir.undo', BOB), /pick [13]/)
    assert.match(await say('studio.skin.pick ３', BOB), /Picked 3, "蓝"/)
    const read = `return CS.studio.skin.read({ faces: 'head.base.top' })`
    assert.match(await evaluate(read, ALICE), /"head.base.top":"#0000ff"/)
  })

  it('are never picked by the agent, nor over later work', async () => {
    const { say, evaluate } = await startStudio({
      acl: 'agent { eval_tools = ["studio.skin.*", "command"] }',
      uses: 'commands = ["studio.skin.pick"]',
    })
    const broken = [VARIANTS[0], variant('clear', 'transparent')]
    assert.match(await evaluate(prepare(0, broken)), /variants\[1\].*opaque/)
    assert.match(await evaluate(prepare(0, broken.slice(0, 1))), /2 to 6/)
    assert.match(await evaluate(prepare(7)), /Conflict/)
    assert.match(await say('studio.skin.pick'), /no variants/)

    await evaluate(prepare(0))
    const pick = `return (await import('agentdir')).command('studio.skin.pick', '1')`
    assert.match(await evaluate(pick), /Only a member can pick/)
    assert.match(await say('studio.skin'), /no skin "skin"/)
    assert.match(await say('studio.skin.paint head.base.top #fff'), /Painted/)
    assert.match(await say('studio.skin.pick 1'), /has changed.*nothing was picked/)

    await say('studio.skin.undo')
    assert.match(await evaluate(pick), /Only a member can pick/)
    assert.match(await say('studio.skin.redo'), /head\.base\.top/, 'a refusal costs no redo')
  })
})
