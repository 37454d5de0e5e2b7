import assert from 'node:assert/strict'
import { join } from 'node:path'
import * as maze from 'koishi-plugin-agentdir-maze'
import { PNG } from 'pngjs'
import { startSuite } from '../support/suite'

const AGENT = 'maze-runner'
const GROUP = { channelId: 'group' }

/** Keeps its right hand on the wall, and knows only what the builtins tell it. */
const FOLLOW_WALL = `async function execute() {
  const { getPlayerStatus, movePath } = await import('maze-runner/builtins/maze-control.mjs')
  const { captureScreenshot } = await import('maze-runner/builtins/screenshot.mjs')
  const clockwise = ['north', 'east', 'south', 'west']
  let dir = 'north'
  let status = await getPlayerStatus()
  while (!status.reachedGoal) {
    const choices = [1, 0, 3, 2].map((turn) => clockwise[(clockwise.indexOf(dir) + turn) % 4])
    dir = choices.find((choice) => status[choice + 'Distance'] > 0)
    if ((await movePath([{ dir, steps: 1 }])).blocked) throw new Error('the status was wrong')
    status = await getPlayerStatus()
  }
  return { message: status.message, picture: await captureScreenshot() }
}`

async function startMaze(trusted = [AGENT]) {
  const suite = await startSuite({
    config: {
      root: join(__dirname, '../../agents'),
      only: [AGENT],
      bindings: [{ agent: AGENT }],
      trusted,
    },
    load: (app) => void app.plugin(maze, { size: 7 }),
  })
  await suite.app.lifecycle.flush()
  return suite
}

describe('the maze plugin with the agent maze-runner', () => {
  it('is walked to the exit through evalJsCode, in one channel alone', async () => {
    const { ask, evaluate, model } = await startMaze()
    assert.match(await evaluate(FOLLOW_WALL, GROUP), /You have reached the exit/)
    assert.match(JSON.stringify(model.requests.at(-1)), /data:image\/png;base64,iVBOR/)

    assert.deepEqual(await ask('maze', GROUP), ['🏁 🎉'])
    assert.deepEqual(await ask('maze', { channelId: 'other' }), ['🔵 0,0 → 🟥 6,6'])
    assert.deepEqual(await ask('maze new', GROUP), ['🔵 0,0 → 🟥 6,6'])
  })

  it('posts its picture, and answers PuerTs’s callbacks with JSON text', async () => {
    const { ask, bot, evaluate } = await startMaze()
    await ask('maze')
    const { src } = bot.sent.at(-1).elements.find(({ type }) => type === 'img').attrs
    assert.equal(PNG.sync.read(Buffer.from(src.split(',')[1], 'base64')).width, 512)

    const answers = await evaluate(`const { MazePlayerBridge, ScreenCaptureBridge } = CS.LLMAgent
      const answer = async (call) => JSON.parse(await new Promise(call))
      const move = await answer((done) => MazePlayerBridge.MoveSequenceV2('["west"]', '[1]', done))
      const status = await answer((done) => MazePlayerBridge.GetPlayerStatus(done))
      const shot = await answer((done) => ScreenCaptureBridge.CaptureScreenAsync(640, 480, done))
      return [move.blocked, status.westDistance, shot.success, shot.width, shot.height]`)
    assert.deepEqual(JSON.parse(answers), [true, 0, true, 480, 480])
  })

  it('tells the model what is wrong with a path', async () => {
    const { evaluate } = await startMaze()
    const code = "(await import('builtins/maze-control')).movePath([{ dir: 'up', steps: 1 }])"
    assert.match(await evaluate(`return ${code}`), /segment 1 needs a direction: north/)
  })

  it('stays shut until the operator approves', async () => {
    const { evaluate } = await startMaze([])
    assert.match(await evaluate(FOLLOW_WALL), /^Error.*approv/)
  })
})
