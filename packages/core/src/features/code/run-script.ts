import { objectSchema } from '../../kernel/gate/tool'
import { signature } from '../../kernel/gate/validate'
import { bullet, type ModelTool } from '../../kernel/gate/model-tool'
import { scriptTool } from '../../kernel/scripts/script'
import { unknownName } from '../../kernel/gate/unknown-name'

export const runScript: ModelTool<{ name: string; inputs?: object }> = {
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
