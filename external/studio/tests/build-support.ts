import { h } from 'koishi'
import * as studio from 'koishi-plugin-agentdir-studio'
import { startSuite } from '../../../tests/support/suite'

export const GROUP = { channelId: 'group' }
export const HOUSE = `voxel.part('house', () => {
  voxel.part('walls')
  voxel.shell(0, 0, 0, 4, 3, 4, 'oak_planks')
  voxel.part('roof', () => voxel.fill([-1, 4, -1], [5, 4, 5], 'oak_stairs[facing=east]'))
})`

export async function startStudio(acl = '', commands: string[] = []) {
  let plugin
  const uses = `uses { bridges = ["studio.build"]  commands = ${JSON.stringify(commands)} }`
  const suite = await startSuite({
    agents: { builder: { 'agent.acl': `${uses}\n${acl}` } },
    config: { trusted: ['builder'] },
    load: (app) => void (plugin = app.plugin(studio)),
  })
  await suite.app.lifecycle.flush()

  /** Calls the bridge as the model's code would. A refusal comes as `{ error }`. */
  async function calls(...list: [method: string, input: object][]) {
    const code = `return ${JSON.stringify(list)}.map(([method, input]) => {
      try { return CS.studio.build[method](input) } catch (error) { return { error: error.message } }
    })`
    // Notes on pictures and requests follow in further lines.
    return JSON.parse((await suite.evaluate(code, GROUP)).split('\n')[0])
  }
  const call = async (method: string, input = {}) => (await calls([method, input]))[0]
  const say = async (content: string, from = {}) =>
    (await suite.ask(content, { ...GROUP, ...from })).join('\n')
  const lastSent = (type: string) =>
    h
      .select(
        suite.bot.sent.flatMap((message) => message.elements),
        type,
      )
      .at(-1).attrs
  return { ...suite, plugin, call, calls, say, lastSent }
}
