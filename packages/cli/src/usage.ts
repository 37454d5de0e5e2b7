import { type Command, type CommanderError } from 'commander'
import { Failure } from './failure'
import { type MessageKey, text } from './messages'

const MAX_PORT = 65535

const TITLES: Record<string, MessageKey> = {
  'Usage:': 'help.usage',
  'Arguments:': 'help.arguments',
  'Options:': 'help.options',
  'Commands:': 'help.commands',
}

const MISTAKES: Record<string, MessageKey> = {
  'commander.unknownCommand': 'usage.unknown-command',
  'commander.unknownOption': 'usage.unknown-option',
  'commander.missingArgument': 'usage.missing-argument',
  'commander.optionMissingArgument': 'usage.missing-value',
  'commander.excessArguments': 'usage.excess-arguments',
}

/** A command line that cannot be understood. */
export class UsageError extends Failure {}

/** Commander speaks only English, and gives the word at fault only inside its message. */
function translate({ code, message }: CommanderError): string {
  const key = MISTAKES[code]
  if (!key) return message
  const mistake = text(key, { name: /'(.*)'/.exec(message)?.[1] ?? '' })
  const suggestion = /\(Did you mean (?:one of )?(.+)\?\)/.exec(message)?.[1]
  return suggestion ? `${mistake} ${text('usage.suggestion', { name: suggestion })}` : mistake
}

/** Prints what is wrong with the command line, unless the help has been printed instead. */
export function printMistake(error: CommanderError | UsageError): void {
  if ('code' in error && error.code === 'commander.help') return
  console.error(error instanceof UsageError ? error.message : translate(error))
  console.error(text('usage.hint'))
}

/** Makes a program and its later subcommands speak the user's language, and throw on mistakes. */
export function localize(program: Command): Command {
  return program
    .helpOption('-h, --help', text('help.help'))
    .helpCommand('help [command]', text('help.help'))
    .configureHelp({
      styleTitle: (title) => (TITLES[title] ? text(TITLES[title]) : title),
      // Each description states its default itself; commander would add it in English.
      optionDescription: (option) => option.description,
    })
    .configureOutput({ outputError: () => undefined })
    .exitOverride()
}

/** Reads the value of `--port`. */
export function parsePort(value: string): number {
  const port = Number(value)
  if (/^\d+$/.test(value) && port >= 1 && port <= MAX_PORT) return port
  throw new UsageError('usage.bad-port', { value })
}

/** Reads the value of `--repeat`. */
export function parseRepeat(value: string): number {
  if (/^[1-9]\d{0,3}$/.test(value)) return Number(value)
  throw new UsageError('test.bad-repeat', { value })
}

/** Refuses what an unset shell variable leaves: an empty host would mean every interface. */
export function notEmpty(name: string): (value: string) => string {
  return (value) => {
    if (value.trim() === '') throw new UsageError('usage.empty-value', { name })
    return value
  }
}

/** ISO 8601 only, and in UTC unless it names an offset: `Date` would guess, in the local zone. */
export function parseTime(value: string): number {
  const match =
    /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?)(Z|[+-]\d\d:\d\d)?)?$/.exec(value)
  const [, day = '', clock = '00:00', offset = 'Z'] = match ?? []
  const time = Date.parse(`${day}T${clock}${offset}`)
  // `Date` would turn 30 February into a day in March.
  if (!Number.isNaN(time) && new Date(day).toISOString().startsWith(day)) return time
  throw new UsageError('schedules.bad-time', { value })
}
