import type { AclValue } from '../acl/syntax'
import { checkScript } from '../code'
import { problemsOf } from '../diagnostics'
import { readText } from '../folder/read'
import type { Folder } from '../folder/scan'
import { LIMITS } from '../limits'
import { reportBadFile } from '../parts'
import type { Block, Surroundings } from '../settings/block'
import type { Declarations } from '../settings/declarations'
import { RESERVED_NAMES } from '../settings/first-release'
import { readPath, refuseFile } from '../settings/named-file'
import type { Section } from '../settings/section'
import { readToolList } from '../settings/tool-list'
import { MCP_PREFIX } from '../tools'

export interface ScriptsSettings {
  readonly scripts: readonly Script[]
}

export interface Script {
  readonly name: string
  readonly description: string
  readonly file: string
  readonly source: string
  /** Whether it imports, exports or awaits at its top level. Other scripts run in sloppy mode. */
  readonly isModule: boolean
  /** Tool names, in which `*` stands for any text. */
  readonly allowedTools: readonly string[]
  /** In the order written. Absent when the script declares none, and then takes any. */
  readonly inputs?: readonly ScriptInput[]
  /** The chat command that runs it. */
  readonly command?: string
}

export interface ScriptInput {
  readonly name: string
  readonly type: 'string' | 'number' | 'integer' | 'boolean' | 'array' | 'object'
  readonly description?: string
  /** True unless the input has a default or says `required = false`. */
  readonly required: boolean
  readonly default?: unknown
  readonly enum?: readonly (string | number)[]
}

const COMMAND = /^[\p{L}\p{N}][\p{L}\p{M}\p{N}_-]*$/u

type InputType = ScriptInput['type']

const IS_OF_TYPE: Readonly<Record<InputType, (value: unknown) => boolean>> = {
  string: (value) => typeof value === 'string',
  number: (value) => typeof value === 'number',
  integer: Number.isInteger,
  boolean: (value) => typeof value === 'boolean',
  array: Array.isArray,
  object: (value) => typeof value === 'object' && !Array.isArray(value),
}
const TYPES = Object.keys(IS_OF_TYPE) as InputType[]

const texts = {
  enUS: {
    'script.reserved-name':
      'A script cannot be named "{name}". Choose a name that has no *, does not start with mcp__, and is none of: {tools}.',
    'script.no-tools': '"allowed_tools" is empty. List at least one tool, such as ["read"].',
    'script.extension': '"{path}" is not a script. Its name must end in .js or .mjs.',
    'script.bad-command':
      '"{command}" cannot be a command. Use one word, such as "roll", with no dots, slashes or spaces.',
    'script.same-command':
      'The command "{command}" already runs the script "{owner}". Choose another.',
    'script.command-taken':
      'Another plugin has the command "{command}", so that word does not run this script on a bot with that plugin. Choose another "command" in agent.acl.',
    'input.bad-enum':
      '"enum" must list at least one text or number, each of the input\'s type, {type}.',
    'input.bad-default':
      '"default" must be a plain value of the input\'s type, {type}, and in its "enum" if it has one.',
  },
  zhCN: {
    'script.reserved-name':
      '脚本不能命名为“{name}”。名称不能含 *，不能以 mcp__ 开头，也不能是：{tools}。',
    'script.no-tools': '“allowed_tools”是空的，请至少列出一个工具，例如 ["read"]。',
    'script.extension': '“{path}”不是脚本，文件名必须以 .js 或 .mjs 结尾。',
    'script.bad-command': '“{command}”不能用作指令。请只写一个词（如“掷骰”），不含点、斜杠或空格。',
    'script.same-command': '指令“{command}”已被脚本“{owner}”使用，请换一个。',
    'script.command-taken':
      '另一个插件已有指令“{command}”，在装有该插件的机器人上，这个词不会运行此脚本。请在 agent.acl 中换一个“command”。',
    'input.bad-enum': '“enum”必须至少列出一个文本或数字，且都符合该输入的类型 {type}。',
    'input.bad-default':
      '“default”必须是符合该输入类型 {type} 的值；若有“enum”，还必须是其中之一。',
  },
}
const problem = problemsOf<typeof texts>()

/** `scripts "name" { … }` */
export const scripts = {
  kind: 'scripts',
  modelTools: ['runScript'],
  texts,
  read: async (blocks, surroundings, previous): Promise<ScriptsSettings> => ({
    scripts: await readScripts(blocks, surroundings, previous?.scripts ?? []),
  }),
  offers: (_, blocks) => blocks.names(),
} as const satisfies Block<ScriptsSettings>

function readScripts(
  blocks: Declarations,
  surroundings: Surroundings,
  previous: readonly Script[],
): Promise<Script[]> {
  const commandOwners = new Map<string, string>()
  return blocks.each(async ({ name, section, body }) => {
    checkName(name, section)
    const description = section.prose('description') ?? body ?? ''
    const allowedTools = readAllowedTools(section, surroundings)
    const inputs = readInputs(section)
    const command = readCommand(name, section, commandOwners)
    const code = await readCode(section, surroundings.folder, previous)
    return code && { name, description, ...code, allowedTools, inputs, command }
  })
}

/** Scripts call each other as tools. One that is named like a newer inner tool takes its place. */
function checkName(name: string, { origin }: Section): void {
  const lowerCase = name.toLowerCase()
  if (
    RESERVED_NAMES.includes(lowerCase) ||
    lowerCase.startsWith(MCP_PREFIX) ||
    name.includes('*')
  ) {
    const params = { name, tools: RESERVED_NAMES.join(', ') }
    origin.report.refuse(origin, problem('script.reserved-name', params))
  }
}

function readAllowedTools(section: Section, surroundings: Surroundings): string[] {
  section.require('allowed_tools', '["read"]')
  const allowed = readToolList(section, 'allowed_tools', surroundings)
  if (allowed?.length === 0) section.refuse('allowed_tools', problem('script.no-tools'))
  return allowed ?? []
}

/** Koishi tells neither case nor `_` from `-` in a command's name. */
export function foldCommand(command: string): string {
  return command.toLowerCase().replaceAll('_', '-')
}

function readCommand(
  script: string,
  section: Section,
  owners: Map<string, string>,
): string | undefined {
  const command = section.text('command')
  if (command === undefined) return undefined
  if (!COMMAND.test(command)) {
    return section.refuse('command', problem('script.bad-command', { command }))
  }

  const key = foldCommand(command)
  const owner = owners.get(key)
  if (owner !== undefined) {
    return section.refuse('command', problem('script.same-command', { command, owner }))
  }
  owners.set(key, script)
  return command
}

async function readCode(
  section: Section,
  folder: Folder,
  previous: readonly Script[],
): Promise<Pick<Script, 'file' | 'source' | 'isModule'> | undefined> {
  section.require('path', '"scripts/name.js"')
  const file = readPath(section, 'path')
  if (file === undefined) return undefined
  if (!/\.m?js$/i.test(file)) {
    return section.refuse('path', problem('script.extension', { path: file }))
  }

  const source = await readText(folder.root, file, LIMITS.codeBytes).catch((error: unknown) =>
    refuseFile(section, 'path', { folder, path: file, error }),
  )
  if (source === undefined) return undefined
  try {
    return { file, source, isModule: checkScript(source) }
  } catch (error) {
    // Broken code fails only when it is run, so it need not cost the whole agent.
    const kept = previous.find((script) => script.file === file && script.source !== source)
    reportBadFile(file, error, kept !== undefined, section.origin.report)
    return { file, source: kept?.source ?? source, isModule: kept?.isModule ?? true }
  }
}

/** A script's `inputs = { name = { type = …, … } }`, where `name = "string"` is the short form. */
function readInputs(script: Section): ScriptInput[] | undefined {
  const inputs = script.section('inputs')
  return inputs?.keys().flatMap((name) => readInput(inputs, name) ?? [])
}

function readInput(inputs: Section, name: string): ScriptInput | undefined {
  if (typeof inputs.value(name) === 'string') {
    const type = inputs.choice(name, TYPES)
    return type && { name, type, required: true }
  }
  const section = inputs.section(name)
  if (!section) return undefined

  const type = section.has('type') ? section.choice('type', TYPES) : 'string'
  const choices = type && readChoices(section, type)
  const fallback = type && readDefault(section, type, choices)
  const description = section.prose('description') || undefined
  const required = section.boolean('required') !== false && fallback === undefined
  if (!type) return undefined
  section.finish()
  return { name, type, description, required, default: fallback, enum: choices }
}

function readChoices(section: Section, type: InputType): (string | number)[] | undefined {
  const items = section.list('enum')
  if (items === undefined) return undefined
  const choices = items.filter((item) => typeof item === 'string' || typeof item === 'number')
  if (items.length > 0 && choices.filter(IS_OF_TYPE[type]).length === items.length) return choices
  return section.refuse('enum', problem('input.bad-enum', { type }))
}

function readDefault(section: Section, type: InputType, choices?: readonly unknown[]): unknown {
  const written = section.value('default')
  if (written === undefined) return undefined
  const value = hasCall(written) ? undefined : toJson(written)
  if (IS_OF_TYPE[type](value) && (choices?.includes(value) ?? true)) return value
  return section.refuse('default', problem('input.bad-default', { type }))
}

function hasCall(value: AclValue): boolean {
  if (typeof value !== 'object' || value === null) return false
  if (value.kind === 'call') return true
  return (value.kind === 'list' ? value.items : value.attributes.map((a) => a.value)).some(hasCall)
}

function toJson(value: AclValue): unknown {
  if (typeof value !== 'object' || value === null || value.kind === 'call') return value
  if (value.kind === 'list') return value.items.map(toJson)
  return Object.fromEntries(value.attributes.map(({ name, value }) => [name, toJson(value)]))
}
