import type { Context } from 'koishi'
import type { FileTree } from '../../kernel/files/tree'
import { bullet, unknownName } from '../../kernel/gate/catalogue'
import { scriptTool } from '../../kernel/gate/script'
import { objectSchema } from '../../kernel/gate/tool'
import type { ModelTool, ToolSet } from '../../kernel/gate/toolbox'
import { signature } from '../../kernel/gate/validate'
import type { Kernel } from '../../kernel/kernel'
import { Refusal } from '../../kernel/util/tool-errors'
import { evalJsCode } from './eval-js-code'
import { notify } from './notify'

export { evalJsCode }

const runScript: ModelTool<{ name: string; inputs?: object }, FileTree> = {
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

  async run({ name, inputs }, { turn, delegate }, files) {
    const { agent } = turn
    const script = agent.scripts.find((candidate) => candidate.name === name)
    if (!script) {
      const names = agent.scripts.map((candidate) => candidate.name)
      throw unknownName('script', name, names)
    }
    const result = await delegate(scriptTool(script), inputs)
    const note = await notify(files, turn, result.metadata?.script_result)
    return note ? { ...result, output: `${note}\n${result.output}` } : result
  },
}

/** `eval = false` takes it from the model alone. An author's trials and tests still run code. */
const evalForModel: typeof evalJsCode = {
  ...evalJsCode,
  isDeclinedBy: (agent) => agent.eval === false,
  describe: (view) => (view.agent.eval === false ? undefined : evalJsCode.describe(view)),
  run(input, context, toolbox) {
    if (context.turn.agent.eval !== false) return evalJsCode.run(input, context, toolbox)
    throw new Refusal('you cannot run code. Answer without it.', 'unavailable')
  },
}

export const tools: ToolSet<never> = { model: [evalForModel, runScript] }

/** Lets the model run code of its own, and its agent's scripts. */
export function apply(ctx: Context, kernel: Pick<Kernel, 'tools' | 'files'>): void {
  kernel.tools.add(ctx, { model: [evalForModel] }, kernel.tools)
  kernel.tools.add(ctx, { model: [runScript] }, kernel.files)
}
