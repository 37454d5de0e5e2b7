import { asProblem } from '../diagnostics'
import type { Block, Surroundings } from '../settings/block'
import { translateCron } from '../settings/cron'
import type { Declaration } from '../settings/declarations'
import type { Section } from '../settings/section'
import { readChannels, readTask } from '../settings/task'
import { readTimezone } from '../settings/timezone'

export interface SchedulesSettings {
  readonly schedules: readonly Schedule[]
}

export interface Schedule {
  readonly name: string
  /** Five fields, or six with seconds first, spelt so that croner reads it as A3S would. */
  readonly cron: string
  readonly timezone: string
  readonly missed: 'skip' | 'once'
  /** What a run sees: its own earlier runs, or the channel's chat. */
  readonly context: 'schedule' | 'channel'
  /** Ids, each with or without `<platform>:`. Absent: wherever the agent serves. */
  readonly channels?: readonly string[]
  /** Whether it also runs in the direct chats that a wildcard binding covers. */
  readonly direct: boolean
  /** The prompt's text. A schedule has either this or `script`. */
  readonly prompt?: string
  readonly script?: string
}

/** `schedules "name" { … }` */
export const schedules = {
  kind: 'schedules',
  read: async (blocks, surroundings): Promise<SchedulesSettings> => ({
    schedules: await blocks.each((schedule) => readSchedule(schedule, surroundings)),
  }),
} as const satisfies Block<SchedulesSettings>

async function readSchedule(
  declaration: Declaration,
  surroundings: Surroundings,
): Promise<Schedule | undefined> {
  const { name, section } = declaration
  const cron = readCron(section)
  const timezone = readTimezone(section) ?? surroundings.timezone
  const missed = section.choice('missed', ['skip', 'once']) ?? 'skip'
  const context = section.choice('context', ['schedule', 'channel']) ?? 'schedule'
  const reach = { channels: readChannels(section), direct: section.boolean('direct') ?? false }
  const task = await readTask(declaration, surroundings)
  return cron && task ? { name, cron, timezone, missed, context, ...reach, ...task } : undefined
}

function readCron(section: Section): string | undefined {
  section.require('cron', '"0 9 * * *"')
  const written = section.text('cron')
  if (written === undefined) return undefined
  try {
    const { cron, surprises } = translateCron(written)
    for (const surprise of surprises) section.warn('cron', surprise)
    return cron
  } catch (error) {
    return section.refuse('cron', asProblem(error).problem)
  }
}
