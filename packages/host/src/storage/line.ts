import type { AgentEntry } from '@agentdir/host-api'
import { messageOf } from '@agentdir/kit'
import type { Logger } from 'koishi'
import { z } from 'zod'
import { decode, type Format, NewerFormatError, warnOnce } from './formats'

/** One line of a history's file. */
export interface Line {
  format: number
  /** The id of the entry that this one follows, if that is not the line before. */
  after?: string
  /** Set if the entry stands for an earlier one with its id, whose line had no room for it. */
  replaces?: boolean
  entry: AgentEntry
}

const Element = z.object({
  type: z.string(),
  attrs: z.object({}),
  get children() {
    return z.array(Element)
  },
})
const elements = z.array(Element)

/** Plugins store types of their own, so only those that are named have to fit. */
function typed(shapes: Record<string, z.ZodRawShape>) {
  const known = new Map(Object.entries(shapes).map(([type, shape]) => [type, z.object(shape)]))
  return z.looseObject({ type: z.string() }).superRefine((value, context) => {
    for (const { path, message } of known.get(value.type)?.safeParse(value).error?.issues ?? []) {
      context.addIssue({ code: 'custom', path, message })
    }
  })
}

const call = { toolCallId: z.string(), toolName: z.string() }
const Output = typed({ text: { value: z.string() }, content: { value: z.array(z.object({})) } })
const Part = typed({
  text: { text: z.string() },
  reasoning: { text: z.string() },
  'tool-call': call,
  'tool-result': { ...call, output: Output },
})

const Custom = typed({
  'yesimbot.message': {
    timestamp: z.number(),
    data: z.object({
      channel: z.object({}),
      user: z.object({}),
      elements,
      quote: z.object({ elements }).optional(),
    }),
  },
  'yesimbot.event': { timestamp: z.number(), data: z.object({}) },
  'agentdir-host.sent': {
    timestamp: z.number(),
    data: z.object({ elements, command: z.object({ user: z.object({}) }).optional() }),
  },
})

const Message = z.union([
  z.object({ role: z.literal('custom') }).and(Custom),
  z.object({ role: z.literal('tool'), content: z.array(Part) }),
  z.object({
    role: z.enum(['system', 'user', 'assistant']),
    content: z.union([z.string(), z.array(Part)]),
  }),
])

export const LINE: Format = {
  version: 1,
  shape: z.object({
    entry: z.object({ id: z.string() }).and(typed({ message: { data: Message } })),
  }),
}

/**
 * Gives nothing for a damaged line. A newer version only adds to a history, so its format is real
 * in the last line, and is damage in one that a line of our own follows.
 */
export function parseLine(
  text: string,
  path: string,
  logger: Logger,
  isLast = false,
): Line | undefined {
  try {
    return decode<Line>(text, LINE, path)
  } catch (error) {
    if (isLast && error instanceof NewerFormatError) throw error
    const reason = error instanceof NewerFormatError ? 'its format is wrong' : messageOf(error)
    warnOnce(logger, text, `skipped a damaged line of ${path}: ${reason}`)
    return undefined
  }
}
