import { head } from '@agentdir/kit'
import { objectSchema } from '../../kernel/gate/tool'
import type { ModelTool } from '../../kernel/gate/toolbox'
import { MAX_NAME_CHARS } from '../../kernel/koishi/channel'
import { MEMBER_INPUT, speakerNamed } from '../../kernel/turn/speakers'
import type { Turn } from '../../kernel/turn/turn'
import { describeTime, localTime } from '../../kernel/util/time'
import { ToolError } from '../../kernel/util/tool-errors'
import { isOwn, mayChange, type Reminder, type ReminderStore } from './store'
import { type Repeat, REPEATS, resolveWhen, WHEN_FORMS } from './when'

const MAX_TEXT_CHARS = 300
const MAX_WHEN_CHARS = 60
const SHORTEST_MONTH_DAYS = 28

interface ReminderInput {
  action: 'create' | 'list' | 'cancel'
  when?: string
  text?: string
  repeat?: Repeat
  task?: boolean
  member?: string
  id?: number
}

/** The model's way to set, change, list and cancel the reminders of its channel. */
export const reminder: ModelTool<ReminderInput, ReminderStore> = {
  name: 'reminder',
  optional: true,
  schema: objectSchema({
    action: { enum: ['create', 'list', 'cancel'], default: 'create' },
    when: {
      type: 'string',
      maxLength: MAX_WHEN_CHARS,
      description: `Local time, like ${WHEN_FORMS}`,
    },
    text: { type: 'string', maxLength: MAX_TEXT_CHARS, description: 'Posted as it is' },
    repeat: { enum: [...REPEATS] },
    task: { type: 'boolean', description: 'Only if text is work for you to do at that time' },
    member: MEMBER_INPUT,
    id: { type: 'integer', description: 'To change or cancel that one' },
  }),

  describe({ agent }) {
    if (!agent.reminders) return undefined
    return (
      'Sets a reminder in this chat for the member who asks, who is mentioned when it is due. ' +
      'Tell them the time that comes back. Also lists and cancels reminders.'
    )
  },

  async run(input, { turn }, store) {
    // Some models fill in every field, and no reminder has the id 0.
    if (input.action === 'create' && input.id) {
      return { output: await change(store, turn, input.id, input) }
    }
    if (input.action === 'create') return { output: await create(store, turn, input) }
    if (input.action === 'cancel') return { output: await cancel(store, turn, input.id) }
    return { output: await list(store, turn) }
  },
}

async function create(store: ReminderStore, turn: Turn, input: ReminderInput): Promise<string> {
  const { agent, options, joiners } = turn
  const { when, repeat = 'once', task: isTask = false } = input
  const text = input.text?.trim()
  if (!when || !text) throw new ToolError('a new reminder needs "when" and "text"')
  if (options.task) throw new ToolError('only a member can ask for a reminder, in a message')
  // A task runs in one member's name, which another must not be able to borrow.
  if (isTask && joiners.length > 0) {
    throw new ToolError('several members are speaking; have them ask for this task again')
  }

  const member = speakerNamed(turn, input.member || undefined)
  const { timezone } = agent
  const created = await store.add(turn, {
    ...resolveWhen(when, repeat, { timezone, now: turn.now() }),
    memberId: member.id,
    memberName: head(member.name, MAX_NAME_CHARS),
    text,
    isTask,
    repeat,
    timezone,
  })
  return `Set: ${describeNew(created)}`
}

/** What the input leaves out stays as it is, and so does whom it is for. */
async function change(
  store: ReminderStore,
  turn: Turn,
  id: number,
  input: ReminderInput,
): Promise<string> {
  if (turn.options.task) throw new ToolError('only a member can change a reminder, in a message')
  const old = (await store.in(turn)).find((other) => other.id === id)
  if (!old) {
    throw new ToolError(
      `leave out "id" for a new reminder, or give one of these:\n${await list(store, turn)}`,
    )
  }
  if (!mayChange(turn, old)) throw new ToolError('only its owner or an admin can change that')

  const { when, repeat = old.repeat, task: isTask = old.isTask } = input
  const text = input.text?.trim() || old.text
  // Not even an admin may put a task into another member's mouth.
  if (isTask && (!old.isTask || text !== old.text) && !isOwn(turn, old)) {
    throw new ToolError('only its owner, speaking alone, can change what a task does')
  }
  if (!when && repeat !== old.repeat) throw new ToolError('a new "repeat" needs "when" too')

  const { timezone } = turn.agent
  const time = when && { ...resolveWhen(when, repeat, { timezone, now: turn.now() }), timezone }
  const changed = await store.change(id, { ...time, repeat, text, isTask })
  if (!changed) throw new ToolError('that reminder has just gone; leave out "id" to set a new one')
  return `Changed: ${describeNew(changed)}`
}

function describeNew(reminder: Reminder): string {
  const { repeat, timezone, dueAt } = reminder
  const skips = repeat === 'monthly' && localTime(timezone, dueAt).day > SHORTEST_MONTH_DAYS
  return describe(reminder) + (skips ? '\nIt skips the months that lack this day.' : '')
}

async function cancel(store: ReminderStore, turn: Turn, id: number | undefined): Promise<string> {
  const outcome = id === undefined ? 'unknown' : await store.cancel(turn, id)
  if (outcome === 'cancelled') return 'Cancelled.'
  if (outcome === 'unknown')
    throw new ToolError(`give one of these as "id":\n${await list(store, turn)}`)
  throw new ToolError(
    `only its owner or an admin can cancel that, which they can with: agentdir.reminders.cancel ${id}`,
  )
}

async function list(store: ReminderStore, turn: Turn): Promise<string> {
  return (await store.in(turn)).map(describe).join('\n') || 'No reminders.'
}

function describe({ id, dueAt, timezone, repeat, memberName, text, paused }: Reminder): string {
  const time = describeTime(timezone, dueAt) + (paused ? ' (paused by the operator)' : '')
  return `id ${id}, ${time}, ${repeat}, for ${JSON.stringify(memberName)}: ${JSON.stringify(text)}`
}
