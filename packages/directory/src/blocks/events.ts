import { problemsOf } from '../diagnostics'
import { HOUR } from '../duration'
import { nearest } from '../nearest'
import type { Block, Surroundings } from '../settings/block'
import type { Declaration } from '../settings/declarations'
import type { Section } from '../settings/section'
import { readChannels, readTask } from '../settings/task'
import type { Schedule } from './schedules'

export interface EventsSettings {
  readonly events: readonly AgentEvent[]
}

export interface AgentEvent extends Pick<Schedule, 'channels' | 'prompt' | 'script'> {
  readonly name: 'member-joined' | 'member-left' | 'poke' | 'join-request'
  /** How long to wait for more of the same, which then share the run. */
  readonly gatherMs: number
  /** Of `join-request` alone: how many are screened in one group. */
  readonly perHour?: number
}

const NAMES = ['member-joined', 'member-left', 'poke', 'join-request'] as const
const DEFAULT_GATHER_MS = 5000
/** Whoever pokes is waiting for the answer. */
const POKE_GATHER_MS = 1000
const MAX_GATHER_MS = HOUR
const DEFAULT_REQUESTS_PER_HOUR = 30
const HIGHEST_REQUESTS_PER_HOUR = 600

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
  const pace = readPace(section, name)
  const channels = readChannels(section)
  const task = await readTask(declaration, surroundings)
  return name && task && { name, ...pace, channels, ...task }
}

function readPace(
  section: Section,
  name?: AgentEvent['name'],
): Pick<AgentEvent, 'gatherMs' | 'perHour'> {
  // Each request has a verdict of its own, so none are gathered.
  if (name === 'join-request') {
    const perHour = section.integer('per_hour', 1, HIGHEST_REQUESTS_PER_HOUR)
    return { gatherMs: 0, perHour: perHour ?? DEFAULT_REQUESTS_PER_HOUR }
  }
  const usual = name === 'poke' ? POKE_GATHER_MS : DEFAULT_GATHER_MS
  const gatherMs = section.duration('gather') ?? usual
  if (gatherMs > MAX_GATHER_MS) section.refuse('gather', problem('event.gathers-too-long'))
  return { gatherMs }
}
