import { asProblem, type Problem, problemsOf } from '../diagnostics'
import type { Block, NamedScript, Surroundings } from '../settings/block'
import type { Declaration } from '../settings/declarations'
import type { Section } from '../settings/section'
import { nearestTool, splitPatterns } from '../settings/tool-list'
import { matchesAny } from '../tools'
import { isDoubtfulId, parseWho } from '../who'
import { foldCommand } from './scripts'

export interface PermissionsSettings {
  /** In the order written. */
  readonly permissions: readonly Permission[]
}

export interface Permission {
  /** A pattern of tool or script names, or a script's command. */
  readonly tool: string
  /**
   * Any one suffices: `everyone`, `admin`, `nobody`, `schedule`, `authority:<n>`, or a user as
   * `user:<id>` or `user:<platform>:<id>`.
   */
  readonly who: readonly string[]
  /** With `caller`, the one who asked confirms their own call. */
  readonly confirm: boolean | 'caller'
  /** What the rule does not write. A tool such as `group.kick` has stricter defaults for these. */
  readonly omits?: readonly ('who' | 'confirm')[]
}

/** What a rule can name: every tool and script, and the scripts' commands. */
interface RuleTargets {
  readonly tools: readonly string[]
  readonly scripts: readonly NamedScript[]
}

/** Tools that YesImBot and its own plugins bring. No folder declares them. */
const HOST_TOOLS = ['describe_image', 'web_search', 'onebot_*']

const texts = {
  enUS: {
    'permissions.near-tool':
      'No tool, script or command "{tool}" is known. Unless the host or another plugin brings that tool, this rule may guard nothing.',
    'permissions.tool-not-command':
      'This rule is for the tool "{tool}", not for the command of that name. For the command, write its script\'s name, "{script}".',
    'permissions.script-has-rule':
      'The command "{tool}" runs the script "{script}", which has a rule of its own. Only that rule counts, so join the two.',
    'who.doubtful':
      '"{value}" is read as one user\'s id, so it may fit nobody. Write "admin" for a group\'s owner and admins, "authority:4" for operators, "everyone", or an id such as "10001". If it is an id, write "user:{value}".',
    'who.needs-quotes':
      '"who" takes texts, such as ["admin", "10001"]. Put each value in quotes, above all a long id.',
  },
  zhCN: {
    'permissions.near-tool':
      '找不到名为“{tool}”的工具、脚本或指令。除非宿主或其他插件提供这个工具，否则这条规则不起作用。',
    'permissions.tool-not-command':
      '这条规则管的是工具“{tool}”，而不是同名的指令。要限制该指令，请写它的脚本名“{script}”。',
    'permissions.script-has-rule':
      '指令“{tool}”运行脚本“{script}”，而该脚本已有自己的规则。只有那条规则生效，请把两条合并。',
    'who.doubtful':
      '“{value}”会被当作一个用户的 ID，可能谁也不符合。群主和管理员请写 "admin"，机器人管理者写 "authority:4"，所有人写 "everyone"，单个用户写 ID（如 "10001"）。如果它确实是 ID，请写 "user:{value}"。',
    'who.needs-quotes':
      '“who”应填文本，例如 ["admin", "10001"]。请给每个值加上引号，较长的 ID 尤其需要。',
  },
}
const problem = problemsOf<typeof texts>()

/** `permissions "pattern" { … }` */
export const permissions = {
  kind: 'permissions',
  texts,
  read(blocks, surroundings): PermissionsSettings {
    const rules = blocks.named()
    const all = rules.flatMap(({ name }) => splitPatterns(name))
    return { permissions: rules.flatMap((rule) => readPermissions(rule, all, surroundings)) }
  },
} as const satisfies Block<PermissionsSettings>

/** A label such as `"write, edit"` gives a rule for each. */
function readPermissions(
  { name, section }: Declaration,
  allPatterns: readonly string[],
  { withTools }: Surroundings,
): Permission[] {
  const who = readWho(section)
  const confirm = readConfirm(section)
  const omits = (['who', 'confirm'] as const).filter((key) => !section.keys().includes(key))
  section.finishStrictly()

  const patterns = splitPatterns(name)
  withTools(({ offered, inner, model, scripts }) => {
    const targets = { tools: [...offered, ...inner, ...model], scripts }
    for (const pattern of patterns) {
      const doubt = doubtAbout(pattern, allPatterns, targets)
      if (!doubt) continue
      const { code, params, suggestion } = doubt
      section.origin.report.warn(section.origin, { ...problem(code, params), suggestion })
    }
  })
  return patterns.map((tool) => ({ tool, who, confirm, ...(omits.length > 0 && { omits }) }))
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
    const values = items.map(String)
    for (const value of values.filter(isDoubtfulId)) {
      section.warn('who', problem('who.doubtful', { value }))
    }
    return parseWho(values)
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

/** The script that a rule names by its command. A tool or script of that very name comes first. */
export function scriptOfCommand(pattern: string, targets: RuleTargets): string | undefined {
  return hasName(targets.tools, pattern) ? undefined : runBy(pattern, targets)
}

/** Why a rule may not guard what it seems to, among rules with `allPatterns`. */
export function doubtAbout(
  tool: string,
  allPatterns: readonly string[],
  targets: RuleTargets,
): Problem<keyof typeof texts.enUS> | undefined {
  const { tools, scripts } = targets
  const script = runBy(tool, targets)
  if (script && !hasName([script], tool)) {
    const hasOwnRule = hasName(allPatterns, script)
    if (hasName(tools, tool)) {
      return hasOwnRule
        ? undefined
        : { code: 'permissions.tool-not-command', params: { tool, script } }
    }
    return hasOwnRule
      ? { code: 'permissions.script-has-rule', params: { tool, script } }
      : undefined
  }
  if (matchesAny(tool, [...tools, ...HOST_TOOLS])) return undefined
  const names = [...tools, ...scripts.flatMap(({ command }) => command ?? [])]
  return { code: 'permissions.near-tool', params: { tool }, suggestion: nearestTool(tool, names) }
}

function runBy(word: string, { scripts }: RuleTargets): string | undefined {
  return scripts.find(({ command }) => command && foldCommand(command) === foldCommand(word))?.name
}

function hasName(names: readonly string[], wanted: string): boolean {
  return names.some((name) => name.toLowerCase() === wanted.toLowerCase())
}
