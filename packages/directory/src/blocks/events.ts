import { problemsOf } from '../diagnostics'
import { HOUR } from '../duration'
import { nearest } from '../nearest'
import type { Block, Surroundings } from '../settings/block'
import type { Declaration } from '../settings/declarations'
import { readChannels, readTask } from '../settings/task'
import type { Schedule } from './schedules'

export interface EventsSettings {
  readonly events: readonly AgentEvent[]
}

export interface AgentEvent extends Pick<Schedule, 'channels' | 'prompt' | 'script'> {
  readonly name: 'member-joined' | 'member-left' | 'poke'
  /** How long to wait for more of the same, which then share the run. */
  readonly gatherMs: number
}

const NAMES = ['member-joined', 'member-left', 'poke'] as const
const DEFAULT_GATHER_MS = 5000
/** Whoever pokes is waiting for the answer. */
const POKE_GATHER_MS = 1000
const MAX_GATHER_MS = HOUR

const texts = {
  enUS: {
    'event.unknown': 'There is no event "{name}". Use one of: {choices}.',
    'event.gathers-too-long': '"gather" may be an hour at most.',
  },
  zhCN: {
    'event.unknown': '没有名为“{name}”的事件，请从这些中选择：{choices}。',
    'event.gathers-too-long': '“gather”最长为一小时。',
  },
}
const problem = problemsOf<typeof texts>()

/** `events "name" { … }` */
export const events = {
  kind: 'events',
  texts,
  read: async (blocks, surroundings): Promise<EventsSettings> => ({
    events: await blocks.each((event) => readEvent(event, surroundings)),
  }),
} as const satisfies Block<EventsSettings>

async function readEvent(
  declaration: Declaration,
  surroundings: Surroundings,
): Promise<AgentEvent | undefined> {
  const { section } = declaration
  const name = NAMES.find((known) => known === declaration.name)
  if (!name) {
    section.origin.report.refuse(section.origin, {
      ...problem('event.unknown', { name: declaration.name, choices: NAMES.join(', ') }),
      suggestion: nearest(declaration.name, NAMES),
    })
  }
  const usual = name === 'poke' ? POKE_GATHER_MS : DEFAULT_GATHER_MS
  const gatherMs = section.duration('gather') ?? usual
  if (gatherMs > MAX_GATHER_MS) section.refuse('gather', problem('event.gathers-too-long'))
  const channels = readChannels(section)
  const task = await readTask(declaration, surroundings)
  return name && task && { name, gatherMs, channels, ...task }
}
