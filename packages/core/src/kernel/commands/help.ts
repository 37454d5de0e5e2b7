import type { Script } from '@agentdir/directory'
import { halfWidth, shorten } from '@agentdir/kit'
import { type Argv, type Command, type Context, type Element, h, type Session } from 'koishi'
import { scriptNamed, usageOf } from '../chat/script-commands'
import { prefixesOf } from '../chat/typing'
import type { Kernel } from '../kernel'
import { channelOf } from '../koishi/channel'
import { joinLines, sessionOf } from './reply'

/** A description is written for the model, and may be long. */
const MAX_LISTED_CHARS = 100
const MAX_EXPLAINED_CHARS = 1000
const INDENT = '    '

/** Adds an agent's commands to `help` in its channels, whenever a plugin brings that command. */
export function extendHelp(ctx: Context, { bindings }: Kernel): void {
  async function answer(argv: Argv, topic?: string): Promise<h.Fragment | void> {
    const session = sessionOf(argv)
    const agent = bindings.agentFor(channelOf(session))
    if (!agent) return argv.next?.()
    const isFree = ({ command }: Script): boolean => !!command && !ctx.$commander.resolve(command)

    if (topic) {
      const script = scriptNamed(agent, topic)
      if (script && isFree(script)) return explain(session, script)
      // In place, since Koishi has already taken the list for the next action.
      argv.args?.splice(0, 1, halfWidth(topic))
      return argv.next?.()
    }
    const general = await argv.next?.()
    const lines = agent.scripts.filter(isFree).map((script) => listed(session, script))
    if (lines.length === 0) return general
    const heading = session.i18n('agentdir.command.of-agent', { agent: agent.name })
    return joinLines([...(general ? [h.normalize(general)] : []), heading, ...lines])
  }

  function extend(help: Command | undefined): void {
    if (help?.name !== 'help') return
    // The action goes when `help.ctx` does. The command must keep its own, which has its filter.
    const owner = help.ctx
    help.ctx = ctx
    help.action(answer, true)
    help.ctx = owner
  }
  extend(ctx.$commander.get('help'))
  ctx.on('command-added', extend)
}

function prefixedUsage(session: Session, script: Script): string {
  return (prefixesOf(session)[0] ?? '') + usageOf(script)
}

function listed(session: Session, script: Script): Element[] {
  const summary = shorten(script.description.trim().split('\n')[0] ?? '', MAX_LISTED_CHARS)
  return [h.text(`${INDENT}${prefixedUsage(session, script)}  ${summary}`.trimEnd())]
}

function explain(session: Session, script: Script): Element[] {
  const inputs = (script.inputs ?? []).flatMap(({ name, description }) =>
    description ? `${INDENT}${name}  ${description}` : [],
  )
  const details = [script.description.trim(), ...inputs].filter(Boolean).join('\n')
  return joinLines([
    session.i18n('agentdir.command.usage', { usage: prefixedUsage(session, script) }),
    ...(details ? [[h.text(shorten(details, MAX_EXPLAINED_CHARS))]] : []),
  ])
}
