import type { AgentEvent } from '@agentdir/directory'
import type { SchemaObject } from 'ajv'
import type { Item } from '../../features/feeds'
import { objectSchema } from '../../kernel/gate/tool'
import { NOTICE_TYPES } from './bot'
import type { Path } from './located'

const DRAW_FAILURES = ['moderated', 'late', 'too-large', 'failed'] as const

// What a file in tests/ may say, as types and as the schema that checks them.

type OneOrMore<T> = T | T[]
type Scalar = string | number | boolean

/** Text that must be contained, or `/a regular expression/`. All of a list must match. */
export type Patterns = OneOrMore<Scalar>

export interface ExpectedCall {
  tool: string
  with?: object
  returns?: Patterns
  fails?: Patterns
  /** How many pictures it handed back. */
  pictures?: number
}

export interface Expectations {
  replies?: Patterns
  silent?: boolean
  sticker?: OneOrMore<Scalar>
  calls?: OneOrMore<string | ExpectedCall>
  refused?: OneOrMore<string>
  confirms?: OneOrMore<string>
  fires?: OneOrMore<string>
  newRequests?: Patterns
  joinRequest?: 'approved' | 'declined' | 'left'
  /** Files under `knowledge/` that the model's request has, and has not. */
  lore?: OneOrMore<string>
  noLore?: OneOrMore<string>
  returns?: Patterns
  fails?: Patterns
}

export interface ModelStep {
  say?: Scalar
  call?: string
  input?: object
  /** The turn stays open while the next steps are played, until one of them has a `model`. */
  pause?: true
}

/** One of several messages that are sent at the same moment. */
export type Utterance = Pick<Step, 'from' | 'say' | 'model'>

/** It has exactly one of `STEP_KINDS`. */
export interface Step {
  /** A list is a burst: its messages follow each other without a pause. */
  say?: OneOrMore<Scalar>
  /** A file below `tests/`, sent with the last message of `say`. */
  attach?: string
  /** Words of an earlier message, which the last message of `say` then quotes. */
  quote?: Scalar
  together?: Utterance[]
  wait?: Scalar
  event?: AgentEvent['name']
  /** The name of a feed, which now lists `items`, newest first. */
  feed?: string
  items?: Partial<Item>[]
  /** What the applicant of a `join-request` wrote. */
  answer?: Scalar
  /** A delivery that is taken to be signed. */
  webhook?: { name: string; event?: string; id?: Scalar; body?: unknown }
  run?: string
  eval?: string
  from?: Scalar
  inputs?: object
  /** What `will.judge` says of this message. By default, no. */
  judge?: boolean | { speak: boolean; why?: string }
  model?: ModelStep[]
  expect?: Expectations
}

export interface Conversation {
  name?: Scalar
  clock?: string
  direct?: boolean
  /** The bot's own role in the group. By default, `admin`. */
  botRole?: 'member' | 'admin'
  speakers?: Record<string, { name?: Scalar; role?: 'member' | 'admin' | 'operator' } | null>
  plugins?: string[]
  bridges?: Record<string, unknown>
  /** The text or HTML at each link. */
  pages?: Record<string, string>
  /** How each picture fails. By default it is made. */
  draw?: (typeof DRAW_FAILURES)[number]
  steps: Step[]
}

/** What is wrong with a test or its outcome, and where in the file. */
export class Mistake extends Error {
  constructor(
    readonly path: Path,
    message: string,
    readonly difference?: { expected: string; actual: string },
  ) {
    super(message)
  }
}

export const STEP_KINDS = [
  'say',
  'together',
  'wait',
  'event',
  'feed',
  'webhook',
  'run',
  'eval',
] as const

/** The regular expression that a pattern stands for, if it is written as one. */
export function regexOf(pattern: Scalar): RegExp | undefined {
  const [, source, flags] = /^\/(.+)\/([imsu]*)$/s.exec(String(pattern)) ?? []
  return source === undefined ? undefined : new RegExp(source, flags)
}

function oneOrMore(item: SchemaObject): SchemaObject {
  return { if: { type: 'array' }, then: { type: 'array', items: item, minItems: 1 }, else: item }
}

const text = { type: 'string', minLength: 1 }
const scalar = { type: ['string', 'number', 'boolean'], minLength: 1 }
const object = { type: 'object' }
const patterns = oneOrMore(scalar)

const count = { type: 'integer', minimum: 0 }

const call = objectSchema(
  { tool: text, with: object, returns: patterns, fails: patterns, pictures: count },
  ['tool'],
)

const expect = objectSchema({
  replies: patterns,
  silent: { type: 'boolean' },
  sticker: oneOrMore(scalar),
  calls: oneOrMore({ if: { type: 'string' }, then: text, else: call }),
  refused: oneOrMore(text),
  confirms: oneOrMore(text),
  fires: oneOrMore(text),
  newRequests: patterns,
  joinRequest: { enum: ['approved', 'declined', 'left'] },
  lore: oneOrMore(text),
  noLore: oneOrMore(text),
  returns: patterns,
  fails: patterns,
})

const modelStep = objectSchema({ say: scalar, call: text, input: object, pause: { const: true } })

const model = { type: 'array', items: { ...modelStep, minProperties: 1 } }

const utterance = objectSchema({ from: scalar, say: oneOrMore(scalar), model }, ['say'])

const feedItem = objectSchema({
  title: scalar,
  link: text,
  summary: scalar,
  author: scalar,
  date: text,
  categories: { type: 'array', items: scalar },
})

const step = objectSchema({
  say: oneOrMore(scalar),
  attach: text,
  quote: scalar,
  together: { type: 'array', items: utterance, minItems: 2 },
  wait: scalar,
  event: { enum: Object.keys(NOTICE_TYPES) },
  feed: text,
  items: { type: 'array', items: { ...feedItem, minProperties: 1 } },
  answer: scalar,
  webhook: objectSchema({ name: text, event: text, id: scalar, body: {} }, ['name']),
  run: text,
  eval: text,
  from: scalar,
  inputs: object,
  judge: {
    if: { type: 'object' },
    then: objectSchema({ speak: { type: 'boolean' }, why: text }, ['speak']),
    else: { type: 'boolean' },
  },
  model,
  expect: { ...expect, minProperties: 1 },
})

const speaker = objectSchema({ name: scalar, role: { enum: ['member', 'admin', 'operator'] } })

export const CONVERSATION_SCHEMA = objectSchema(
  {
    name: scalar,
    clock: text,
    direct: { type: 'boolean' },
    botRole: { enum: ['member', 'admin'] },
    speakers: { type: 'object', additionalProperties: { ...speaker, nullable: true } },
    plugins: { type: 'array', items: text, uniqueItems: true },
    bridges: object,
    pages: { type: 'object', additionalProperties: text },
    draw: { enum: DRAW_FAILURES },
    steps: { type: 'array', items: step },
  },
  ['steps'],
)
