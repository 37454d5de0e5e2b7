import { posix } from 'node:path'
import type { Skill } from '@agentdir/directory'
import { head } from '@agentdir/kit'
import type { Context } from 'koishi'
import type { Snapshot } from '../../kernel/agents/snapshot'
import { addressOf } from '../../kernel/files/paths'
import {
  bullet,
  isShortEnough,
  MAX_FOUND,
  searchCatalogue,
  unknownName,
} from '../../kernel/gate/catalogue'
import { objectSchema } from '../../kernel/gate/tool'
import type { ModelTool, ToolSet } from '../../kernel/gate/toolbox'
import type { Kernel } from '../../kernel/kernel'

const MAX_LISTED_FILES = 50
/** Of each description in a search's result. */
const MAX_FOUND_CHARS = 400

const INTRO = "Loads a skill's instructions. When a task fits a skill, load it first and follow it."

interface Overview {
  description?: string
  /** Whether a name that no skill has is taken for keywords. */
  searchable: boolean
}

/** Every turn asks, and there can be thousands of skills. */
const overviews = new WeakMap<readonly Skill[], Overview>()

const loadSkill: ModelTool<{ name: string }> = {
  name: 'loadSkill',
  schema: objectSchema({ name: { type: 'string' } }, ['name']),

  describe: ({ agent }) => overviewOf(agent).description,

  async run({ name }, { turn: { agent } }) {
    const skills = listedSkills(agent)
    const skill = skills.find((candidate) => candidate.name === name)
    if (skill) return { output: render(agent, skill), whole: true }
    if (overviewOf(agent).searchable) return { output: await search(agent, name) }
    const names = skills.map((candidate) => candidate.name)
    throw unknownName('skill', name, names)
  },
}

export const tools: ToolSet = { model: [loadSkill] }

/** Lets the model find its agent's skills, and load their instructions. */
export function apply(ctx: Context, kernel: Pick<Kernel, 'tools'>): void {
  kernel.tools.add(ctx, tools, undefined)
}

function overviewOf({ skills }: Snapshot): Overview {
  const overview = overviews.get(skills) ?? makeOverview(skills.filter((skill) => skill.listed))
  overviews.set(skills, overview)
  return overview
}

/** Names with descriptions while they fit, then names alone, then only a count. */
function makeOverview(skills: Skill[]): Overview {
  if (skills.length === 0) return { searchable: false }
  const full = skills.map((skill) => bullet(skill.name, skill.description)).join('\n')
  if (isShortEnough(full)) return { description: `${INTRO}\n${full}`, searchable: false }

  const howTo =
    `There are ${skills.length} skills. To search them, give keywords and their synonyms as ` +
    'the name. Search before any task that one might cover.'
  const names = skills.map((skill) => skill.name).join(', ')
  const lines = isShortEnough(names) ? [INTRO, howTo, names] : [INTRO, howTo]
  return { description: lines.join('\n'), searchable: true }
}

async function search(agent: Snapshot, query: string): Promise<string> {
  const found = await searchCatalogue(agent.skills, query)
  const lines = found
    .filter((skill) => skill.listed)
    .slice(0, MAX_FOUND)
    .map((skill) => bullet(skill.name, head(skill.description, MAX_FOUND_CHARS)))
  if (lines.length > 0) return ['Load one of these by its name, if it fits:', ...lines].join('\n')
  return 'No skill matches. Try other words, in Chinese and in English, or go on without one.'
}

function listedSkills(agent: Snapshot): Skill[] {
  return agent.skills.filter((skill) => skill.listed)
}

function render(agent: Snapshot, skill: Skill): string {
  const base = addressOf(agent, posix.dirname(skill.file))
  return [
    `<skill_content name=${JSON.stringify(skill.name)}>`,
    `# Skill: ${skill.name}`,
    '',
    skill.body.replaceAll('{baseDir}', () => base),
    '',
    `Relative paths in this skill resolve against ${base}/ and open with the read tool.`,
    ...listFiles(agent, skill),
    '</skill_content>',
  ].join('\n')
}

function listFiles(agent: Snapshot, skill: Skill): string[] {
  if (!skill.folder) return []
  const lines = agent.files
    .filter(({ path }) => path.startsWith(`${skill.folder}/`) && path !== skill.file)
    .map(({ path }) => `- ${addressOf(agent, path)}`)
  const unlisted = lines.length - MAX_LISTED_FILES
  return unlisted > 0 ? [...lines.slice(0, MAX_LISTED_FILES), `- and ${unlisted} more`] : lines
}
