import type { Context } from 'koishi'
import type { Snapshot } from '../../kernel/agents/snapshot'
import type { Visit } from '../../kernel/bindings/visits'
import type { Kernel } from '../../kernel/kernel'
import { defineTexts } from '../../kernel/locales'
import { outlookOf, type ScheduleOutlook, type SchedulesApi, schedulesApi } from './api'
import { registerScheduleCommands } from './commands'
import enUS from './locales/en-US.yml'
import zhCN from './locales/zh-CN.yml'
import { type ScheduleParts, Scheduler } from './scheduler'

export type {
  ScheduleOutlook,
  ScheduleRef,
  SchedulesApi,
  ScheduleState,
  ScheduleTarget,
} from './api'

export interface Schedules {
  api: SchedulesApi
  outlookOf(agent: Snapshot, visits: Visit[]): ScheduleOutlook[]
}

/** Runs the prompts and scripts that agents have for set times. */
export function apply(
  ctx: Context,
  kernel: ScheduleParts & Pick<Kernel, 'threads' | 'clock'>,
): Schedules {
  const scheduler = new Scheduler(ctx, kernel)
  const parts = { ...kernel, ctx, scheduler }
  defineTexts(ctx, { enUS, zhCN })
  kernel.clock.add(ctx, scheduler)
  kernel.runs.users.add(ctx, ({ schedules }) => schedules.length > 0)
  registerScheduleCommands(ctx, parts)
  return { api: schedulesApi(parts), outlookOf: (...asked) => outlookOf(parts, ...asked) }
}
