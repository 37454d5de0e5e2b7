import { bullet, unknownName } from '../../kernel/gate/catalogue'
import { scriptTool } from '../../kernel/gate/script'
import { objectSchema } from '../../kernel/gate/tool'
import type { ModelTool } from '../../kernel/gate/toolbox'
import { signature } from '../../kernel/gate/validate'

export const runScript: ModelTool<{ name: string; inputs?: object }, unknown> = {
  name: 'runScript',
  schema: objectSchema({ name: { type: 'string' }, inputs: { type: 'object' } }, ['name']),

  describe({ agent: { scripts } }) {
    if (scripts.length === 0) return undefined
    const entries = scripts.map((script) => {
      const inputs = script.inputs ? ` Inputs: ${signature(scriptTool(script).schema)}` : ''
      return bullet(script.name, script.description + inputs)
    })
    return ['Runs one of your scripts.', ...entries].join('\n')
  },

  async run({ name, inputs }, { turn: { agent }, delegate }) {
    const script = agent.scripts.find((candidate) => candidate.name === name)
    if (!script) {
      const names = agent.scripts.map((candidate) => candidate.name)
      throw unknownName('script', name, names)
    }
    return delegate(scriptTool(script), inputs)
  },
}
