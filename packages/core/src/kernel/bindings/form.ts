import { type Context, Schema } from 'koishi'
import { AGENT_CHOICE } from '../config'
import type { Engine } from '../kernel'
import enUS from '../locales/en-US.yml'
import zhCN from '../locales/zh-CN.yml'

/** Keeps the list of agents in the plugin's configuration form up to date. */
export function offerAgentNames(ctx: Context, { agents }: Engine): void {
  let offered: string | undefined

  function update(): void {
    const names = agents.list().map(({ name }) => name)
    // Each change goes to every open console, and most reloads leave the names as they are.
    if (offered === names.join('/')) return
    offered = names.join('/')
    ctx.schema.set(AGENT_CHOICE, choiceOf(names))
  }

  update()
  ctx.on('agentdir/agent-updated', update)
}

/** It ends in free text, so that the form can show and keep the name of a missing agent. */
function choiceOf(names: string[]): Schema {
  return Schema.union([
    Schema.const(undefined).description('—'),
    ...names.map((name) => Schema.const(name).required()),
    Schema.string().i18n({ 'en-US': enUS._agentChoice?.other, 'zh-CN': zhCN._agentChoice?.other }),
  ])
}
