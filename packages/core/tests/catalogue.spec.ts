import assert from 'node:assert/strict'
import { join } from 'node:path'
import { mcpTools, skillFiles } from '../../../bench/scale/corpus'
import { tempFolder } from '../../../tests/support/files'
import { toolsOf } from '../../../tests/support/model'
import { startSuite } from '../../../tests/support/suite'

const skill = (description: string, more = '') =>
  `---\ndescription: ${description}\n${more}---\nThe steps.`

describe('a catalogue too large to list', () => {
  it('of skills is searched in Chinese and English, as it is after each edit', async () => {
    const files = {
      ...skillFiles(60),
      'skills/weather.md': skill('查询城市的天气预报'),
      'skills/rollDice.md': skill('Settles fights'),
      'skills/secret.md': skill('天气 fights', 'disable-model-invocation: true\n'),
    }
    const { use, model, edit } = await startSuite({ agents: { gm: files } })
    const find = (name: string) => use('loadSkill', { name })

    assert.match(await find('明天天气怎么样'), /:\n- weather: 查询城市的天气预报/)
    assert.match(await find('a fight'), /:\n- rollDice: Settles fights$/)
    assert.match(await find('dice'), /:\n- rollDice: /)
    assert.match(await find('secret'), /^No skill matches/)
    assert.equal((await find('member')).split('\n- ').length - 1, 8)
    assert.match(await find('weather'), /^<skill_content[^]*The steps/)
    const { description = '' } = toolsOf(model.requests[0]).loadSkill
    assert.match(description, /There are 62 skills[^]*rollDice, /)
    assert.doesNotMatch(description, /secret|Settles/)

    await edit('gm', { 'skills/weather.md': skill('Warns of typhoons') })
    assert.match(await find('typhoon'), /:\n- weather: /)
  })

  it('of MCP tools is searched by an import, among those that the code may call', async () => {
    const folder = tempFolder({ 'tools.json': JSON.stringify(mcpTools(50)) })
    const args = [
      join(__dirname, '../../../bench/scale/mcp-server.cjs'),
      join(folder, 'tools.json'),
    ]
    const acl = `agent { eval_tools = ["mcp__work__create_*", "mcp__work__review_*", "mcp__work__s*"] }
      mcp_servers "work" {
        command = ${JSON.stringify(process.execPath)}
        args = ${JSON.stringify(args)}
      }`
    const { evaluate } = await startSuite({
      agents: { gm: { 'agent.acl': acl } },
      config: { trusted: ['gm'] },
    })
    const about = (query: string) => evaluate(`(await import('mcp/work${query}')).description`)
    const signatures = async (query: string) => (await about(query)).match(/^\w+(?=\({)/gm)

    assert.match(await about(''), /import\('mcp\/work\?<.*\nThe functions: create_invoice, /)
    assert.equal((await signatures('?scheduling raids'))?.[0], 'schedule_raid')
    assert.deepEqual(await signatures('?create_poll, review_quiz'), ['create_poll', 'review_quiz'])
    assert.match(await about('?translate'), /No function matches/)
  })
})
