import type { AgentSettings, Choice } from 'koishi-plugin-agentdir'

/** One setting of the form. Its texts are under `fields.<key>`. */
export interface Field {
  /** Its path in agent.acl. */
  key: string
  /** A `block` is a switch that shows the fields below its key. */
  control:
    'text' | 'prose' | 'lines' | 'number' | 'model' | 'zone' | 'switch' | 'block' | 'one' | 'some'
  /** What holds while it is not set, if that is a value. */
  usual?: Choice
  options?: string[]
  /** For a cap in money. */
  currency?: string
  /** The operator's own cap. */
  ceiling?: number
}

export interface Section {
  name: string
  fields: Field[]
}

const SCOPES = ['agent', 'channel', 'member'] as const
const USUAL_CURRENCIES = ['CNY', 'USD']

const MODEL: Field = { key: 'agent.model', control: 'model' }

const SPEAKING: Section[] = [
  {
    name: 'addressed',
    fields: [
      { key: 'will.names', control: 'lines' },
      { key: 'will.follow_up', control: 'text' },
      { key: 'will.settle', control: 'text' },
    ],
  },
  {
    name: 'unaddressed',
    fields: [
      { key: 'will.keywords', control: 'lines' },
      { key: 'will.ambient', control: 'number', usual: 0 },
      { key: 'will.judge', control: 'model' },
      { key: 'will.cooldown', control: 'text' },
      { key: 'will.max_per_hour', control: 'number', usual: 20 },
      { key: 'will.quiet_hours', control: 'text' },
    ],
  },
  {
    name: 'replies',
    fields: [
      { key: 'replies.bubbles', control: 'switch', usual: false },
      { key: 'replies.reactions', control: 'switch', usual: false },
      {
        key: 'replies.long',
        control: 'one',
        usual: 'split',
        options: ['split', 'forward', 'image'],
      },
    ],
  },
]

const ABILITIES: Section[] = [
  {
    name: 'memory',
    fields: [
      { key: 'memory', control: 'block' },
      { key: 'memory.share', control: 'one', usual: 'channel', options: ['channel', 'agent'] },
      { key: 'history', control: 'block' },
    ],
  },
  {
    name: 'reminders',
    fields: [
      { key: 'reminders', control: 'block' },
      { key: 'reminders.per_member', control: 'number', usual: 5 },
      { key: 'reminders.per_channel', control: 'number', usual: 50 },
    ],
  },
  {
    name: 'moderation',
    fields: [
      { key: 'moderation', control: 'block' },
      { key: 'moderation.unattended', control: 'block' },
      {
        key: 'moderation.unattended.actions',
        control: 'some',
        options: ['recall', 'mute', 'unmute', 'kick'],
      },
      { key: 'moderation.unattended.per_hour', control: 'number' },
      { key: 'moderation.unattended.longest_mute', control: 'text' },
    ],
  },
]

export const CHANNEL_SECTIONS: Section[] = [
  { name: 'here', fields: [MODEL, { key: 'note', control: 'prose' }] },
  ...SPEAKING,
]

export function agentSections({ values, caps }: AgentSettings): Section[] {
  const written = Object.keys(values).flatMap(
    (key) => /^budget\.money\.([A-Z]{3})\./.exec(key)?.[1] ?? [],
  )
  const currencies = new Set([...USUAL_CURRENCIES, ...Object.keys(caps.money ?? {}), ...written])
  const tokens = SCOPES.map((scope): Field => {
    return { key: `budget.${scope}`, control: 'number', ceiling: caps[scope] }
  })
  const money = [...currencies].flatMap((currency) =>
    SCOPES.map((scope): Field => {
      const ceiling = caps.money?.[currency]?.[scope]
      return { key: `budget.money.${currency}.${scope}`, control: 'number', currency, ceiling }
    }),
  )
  const general: Field[] = [
    { key: 'agent.description', control: 'text' },
    MODEL,
    { key: 'agent.timezone', control: 'zone' },
  ]
  return [
    { name: 'general', fields: general },
    ...SPEAKING,
    ...ABILITIES,
    { name: 'tokens', fields: tokens },
    { name: 'money', fields: money },
  ]
}

/** All currencies share their texts. */
export function textKeyOf({ key, currency }: Field): string {
  return `fields.${currency ? key.replace(`.${currency}`, '') : key}`
}
