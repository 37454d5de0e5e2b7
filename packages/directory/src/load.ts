import { realpath, stat } from 'node:fs/promises'
import { basename, resolve } from 'node:path'
import type { Agent } from './agent'
import { BLOCKS } from './blocks'
import { loadBuiltins } from './builtins'
import { type Problem, Report } from './diagnostics'
import { withDue } from './due'
import { topLevelNames } from './folder/find'
import { fileProblem } from './folder/read'
import { comparePaths, type Folder, scanFolder } from './folder/scan'
import { loadInstructions } from './instructions'
import { loadSettings } from './load-settings'
import { loadLore } from './lore'
import { type Code, diagnose, type Diagnostic } from './messages'
import type { Block } from './settings/block'
import { loadSkills } from './skills'
import { checkWithoutEval } from './without-eval'
import { loadStickers } from './stickers'

export interface LoadOptions {
  /** The agent as last loaded. A file that has become bad keeps the version it had there. */
  readonly previous?: Agent
}

export interface LoadResult {
  /** Absent when the directory is refused. An error beside an agent cost only its own file. */
  readonly agent?: Agent
  /** Sorted by file and line. */
  readonly diagnostics: readonly Diagnostic[]
}

/** What people call the folders that must have an exact name. */
const MISNAMED_FOLDERS = new Map([
  ['skill', 'skills'],
  ['技能', 'skills'],
  ['sticker', 'stickers'],
  ['表情包', 'stickers'],
  ['builtin', 'builtins'],
  ['built-ins', 'builtins'],
  ['buildins', 'builtins'],
])

/** Reads an agent directory, running none of its code. Bad content never makes it reject. */
export function loadDirectory(path: string, options: LoadOptions = {}): Promise<LoadResult> {
  return loadWithBlocks(BLOCKS, path, options)
}

/** The same with any table of blocks, such as that of a later release. */
export async function loadWithBlocks(
  table: readonly Block[],
  path: string,
  options: LoadOptions = {},
): Promise<LoadResult> {
  const diagnostics: Diagnostic[] = []
  const report = new Report((severity, place, problem) => {
    diagnostics.push(diagnose(severity, place, problem as Problem<Code>))
  })
  const root = await findRoot(path, report)
  const folder = root === undefined ? undefined : await scanFolder(root, report)
  const agent = folder && (await readAgent(table, basename(resolve(path)), folder, options, report))

  diagnostics.sort((a, b) => comparePaths(a.file, b.file) || (a.line ?? 0) - (b.line ?? 0))
  const problems = frozenCopy({ diagnostics })
  if (!agent || report.refused) return problems
  return Object.freeze({ agent: withDue(frozenCopy(agent)), ...problems })
}

async function findRoot(path: string, report: Report): Promise<string | undefined> {
  try {
    const root = await realpath(path)
    if ((await stat(root)).isDirectory()) return root
    report.refuse({ file: '.' }, { code: 'folder.is-file', params: { path } })
  } catch (error) {
    const problem = fileProblem(error)
    const isMissing = problem.code === 'file.missing'
    report.refuse({ file: '.' }, isMissing ? { code: 'folder.missing', params: { path } } : problem)
  }
  return undefined
}

async function readAgent(
  table: readonly Block[],
  name: string,
  folder: Folder,
  { previous }: LoadOptions,
  report: Report,
): Promise<Omit<Agent, 'due'>> {
  for (const file of topLevelNames(folder)) {
    const suggestion = MISNAMED_FOLDERS.get(file.toLowerCase())
    if (suggestion) report.warn({ file }, { code: 'file.misnamed', suggestion })
  }
  const instructions = await loadInstructions(folder, report)
  const { settings, tools } = await loadSettings(table, folder, previous, report)
  const builtins = await loadBuiltins(folder, previous?.builtins ?? [], report)
  const toolNames = [...tools.offered, ...tools.model]
  const skills = await loadSkills(folder, toolNames, previous?.skills ?? [], report)
  const lore = await loadLore(folder, settings.knowledge, report)
  const disabled = new Set(lore.filter(({ enabled }) => !enabled).map(({ file }) => file))
  const agent = {
    name,
    path: folder.root,
    instructions,
    ...settings,
    skills,
    builtins,
    stickers: await loadStickers(folder, report),
    lore,
    files: folder.files.filter(({ path }) => !disabled.has(path)),
  }
  checkWithoutEval(agent, report)
  return agent
}

/** Leaves out undefined fields, so that the result equals itself after a trip through JSON. */
function frozenCopy<T>(value: T): T {
  if (typeof value !== 'object' || value === null) return value
  if (Array.isArray(value)) return Object.freeze(value.map(frozenCopy)) as T
  const fields = Object.entries(value).filter(([, field]) => field !== undefined)
  const copy = Object.fromEntries(fields.map(([key, field]) => [key, frozenCopy(field)]))
  return Object.freeze(copy) as T
}
