import { asProblem, problemsOf } from '../diagnostics'
import type { Block, Surroundings } from '../settings/block'
import type { Declaration } from '../settings/declarations'
import type { Section } from '../settings/section'
import { nearestTool, splitPatterns } from '../settings/tool-list'
import { isAvailable } from '../tools'
import { parseWho } from '../who'

export interface PermissionsSettings {
  /** In the order written. */
  readonly permissions: readonly Permission[]
}

export interface Permission {
  /** A pattern of tool or script names. */
  readonly tool: string
  /**
   * Any one suffices: `everyone`, `admin`, `nobody`, `schedule`, `authority:<n>`, or a user as
   * `user:<id>` or `user:<platform>:<id>`.
   */
  readonly who: readonly string[]
  /** With `caller`, the one who asked confirms their own call. */
  readonly confirm: boolean | 'caller'
}

const texts = {
  enUS: {
    'permissions.near-tool': 'The agent has no tool "{tool}", so this rule may guard nothing.',
    'who.needs-quotes':
      '"who" takes texts, such as ["admin", "10001"]. Put each value in quotes, above all a long id.',
  },
  zhCN: {
    'permissions.near-tool': '智能体没有工具“{tool}”，这条规则可能不起作用。',
    'who.needs-quotes':
      '“who”应填文本，例如 ["admin", "10001"]。请给每个值加上引号，较长的 ID 尤其需要。',
  },
}
const problem = problemsOf<typeof texts>()

/** `permissions "pattern" { … }` */
export const permissions = {
  kind: 'permissions',
  texts,
  read: (blocks, surroundings): PermissionsSettings => ({
    permissions: blocks.named().flatMap((rule) => readPermissions(rule, surroundings)),
  }),
} as const satisfies Block<PermissionsSettings>

/** A label such as `"write, edit"` gives a rule for each. */
function readPermissions(
  { name, section }: Declaration,
  { withTools }: Surroundings,
): Permission[] {
  const who = readWho(section)
  const confirm = readConfirm(section)
  section.finishStrictly()

  const patterns = splitPatterns(name)
  withTools(({ offered, inner, model }) => {
    for (const pattern of patterns)
      warnOfNearMiss(pattern, section, [...offered, ...inner, ...model])
  })
  return patterns.map((tool) => ({ tool, who, confirm }))
}

function readWho(section: Section): string[] {
  // `who = null` is an empty list here: whoever writes it does not mean everyone.
  const items = section.list('who') ?? (section.keys().includes('who') ? [] : ['everyone'])
  // A number as long as a Discord id has already lost its last digits.
  if (!items.every((item) => typeof item === 'string' || Number.isSafeInteger(item))) {
    section.refuse('who', problem('who.needs-quotes'))
    return []
  }
  try {
    return parseWho(items.map(String))
  } catch (error) {
    section.refuse('who', asProblem(error).problem)
    return []
  }
}

function readConfirm(section: Section): Permission['confirm'] {
  const value = section.value('confirm') ?? false
  const word = typeof value === 'object' ? '' : String(value).toLowerCase()
  if (word === 'caller') return word
  if (word !== 'true' && word !== 'false') {
    const params = { key: 'confirm', choices: 'true, false, "caller"' }
    section.refuse('confirm', { code: 'setting.not-choice', params })
  }
  return word === 'true'
}

/** Any other unknown name may be a tool of the host or of another plugin. */
function warnOfNearMiss(tool: string, { origin }: Section, own: readonly string[]): void {
  const suggestion = isAvailable(tool, own) ? undefined : nearestTool(tool, own)
  if (!suggestion) return
  origin.report.warn(origin, { ...problem('permissions.near-tool', { tool }), suggestion })
}
