import { messageOf } from '@agentdir/kit'
import { problemsOf } from '../diagnostics'
import { compilePattern } from '../pattern'
import type { Block, Surroundings } from '../settings/block'
import type { Declaration } from '../settings/declarations'
import type { Section } from '../settings/section'
import { readChannels, readTask } from '../settings/task'
import type { Schedule } from './schedules'

export interface TriggersSettings {
  /** In the order of the file. */
  readonly triggers: readonly Trigger[]
}

/** It has keywords, a pattern or both, and one of `reply`, `script` and `prompt`. */
export interface Trigger extends Pick<Schedule, 'channels' | 'prompt' | 'script'> {
  readonly name: string
  readonly keywords: readonly string[]
  readonly pattern?: string
  readonly reply?: string
  readonly cooldownMs: number
  /** Whom the cooldown holds back. */
  readonly per: 'channel' | 'member'
}

const ACTIONS = ['reply', 'script', 'prompt']
const DEFAULT_COOLDOWN_MS = 30_000
/** Each character of a message costs up to one step for each instruction of the compiled pattern. */
const MAX_INSTRUCTIONS = 1000
const MAX_PATTERN_CHARS = 1000

const texts = {
  enUS: {
    'trigger.no-words':
      'Nothing sets this trigger off. Add keywords = ["address"], or a "pattern".',
    'trigger.not-one-action': 'A trigger takes exactly one of "reply", "script" and "prompt".',
    'trigger.bad-pattern':
      'This pattern cannot be used ({reason}). Write it in RE2 syntax, which has no lookahead, lookbehind or backreference. A script can check the rest.',
    'trigger.large-pattern':
      'This pattern is too large to try on every message. Write + or * in place of large counts, and move plain words to "keywords".',
    'trigger.slashed-pattern':
      'The slashes around this pattern would have to be in the message too. Leave them out.',
  },
  zhCN: {
    'trigger.no-words': '这个触发器没有触发条件。请添加 keywords = ["地址"]，或“pattern”。',
    'trigger.not-one-action': '触发器必须且只能有“reply”“script”“prompt”中的一个。',
    'trigger.bad-pattern':
      '无法使用这个正则表达式（{reason}）。请使用 RE2 语法，它不支持前瞻、后顾和反向引用；其余条件可交给脚本判断。',
    'trigger.large-pattern':
      '这个正则表达式太大，不能对每条消息都运行。请用 + 或 * 代替很大的重复次数，并把普通词语移到“keywords”。',
    'trigger.slashed-pattern': '正则表达式两端的斜杠也会被当作要匹配的内容，请去掉它们。',
  },
}
const problem = problemsOf<typeof texts>()

/** `triggers "name" { … }` */
export const triggers = {
  kind: 'triggers',
  texts,
  read: async (blocks, surroundings): Promise<TriggersSettings> => ({
    triggers: await blocks.each((trigger) => readTrigger(trigger, surroundings)),
  }),
} as const satisfies Block<TriggersSettings>

async function readTrigger(
  declaration: Declaration,
  surroundings: Surroundings,
): Promise<Trigger | undefined> {
  const { name, section } = declaration
  const keywords = section.texts('keywords')
  const pattern = await readPattern(section)
  if (!section.has('pattern') && !section.list('keywords')?.length) {
    section.refuse('keywords', problem('trigger.no-words'))
  }
  const cooldownMs = section.duration('cooldown') ?? DEFAULT_COOLDOWN_MS
  // A script may have to deal with each member, where one reply serves all who read it.
  const usual = section.has('script') ? 'member' : 'channel'
  const per = section.choice('per', ['channel', 'member']) ?? usual
  const channels = readChannels(section)
  const action = await readAction(declaration, surroundings)
  return action && { name, keywords: keywords ?? [], pattern, cooldownMs, per, channels, ...action }
}

async function readAction(
  declaration: Declaration,
  surroundings: Surroundings,
): Promise<Pick<Trigger, 'reply' | 'script' | 'prompt'> | undefined> {
  const { section } = declaration
  const [action, extra] = ACTIONS.filter((key) => section.has(key))
  if (!action || extra) return section.refuse(extra ?? 'reply', problem('trigger.not-one-action'))
  if (action !== 'reply') return readTask(declaration, surroundings)
  const reply = section.text('reply')
  return reply === undefined ? undefined : { reply }
}

async function readPattern(section: Section): Promise<string | undefined> {
  const pattern = section.text('pattern')
  if (pattern === undefined) return undefined
  if (/^\/.+\/[gimsu]*$/.test(pattern)) section.warn('pattern', problem('trigger.slashed-pattern'))
  try {
    const fits =
      pattern.length <= MAX_PATTERN_CHARS &&
      (await compilePattern(pattern)).size <= MAX_INSTRUCTIONS
    return fits ? pattern : section.refuse('pattern', problem('trigger.large-pattern'))
  } catch (error) {
    const reason = messageOf(error).replace('error parsing regexp: ', '')
    return section.refuse('pattern', problem('trigger.bad-pattern', { reason }))
  }
}
