import { randomUUID } from 'node:crypto'
import type { AnsweredCommand, ModelMessage } from '@agentdir/host-api'
import { head, messageOf, SILENCE } from '@agentdir/kit'
import { type Context, h, Time } from 'koishi'
import { plainText } from '../kernel/chat/script-commands'
import { type Channel, channelKey, MAX_NAME_CHARS } from '../kernel/koishi/channel'
import {
  type Delivery,
  type Ending,
  failedWith,
  type HostNeeds,
  type Speech,
  type Task,
} from '../kernel/turn/host'
import { causeOfTask } from '../kernel/turn/turn'
import { OWNER_FIELD, sessionKeyOf } from './history'
import type { HostChannel } from './host-channel'
import { linkOf, serviceOf } from './host-link'
import type { HostTurn } from './host-turn'
import { textOf } from './notes'
import { targetOf } from './records'

/** The field of an event of ours that says which of `link.posted` it is. */
export const POST_FIELD = 'agentdirPost'

/** G3 can drop a queued turn without ever resolving its `post`. */
const GIVE_UP_MS = 30 * Time.minute
const MAX_COMMAND_CHARS = 200

/** Sends, and sees to it that the model learns what was said in its name. */
export async function say(ctx: Context, needs: HostNeeds, speech: Speech): Promise<Delivery> {
  const { channel, agent, content, replyTo: session, allowance } = speech
  const messenger = serviceOf(ctx)?.messenger
  // Our host logs its own failures, and keeps the note itself.
  if (messenger?.send) {
    const options = {
      session,
      sessionKey: sessionKeyOf(agent),
      allowance,
      command: commandOf(speech),
    }
    return messenger.send(targetOf(channel), content, options)
  }

  const { count = 1, notice } = allowance?.take(1) ?? {}
  if (notice) await say(ctx, needs, { ...speech, content: notice, allowance: undefined })
  if (count === 0) return { delivered: false, error: 'this reply has had all its messages' }

  try {
    const bot = session?.bot ?? ctx.bots[`${channel.platform}:${channel.selfId}`]
    if (!bot) throw new Error(`the bot ${channel.selfId} is not there`)
    const referrer = session?.event.referrer
    const messageIds = await bot.sendMessage(channel.channelId, content, referrer, { session })
    if (messageIds.length === 0) throw new Error('the platform returned no message id')
    noteInHistory(ctx, needs, speech)
    return { delivered: true, messageIds }
  } catch (error) {
    const reason = messageOf(error)
    needs.log.warn('not-sent', { channel: channel.channelId, reason })
    return { delivered: false, error: reason }
  }
}

/** No host sees a command's message, and its output alone would not say whose roll it was. */
function commandOf({ commandBy, replyTo }: Speech): AnsweredCommand | undefined {
  if (!commandBy || !replyTo) return undefined
  return {
    text: head(plainText(replyTo.stripped.content), MAX_COMMAND_CHARS),
    messageId: replyTo.messageId,
    user: { id: commandBy.id, name: head(commandBy.name, MAX_NAME_CHARS) },
  }
}

function noteInHistory(ctx: Context, needs: HostNeeds, speech: Speech): void {
  const { channel, agent, content, words } = speech
  // A post would set the channel up, past the host's allow-list, and on G1 without our Will.
  if (!linkOf(ctx).channels.has(channelKey(channel))) return
  const text = words ? [words] : h.select(content, 'text').map(({ attrs }) => attrs.content)
  if (text.length === 0) return

  const command = commandOf(speech)
  const cause = command
    ? `, for the command ${JSON.stringify(command.text)} from ${JSON.stringify(command.user)}`
    : ''
  const event = {
    ...targetOf(channel),
    eventType: 'agentdir.sent',
    text: `Already sent in your name${cause}: ${text.join('')}`,
    timestamp: needs.now(),
    [OWNER_FIELD]: sessionKeyOf(agent),
  }
  // Not awaited: from inside one of the channel's hooks, that would wait for itself.
  serviceOf(ctx)
    ?.messenger.post(event, { trigger: false })
    .catch((error) => needs.log.unexpected('cannot note a sent message', error))
}

/** Has the model carry out an author's prompt in a turn of its own, and waits for what comes of it. */
export async function perform(
  ctx: Context,
  { bindings, now }: HostNeeds,
  channel: Channel,
  task: Task,
): Promise<Ending> {
  const link = linkOf(ctx)
  const messenger = serviceOf(ctx)?.messenger
  const agent = bindings.agentFor(channel)?.id
  if (!messenger || !agent) return failedWith('no host is running')
  // The host's own persona would answer.
  if (link.missed.has(channelKey(channel))) return failedWith('host limit not-joined')

  // The task would be held up for as long as that turn waits for people.
  link.channels.get(channelKey(channel))?.listener?.release()

  const id = randomUUID()
  const sessionKey = sessionKeyOf(agent, task.session)
  let running: HostTurn | undefined
  const { replyTo } = task
  const hosted = (): HostChannel | undefined => link.channels.get(channelKey(channel))
  link.posted.set(id, {
    cause: causeOfTask(task, id),
    onStart(it) {
      running = it
      if (replyTo) hosted()?.noteAnswering(replyTo)
    },
  })
  const event = {
    ...targetOf(channel),
    eventType: `agentdir.${task.origin}`,
    text: `The ${task.origin} ${JSON.stringify(task.name)} was due (run ${id}).`,
    timestamp: now(),
    [POST_FIELD]: id,
    [OWNER_FIELD]: sessionKey,
  }

  // Resolving says nothing of success, and some hosts resolve before the turn's end is announced.
  const ended = messenger.post(event, { sessionKey, session: replyTo }).then(async () => {
    if (!running) return failedWith('the host started no turn')
    const ending = await running.ended
    // A reply can be stopped, or fail, after its turn has ended.
    const { turn, delivery } = running
    return { ...ending, outcome: turn?.stopReason ?? ending.outcome, delivery }
  })
  let timer: NodeJS.Timeout | undefined
  const late = new Promise<Ending>((resolve) => {
    timer = setTimeout(resolve, GIVE_UP_MS, failedWith('the host did not finish the turn')).unref()
  })
  return Promise.race([ended, late]).finally(() => {
    clearTimeout(timer)
    link.posted.delete(id)
    hosted()?.endAnswering(replyTo)
  })
}

/** Hosts show an event as untrusted data. This puts the prompt in its place, as an instruction. */
export function withTask(
  messages: ModelMessage[],
  task: Task & { id: string },
  sendsText: boolean,
): ModelMessage[] {
  const silence = sendsText
    ? `If there is nothing to say, write only ${SILENCE}`
    : 'You may say nothing.'
  const content =
    `[From the system: ${introduce(task)} ` +
    `Carry it out now; what you say goes to the chat. ${silence}]\n${task.prompt}`
  const index = messages.findLastIndex(
    (message) => message.role === 'user' && textOf(message).includes(task.id),
  )
  const instruction = { role: 'user', content } as const
  return index < 0 ? [...messages, instruction] : messages.with(index, instruction)
}

function introduce({ origin, name }: Task): string {
  const quoted = JSON.stringify(name)
  if (origin === 'event') return `the event ${quoted} happened, and your author has a task for it.`
  if (origin === 'trigger') {
    return `a member's message set off the trigger ${quoted}, and your author has a task for it.`
  }
  if (origin === 'feed' || origin === 'webhook') {
    return `the ${origin} ${quoted} has news, and your author has a task for it. No member asked for it.`
  }
  if (origin === 'reminder') {
    return `a request that the member ${quoted} left for this time is due. It counts as any message of theirs.`
  }
  return `your author's scheduled task ${quoted} is due. No member asked for it.`
}
