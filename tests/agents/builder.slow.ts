import assert from 'node:assert/strict'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { h } from 'koishi'
import * as studio from 'koishi-plugin-agentdir-studio'
import { startSuite } from '../support/suite'

const ROOT = join(__dirname, '../../agents')
const AGENT = 'builder'

async function startBuilder() {
  const suite = await startSuite({
    config: { root: ROOT, only: [AGENT], bindings: [{ agent: AGENT }], trusted: [AGENT] },
    load: (app) => void app.plugin(studio),
  })
  await suite.app.lifecycle.flush()
  return suite
}

function snippetsOf(skill: string): string[] {
  const text = readFileSync(join(ROOT, AGENT, 'skills', skill, 'SKILL.md'), 'utf8')
  return [...text.matchAll(/```js\n(.*?)```/gs)].map(([, code]) => code)
}

describe('the studio with the agent builder', () => {
  it('runs the code that its skills show, and lets the model post the picture', async () => {
    const { evaluate } = await startBuilder()
    const [well, tour, cottage] = snippetsOf('building')
    const [ranger, headband] = snippetsOf('skins')
    assert.match(await evaluate(well), /"applied":true.*<img src="artifact:/s)
    assert.match(await evaluate(tour), /"stops":4.*<img src="artifact:/s)
    assert.match(await evaluate(cottage), /cherry tree/)
    const batch = await evaluate(ranger)
    await evaluate(`CS.studio.skin.apply({ revision: 0, ...${batch} })`)
    assert.match(await evaluate(headband), /"revision":2.*<img src="artifact:/s)
  })

  it('lets the model post a tour and a sheet of variants, the way their results say', async () => {
    const { evaluate, use, bot } = await startBuilder()
    const drawn = await evaluate(`const { build, skin } = CS.studio
      build.runProgram({ revision: 0, code: 'voxel.part("post"); voxel.set(0, 1, 0, "stone")' })
      build.setTour({ revision: 1, stops: [{ at: [0, 0, 4] }, { at: [0, 0, 3] }] })
      const variants = ['#f00', '#00f'].map((color) =>
        ({ label: color, operations: [{ op: 'fill', face: '*.base.*', color }] }))
      return [build.renderTour(), skin.prepareVariants({ revision: 0, variants })]`)
    await use('postUpdate', { text: drawn.match(/<img src="artifact:[^>]*>/g).join('') })
    const pictures = bot.sent.flatMap(({ elements }) => h.select(elements, 'img'))
    const types = pictures.map(({ attrs }) => /image\/\w+/.exec(attrs.src)[0])
    assert.deepEqual(types, ['image/gif', 'image/png'])
  })

  it("passes its tests inside a bot, beside that bot's own studio", async () => {
    const { app, evaluate } = await startBuilder()
    const { passed, tests } = await app.agentdir.trial.tests(AGENT, 'zh-CN')
    assert.ok(passed, JSON.stringify(tests.map(({ runs }) => runs[0].failure)))
    assert.match(await evaluate('return CS.studio.build.getState()'), /"revision":0/)
  })
})
