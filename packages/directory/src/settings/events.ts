import type { AgentEvent } from '../agent'
import { HOUR } from '../duration'
import { nearest } from '../nearest'
import type { Declaration } from './declarations'
import { readChannels, readTask, type TaskSurroundings } from './task'

const NAMES = ['member-joined', 'member-left', 'poke'] as const
const DEFAULT_GATHER_MS = 5000
/** Whoever pokes is waiting for the answer. */
const POKE_GATHER_MS = 1000
const MAX_GATHER_MS = HOUR

/** `events "name" { … }` */
export async function readEvent(
  declaration: Declaration,
  surroundings: TaskSurroundings,
): Promise<AgentEvent | undefined> {
  const { section } = declaration
  const name = NAMES.find((known) => known === declaration.name)
  if (!name) {
    section.origin.report.refuse(section.origin, {
      code: 'event.unknown',
      params: { name: declaration.name, choices: NAMES.join(', ') },
      suggestion: nearest(declaration.name, NAMES),
    })
  }
  const usual = name === 'poke' ? POKE_GATHER_MS : DEFAULT_GATHER_MS
  const gatherMs = section.duration('gather') ?? usual
  if (gatherMs > MAX_GATHER_MS) section.refuse('gather', { code: 'event.gathers-too-long' })
  const channels = readChannels(section)
  const task = await readTask(declaration, surroundings)
  return name && task && { name, gatherMs, channels, ...task }
}
