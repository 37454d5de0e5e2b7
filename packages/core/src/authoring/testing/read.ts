import { nextRun, parseDuration } from '@agentdir/directory'
import { messageOf } from '@agentdir/kit'
import type { ErrorObject, ValidateFunction } from 'ajv'
import { Time } from 'koishi'
import { createAjv } from '../../kernel/util/libraries'
import { listOf } from '../../kernel/util/values'
import {
  type Conversation,
  CONVERSATION_SCHEMA,
  Mistake,
  regexOf,
  type Step,
  STEP_KINDS,
} from './format'
import type { Path } from './located'
import type { Texts } from './texts'

/** A Monday at noon. It is fixed, so that a test does not pass by day and fail in quiet hours. */
const DEFAULT_CLOCK = '2026-01-05 12:00'
const CLOCK = /^(2\d{3}-(\d\d)-(\d\d))(?:[ T]([01]?\d|2[0-3]):([0-5]\d)(?::([0-5]\d))?)?$/

let isConversation: ValidateFunction<Conversation> | undefined

/** Throws the first Mistake in a test, before any of it has run. */
export function readConversation(value: unknown, texts: Texts): Conversation {
  isConversation ??= createAjv({ strict: false, verbose: true }).compile(CONVERSATION_SCHEMA)
  const test = value ?? {}
  if (!isConversation(test)) throw explain(isConversation.errors?.[0] as ErrorObject, texts)
  test.steps.forEach((step, index) => checkStep(step, ['steps', index], texts))
  const crowded = test.direct ? test.steps.findIndex((step) => step.together) : -1
  if (crowded >= 0) throw new Mistake(['steps', crowded, 'together'], texts('together-direct'))
  if (!test.steps.some((step) => step.expect)) throw new Mistake(['steps'], texts('no-expectation'))
  return test
}

/** When a conversation begins. */
export function startOf({ clock }: Conversation, timezone: string, texts: Texts): number {
  const value = clock ?? DEFAULT_CLOCK
  const [, date, month, day, hour = 0, minute = 0, second = 0] = CLOCK.exec(value) ?? []
  const midnight = new Date(`${date}T00:00Z`)
  const cron = [second, minute, hour, day, month].map(Number).join(' ') + ' *'
  // Date takes February 30 for a day in March, and no zone is a whole day ahead of UTC.
  const exists = midnight.getUTCDate() === Number(day)
  const start = exists ? nextRun({ cron, timezone }, Number(midnight) - Time.day) : undefined
  if (start === undefined) throw new Mistake(['clock'], texts('bad-clock', { value }))
  return start
}

function explain(error: ErrorObject, texts: Texts): Mistake {
  const { keyword, params, instancePath, parentSchema, data } = error
  const path = instancePath.split('/').slice(1)
  if (keyword === 'additionalProperties') {
    const key = params.additionalProperty
    const known = Object.keys(parentSchema?.properties).join(', ')
    return new Mistake([...path, key], texts('unknown-key', { key, known }))
  }
  if (keyword === 'required') {
    return new Mistake(path, texts('missing-key', { key: params.missingProperty }))
  }
  const key = path.findLast((part) => !/^\d+$/.test(part)) ?? 'test'
  return new Mistake(path, texts('bad-value', { key, value: JSON.stringify(data) }))
}

function checkStep(step: Step, path: Path, texts: Texts): void {
  if (STEP_KINDS.filter((kind) => kind in step).length !== 1) {
    throw new Mistake(path, texts('bad-step', { known: STEP_KINDS.join(', ') }))
  }
  if ((step.attach ?? step.quote) !== undefined && step.say === undefined) {
    throw new Mistake(path, texts('missing-key', { key: 'say' }))
  }
  if ('feed' in step !== 'items' in step) {
    throw new Mistake(path, texts('missing-key', { key: 'feed' in step ? 'items' : 'feed' }))
  }
  if (step.answer !== undefined && step.event !== 'join-request') {
    throw new Mistake(path, texts('missing-key', { key: 'event: join-request' }))
  }
  if (step.wait !== undefined && !parseDuration(String(step.wait))) {
    throw new Mistake([...path, 'wait'], texts('bad-wait', { value: String(step.wait) }))
  }
  step.together?.forEach((part, index) => checkStep(part, [...path, 'together', index], texts))
  const stray = step.together && ['from', 'model'].find((key) => key in step)
  if (stray) {
    throw new Mistake(
      [...path, stray],
      texts('unknown-key', { key: stray, known: 'together, expect' }),
    )
  }
  const { model = [] } = step
  const pause = model.findIndex((it) => it.pause)
  if (pause >= 0 && (pause < model.length - 1 || Object.keys(model[pause] ?? {}).length > 1)) {
    throw new Mistake([...path, 'model', pause], texts('bad-pause'))
  }
  for (const [key, expected] of Object.entries(step.expect ?? {})) {
    const patterns = listOf(expected).flatMap((item) => [item, item.returns, item.fails].flat())
    try {
      for (const pattern of patterns) if (typeof pattern === 'string') regexOf(pattern)
    } catch (error) {
      const reason = messageOf(error)
      throw new Mistake([...path, 'expect', key], texts('bad-pattern', { reason }))
    }
  }
}
