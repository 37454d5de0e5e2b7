import { untilAborted } from '@agentdir/kit'
import { type Argv, Command, type Context, type h, type Session } from 'koishi'
import { objectSchema } from '../../kernel/gate/tool'
import type { InnerTool, ToolSet } from '../../kernel/gate/toolbox'
import type { Kernel } from '../../kernel/kernel'
import { Refusal, ToolError } from '../../kernel/util/tool-errors'
import { type CommandValues, toArgv } from './argv'
import { notesOn, type PictureParts, postPictures, withoutPictures } from './pictures'
import { isQuiet, quietSession, toText } from './quiet-session'

export { isQuiet }

type Parts = PictureParts & Pick<Kernel, 'grants'>

/** Through these an agent could approve its own requests, in an operator's turn. */
const OWN_COMMANDS = 'agentdir'
const OWN_COMMAND_REFUSAL = `an agent cannot run the ${OWN_COMMANDS} commands. Do not retry.`

/** A command that has set a timer can go on talking for ever. */
const MAX_MESSAGES = 100

/** Runs a granted Koishi command as the caller, and gives what it said. */
const command: InnerTool<CommandValues & { name: string; post_pictures?: boolean }, Parts> = {
  name: 'command',
  helper: 'command(name, ...args)',
  actsAsCaller: true,
  schema: objectSchema(
    {
      name: { type: 'string' },
      args: { type: 'array', items: { type: ['string', 'number'] } },
      options: { type: 'object', additionalProperties: { type: ['string', 'number', 'boolean'] } },
      post_pictures: { type: 'boolean' },
    },
    ['name'],
  ),

  async run(input, context, parts) {
    const { turn, signal } = context
    const name = Command.normalize(input.name)
    if (name.startsWith(OWN_COMMANDS)) throw new Refusal(OWN_COMMAND_REFUSAL, 'not-allowed')
    parts.grants.require(
      turn.agent,
      `the command "${name}"`,
      (request) => request.kind === 'command' && Command.normalize(request.name) === name,
    )
    if (!turn.session) {
      throw new Refusal(
        "a command runs as a member, and no member's message started this run",
        'no-person',
      )
    }

    const messages: h[][] = []
    const session = quietSession(turn.session, (message) => {
      if (messages.length < MAX_MESSAGES) messages.push(message)
    })
    const argv = toArgv(session, findCommand(session, name), input)
    await requirePermission(session, name, argv)
    const { returned, failed } = await untilAborted(signal, execute(session, argv)).catch(
      (error: unknown) => {
        throw signal.aborted ? new ToolError(`the run ended before "${name}" did`) : error
      },
    )

    const said = [...messages, returned]
    const output = await textOf(session, said)
    if (failed) throw new ToolError(`the command "${name}" failed. ${output}`)
    if (!(input.post_pictures ?? turn.agent.uses.postPictures)) return { output }

    const tally = await postPictures(parts, context, { command: name, session, said: said.flat() })
    const rest = tally.missed > 0 ? output : await textOf(session, said.map(withoutPictures))
    return { output: [rest, ...notesOn(turn, tally)].join('\n').trim(), metadata: { ...tally } }
  },
}

export const tools: ToolSet<Parts> = { inner: [command] }

/** Lets code run the Koishi commands that its agent is granted. */
export function apply(ctx: Context, kernel: Parts & Pick<Kernel, 'tools'>): void {
  kernel.tools.add(ctx, tools, kernel)
}

async function textOf(session: Session, messages: h[][]): Promise<string> {
  const texts = await Promise.all(messages.map((message) => toText(session, message)))
  return texts
    .map((text) => text.trimEnd())
    .filter(Boolean)
    .join('\n')
}

function findCommand(session: Session, name: string): Command {
  const commander = session.app.$commander
  const found = commander.get(name)
  if (!found) throw new ToolError(`this bot has no command "${name}". Do not retry.`)
  if (found.name !== name) {
    throw new Refusal(
      `"${name}" is an alias; agent.acl must ask for "${found.name}". Do not retry.`,
      'not-granted',
    )
  }
  // An operator switches a command off by filtering its plugin, or all of its names.
  const hasName = Object.keys(found._aliases).some((alias) => commander.get(alias, session))
  if (!found.match(session) || !hasName) {
    throw new Refusal(
      `the command "${name}" is not available in this chat. Do not retry.`,
      'unavailable',
    )
  }
  return found
}

/** Koishi checks this again, but its refusal would look like the command's output. */
async function requirePermission(session: Session, name: string, argv: Argv): Promise<void> {
  await session.observeUser(session.collect('user', argv, new Set(['authority', 'permissions'])))
  if (!session.isDirect) {
    await session.observeChannel(session.collect('channel', argv, new Set(['permissions'])))
  }
  const options = Object.keys(argv.options ?? {}).map((key) => `command:${name}:option:${key}`)
  if (await session.app.permissions.test([`command:${name}`, ...options], session)) return
  throw new Refusal(
    `Koishi does not let this member run "${name}" like this. Do not retry.`,
    'permission',
  )
}

async function execute(session: Session, argv: Argv): Promise<{ returned: h[]; failed: boolean }> {
  let failed = false
  const listeners = [
    // Koishi logs what a command throws, and returns an apology as if all were well.
    session.app.on('command-error', (source) => void (failed ||= source === argv)),
    // A granted command may run others, named by its arguments.
    session.app.before('command/execute', (inner) =>
      isQuiet(inner.session) && inner.command?.name.startsWith(OWN_COMMANDS)
        ? OWN_COMMAND_REFUSAL
        : undefined,
    ),
  ]
  try {
    const returned = await session.execute(argv, true)
    return { returned, failed }
  } finally {
    for (const stopListening of listeners) stopListening()
    // Koishi saves these at the end of a message, which this session never reaches.
    await Promise.all([session.user, session.channel, session.guild].map((row) => row?.$update()))
  }
}
