import { parseAclLeniently } from '../acl/parser'
import type { Agent, HttpHost, Uses } from '../agent'
import { asProblem, type Report } from '../diagnostics'
import { findFirst, topLevelNames } from '../folder/find'
import { readText } from '../folder/read'
import type { Folder } from '../folder/scan'
import { LIMITS } from '../limits'
import { nearest } from '../nearest'
import { INNER_TOOLS, MCP_PREFIX } from '../tools'
import { readAgentBlock } from './agent'
import { readBudget } from './budget'
import { readCollaboration } from './collaboration'
import { Declarations, readEach } from './declarations'
import { readEvent } from './events'
import { readHttpHost } from './http'
import { readMcpServer } from './mcp-servers'
import { loadOlderForms } from './older-forms'
import { readPermissions } from './permissions'
import { readReminders } from './reminders'
import { readSchedule } from './schedules'
import { readScripts } from './scripts'
import { readUses } from './uses'
import { readWill } from './will'

type Settings = Omit<
  Agent,
  'name' | 'path' | 'instructions' | 'skills' | 'builtins' | 'files' | 'due'
>

const USUAL_NAME = 'agent.acl'
/** Notepad adds the `.txt` unasked. */
export const SETTINGS_NAMES = [USUAL_NAME, 'agent.acl.txt']

/** Reads agent.acl and the older forms. `tools` names all that the agent's scripts can call. */
export async function loadSettings(
  folder: Folder,
  previous: Agent | undefined,
  report: Report,
): Promise<{ settings: Settings; tools: string[] }> {
  const file = findSettings(folder, report)
  const text = file === undefined ? '' : await readSettings(folder, file, previous, report)
  const blocks = await parseSettings(folder, file ?? USUAL_NAME, text, report)

  const scripts = blocks.named('scripts')
  const servers = blocks.named('mcp_servers')
  const scriptNames = scripts.map(({ name }) => name)
  const uses = blocks.single('uses', readUses)
  const http = await readEach(blocks.named('http'), readHttpHost)
  const tools = [
    ...usableInnerTools(uses, http),
    ...uses.bridges,
    ...scriptNames,
    ...servers.map(({ name }) => MCP_PREFIX + name),
  ]

  const general = blocks.single('agent', (section) => readAgentBlock(section, tools))
  const settings: Settings = {
    settingsFile: text.trim() ? file : undefined,
    ...general,
    scripts: await readScripts(scripts, { folder, tools, previous: previous?.scripts ?? [] }),
    schedules: await readEach(blocks.named('schedules'), (schedule) =>
      readSchedule(schedule, { folder, scriptNames, timezone: general.timezone }),
    ),
    events: await readEach(blocks.named('events'), (event) =>
      readEvent(event, { folder, scriptNames }),
    ),
    reminders: blocks.optional('reminders', readReminders),
    memory: blocks.optional('memory', () => true) ?? false,
    collaboration: blocks.optional('collaboration', readCollaboration),
    mcpServers: await readEach(servers, readMcpServer),
    will: blocks.single('will', readWill),
    uses,
    http,
    permissions: blocks.named('permissions').flatMap((rule) => readPermissions(rule, tools)),
    budget: blocks.single('budget', readBudget),
  }
  blocks.finish()
  return { settings, tools }
}

function usableInnerTools({ commands }: Uses, hosts: readonly HttpHost[]): string[] {
  return INNER_TOOLS.filter((tool) => {
    if (tool === 'http') return hosts.length > 0
    if (tool === 'command') return commands.length > 0
    return true
  })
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
  folder: Folder,
  file: string,
  text: string,
  report: Report,
): Promise<Declarations> {
  const { body, errors } = parseAclLeniently(text)
  for (const { line, problem } of errors) report.refuse({ file, line }, problem)
  const origin = { file, kind: '', report, damaged: errors.length > 0 }
  return new Declarations(body, await loadOlderForms(folder, report), origin)
}
