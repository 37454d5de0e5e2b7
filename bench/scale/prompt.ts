import assert from 'node:assert/strict'
import { join } from 'node:path'
import { countTokens } from 'gpt-tokenizer/encoding/o200k_base'
import { type Files, tempFolder } from '../../tests/support/files'
import { textsOf, toolsOf } from '../../tests/support/model'
import { scriptAgent, startSuite } from '../../tests/support/suite'
import { mcpTools, skillFiles } from './corpus'
import type { Row } from './row'

type Suite = Awaited<ReturnType<typeof startSuite>>

/** The least that makes an agent offer all three tools. */
const SMALL_AGENT: Files = {
  ...scriptAgent('const run = () => 4'),
  'skills/greet.md': 'Greet.',
  'builtins/dice.mjs': "export const summary = 'Dice'",
}

/** The system text and the tool definitions that the model receives with a message. */
async function requestOf({ model, ask }: Suite) {
  model.script('Hello.')
  await ask('Hi')
  const request = model.requests.at(-1)!
  const system = countTokens(textsOf(request, 'system').join('\n'))
  const tools = toolsOf(request)
  return { system, tools, tokens: system + countTokens(JSON.stringify(request.tools)) }
}

function partsOf({ system, tools }: Awaited<ReturnType<typeof requestOf>>): Row[] {
  const parts = Object.entries(tools).map(([name, tool]) => ({
    measure: `  ${name}`,
    result: `${countTokens(JSON.stringify(tool))} tokens`,
  }))
  return [{ measure: '  system text', result: `${system} tokens` }, ...parts]
}

/** A folder of instructions alone. The four tokens of those are counted too. */
async function persona(): Promise<Row[]> {
  const plain = await requestOf(await startSuite({ agents: { plain: {} } }))
  const acl = { 'agent.acl': 'agent { eval = false }' }
  const withoutEval = await requestOf(await startSuite({ agents: { plain: acl } }))
  return [
    {
      measure: 'our prompt text for a plain persona',
      result: `${plain.tokens} tokens`,
      target: 'at most 250',
      met: plain.tokens <= 250,
    },
    ...partsOf(plain),
    { measure: '  all of it, with eval = false', result: `${withoutEval.tokens} tokens` },
  ]
}

async function threeTools(): Promise<Row[]> {
  const request = await requestOf(await startSuite({ agents: { small: SMALL_AGENT } }))
  const { tools, tokens } = request
  assert.ok(tools.loadSkill && tools.evalJsCode && tools.runScript)
  return [
    {
      measure: 'our prompt text with the three tools',
      result: `${tokens} tokens`,
      target: 'at most 600',
      met: tokens <= 600,
    },
    ...partsOf(request),
  ]
}

async function largeCatalogue(): Promise<Row[]> {
  const skills = skillFiles(100)
  const tools = JSON.stringify(mcpTools(50))
  const toolsFile = join(tempFolder({ 'tools.json': tools }), 'tools.json')
  const acl = `mcp_servers "work" {
    command = ${JSON.stringify(process.execPath)}
    args = ${JSON.stringify([join(__dirname, 'mcp-server.cjs'), toolsFile])}
  }`
  const suite = await startSuite({
    agents: { large: { ...skills, 'agent.acl': acl } },
    config: { trusted: ['large'] },
  })

  const lookups = [
    await suite.use('loadSkill', { name: 'translate a recipe' }),
    await suite.use('loadSkill', { name: 'translate-recipe-35' }),
    await suite.evaluate("(await import('mcp/work')).description"),
    await suite.evaluate("(await import('mcp/work?schedule a raid')).description"),
  ]
  assert.match(lookups[0]!, /:\n- translate-recipe-35: /)
  assert.match(lookups[1]!, /^<skill_content/)
  assert.match(lookups[3]!, /\n\nschedule_raid\(/)

  const { tokens } = await requestOf(suite)
  const inlined = {
    skills: countTokens(Object.values(skills).join('\n')),
    tools: countTokens(tools),
  }
  const total = inlined.skills + inlined.tools
  const share = (count: number) => `${((100 * count) / total).toFixed(1)}% (${count} tokens)`
  return [
    {
      measure: '100 skills and 50 MCP tools',
      result: share(tokens),
      target: 'at most 10% of inlining',
      met: tokens <= total / 10,
    },
    {
      measure: '  after finding one of each',
      result: share(tokens + countTokens(lookups.join('\n'))),
    },
    { measure: '  inlined: skills + tools', result: `${inlined.skills} + ${inlined.tools} tokens` },
  ]
}

export async function measurePrompts(): Promise<Row[]> {
  return [...(await persona()), ...(await threeTools()), ...(await largeCatalogue())]
}
