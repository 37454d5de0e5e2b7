import { type Argv, type Command, h, type Session } from 'koishi'
import { ToolError } from '../../kernel/util/tool-errors'

export interface CommandValues {
  args?: (string | number)[]
  options?: Record<string, string | number | boolean>
}

/**
 * A call as Koishi's parser would leave it. The values never pass its tokenizer, which is what
 * finds `$(…)` and options, and are escaped like typed text, so that they hold no elements.
 */
export function toArgv(session: Session, command: Command, values: CommandValues): Argv {
  const commander = session.app.$commander
  const argv: Argv = { session, command }

  function convert(value: unknown, kind: string, declaration?: Argv.Declaration): unknown {
    const converted = commander.parseValue(h.escape(String(value)), kind, argv, declaration)
    if (argv.error) throw new ToolError(`"${command.name}": ${h.unescape(argv.error)}`)
    return converted
  }

  const declared = command._arguments
  const last = declared.at(-1)
  const words = [...(values.args ?? [])]
  if (last?.type && commander.resolveDomain(last.type).greedy && words.length > declared.length) {
    words.push(words.splice(declared.length - 1).join(' '))
  }
  const rest = last?.variadic ? last : undefined
  const args = words.map((word, index) => convert(word, 'argument', declared[index] ?? rest))

  const known = new Map(Object.entries(command._options))
  const options: Record<string, unknown> = {}
  for (const [name, { fallback }] of known) {
    if (fallback !== undefined) options[name] = fallback
  }
  for (const [name, value] of Object.entries(values.options ?? {})) {
    const option = known.get(name)
    if (!option) {
      const names = [...known.keys()].join(', ') || 'none'
      throw new ToolError(`"${command.name}" has no option "${name}". It has: ${names}`)
    }
    const isSwitch = option.type === 'boolean'
    if (isSwitch && typeof value !== 'boolean') {
      throw new ToolError(`the option "${name}" of "${command.name}" is true or false`)
    }
    const isReady = isSwitch || Object.values(option.values).includes(value)
    options[name] = isReady ? value : convert(value, 'option', option)
  }
  return { session, command, args, options }
}
