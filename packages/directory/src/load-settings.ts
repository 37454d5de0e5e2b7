import { parseAclLeniently } from './acl/parser'
import type { Agent } from './agent'
import type { Settings } from './blocks'
import { asProblem, type Problem, type Report } from './diagnostics'
import { findFirst, topLevelNames } from './folder/find'
import { readText } from './folder/read'
import type { Folder } from './folder/scan'
import { LIMITS } from './limits'
import { nearest } from './nearest'
import { writtenIn } from './overrides'
import { type Block, type Tools, toolsOf } from './settings/block'
import { TopLevel } from './settings/declarations'
import { loadOlderForms } from './settings/older-forms'
import { DEFAULT_TIMEZONE } from './settings/timezone'

const USUAL_NAME = 'agent.acl'
/** Notepad adds the `.txt` unasked. */
export const SETTINGS_NAMES = [USUAL_NAME, 'agent.acl.txt']

/** Reads agent.acl and the older forms, each block of the table in its turn. */
export async function loadSettings(
  table: readonly Block[],
  folder: Folder,
  previous: Agent | undefined,
  report: Report,
): Promise<{ settings: Settings & Pick<Agent, 'settingsFile' | 'written'>; tools: Tools }> {
  const file = findSettings(folder, report)
  const text = file === undefined ? '' : await readSettings(folder, file, previous, report)
  const topLevel = await parseSettings(table, folder, file ?? USUAL_NAME, text, report)

  const settings: Partial<Settings> = {}
  const offered: string[] = []
  const checks: ((tools: Tools) => void)[] = []
  const scriptNames = topLevel.of('scripts').names()
  const withTools = (check: (tools: Tools) => void): void => void checks.push(check)
  for (const block of table) {
    const blocks = topLevel.of(block.kind)
    const { timezone = DEFAULT_TIMEZONE } = settings
    const own = await block.read(blocks, { folder, scriptNames, timezone, withTools }, previous)
    Object.assign(settings, own)
    offered.push(...(block.offers?.(own, blocks) ?? block.innerTools ?? []))
  }

  const tools = { offered, scripts: settings.scripts ?? [], ...toolsOf(table) }
  for (const check of checks) check(tools)
  topLevel.finish()
  const settingsFile = text.trim() ? file : undefined
  const written = writtenIn(topLevel)
  return { settings: { settingsFile, written, ...(settings as Settings) }, tools }
}

function findSettings(folder: Folder, report: Report): string | undefined {
  const found = findFirst(folder, SETTINGS_NAMES, report)
  if (found !== undefined) return found
  for (const file of topLevelNames(folder)) {
    if (/\.acl(\.txt)?$/i.test(file) || (/\.[ac]/i.test(file) && nearest(file, SETTINGS_NAMES))) {
      report.warn({ file }, { code: 'file.misnamed', suggestion: USUAL_NAME })
    }
  }
  return undefined
}

async function readSettings(
  folder: Folder,
  file: string,
  previous: Agent | undefined,
  report: Report,
): Promise<string> {
  try {
    const text = await readText(folder.root, file, LIMITS.settingsBytes)
    // Editors empty a file before they write it, and that moment must not drop every setting.
    if (!text.trim() && previous?.settingsFile) report.refuse({ file }, { code: 'acl.emptied' })
    return text
  } catch (error) {
    report.refuse({ file }, asProblem(error).problem)
    return ''
  }
}

async function parseSettings(
  table: readonly Block[],
  folder: Folder,
  file: string,
  text: string,
  report: Report,
): Promise<TopLevel> {
  const { body, errors } = parseAclLeniently(text)
  for (const { line, problem } of errors) report.refuse({ file, line }, problem as Problem)
  const origin = { file, kind: '', report, damaged: errors.length > 0 }
  return new TopLevel(table, body, await loadOlderForms(folder, report), origin)
}
