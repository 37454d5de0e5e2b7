import { mkdirSync, writeFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { dirname, join } from 'node:path'
import type { Context } from 'koishi'
import { chatluna } from './chatluna'

/** Not imported, so that the floor's process holds none of our code. */
const load = createRequire(__filename)

const AGENT = {
  'instructions.md': 'Answer briefly.',
  'scripts/double.js': 'function run(ctx, { value }) { return value * 2 }',
  'agent.acl': `scripts "double" {
    path          = "scripts/double.js"
    description   = "Double a number"
    allowed_tools = ["read"]
    inputs        = { value = { type = "number" } }
  }`,
}

/** Both plugins as they are built, with every setting at its default. */
function agentdir(app: Context, baseURL: string): void {
  for (const [name, text] of Object.entries(AGENT)) {
    const path = join(app.baseDir, 'agents', 'bench', name)
    mkdirSync(dirname(path), { recursive: true })
    writeFileSync(path, text)
  }
  const plugin = (name: string) => load(name).default ?? load(name)
  app.plugin(plugin('koishi-plugin-agentdir-host'), {
    providers: [{ id: 'main', type: 'openai-compatible', baseURL, apiKey: 'none' }],
    chatModel: 'main:instant',
  })
  app.plugin(plugin('koishi-plugin-agentdir'), { bindings: [{ agent: 'bench' }] })
}

/** The least that a bot can do: one fetch for each step, and one send. It stores nothing. */
function floor(app: Context, baseURL: string): void {
  async function ask(messages: object[]) {
    const body = JSON.stringify({ model: 'instant', stream: true, messages })
    const response = await fetch(`${baseURL}/chat/completions`, { method: 'POST', body })
    const [event = ''] = (await response.text()).split('\n')
    return JSON.parse(event.slice('data: '.length)).choices[0].delta
  }

  app.middleware(async (session, next) => {
    if (!session.stripped.appel) return next()
    const question = { role: 'user', content: session.stripped.content }
    let answer = await ask([question])
    if (answer.tool_calls) {
      const { inputs } = JSON.parse(answer.tool_calls[0].function.arguments)
      answer = await ask([question, answer, { role: 'tool', content: String(inputs.value * 2) }])
    }
    await session.send(answer.content)
  })
}

export const SUBJECTS = { floor, chatluna, agentdir }
export type SubjectName = keyof typeof SUBJECTS
