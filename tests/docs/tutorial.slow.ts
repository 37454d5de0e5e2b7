import assert from 'node:assert/strict'
import { appendFileSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { marked } from 'marked'
import ts from 'typescript'
import { agentdir, CHINESE } from '../../packages/cli/tests/command'
import { tempFolder, writeFiles } from '../support/files'
import { ROOT } from './pages'

/** The sentence before a file's text, in either language. */
const LEAD = /(Create|Replace|Add to|新建|把|在) `([^`]+)`( 的内容换成| 末尾加上)?[:：]$/

/** Does what the page says, and gives each command's output. Every code block must be a step. */
async function followPage(page: string, cwd: string, env = {}) {
  const outputs: Record<string, string> = {}
  let lead = ''
  for (const token of marked.lexer(readFileSync(join(ROOT, page), 'utf8'))) {
    if (token.type === 'paragraph') lead = token.text
    if (token.type !== 'code') continue
    if (token.lang === 'sh') {
      for (const line of token.text.split('\n')) outputs[line] = await runLine(line, cwd, env)
      continue
    }
    const [, verb, path] = LEAD.exec(lead) ?? assert.fail(lead)
    if (['Add to', '在'].includes(verb)) appendFileSync(join(cwd, path), `\n${token.text}\n`)
    else writeFiles(cwd, { [path]: `${token.text}\n` })
  }
  return outputs
}

async function runLine(line: string, cwd: string, env = {}) {
  const [program, ...args] = line.split(' ')
  assert.equal(program, 'agentdir')
  const { code, stdout, stderr } = await agentdir(args, { cwd, env })
  assert.equal(code, 0, `${line}\n${stdout}${stderr}`)
  return stdout
}

describe('the tutorial', () => {
  it('leads to a tested agent with a skill, a script and a schedule', async () => {
    const cwd = tempFolder()
    const outputs = await followPage('docs/tutorial.md', cwd)
    assert.match(outputs['agentdir check club'], /Skills: 1, .*scripts: 3, warnings: 0/)
    assert.match(outputs['agentdir schedules club'], /18:00:00 UTC {2}friday/)
    assert.match(outputs['agentdir test club --show'], /On our list: Dune, Emma/)

    writeFiles(cwd, { 'club/scripts/reading-list.js': 'export function run() {}' })
    assert.equal((await agentdir(['test', 'club'], { cwd })).code, 1)
  })

  it('leads to the same in Chinese', async () => {
    const outputs = await followPage('docs/zh-CN/tutorial.md', tempFolder(), CHINESE)
    assert.match(outputs['agentdir check club'], /技能 1 个.*脚本 3 个，警告 0 条/)
    assert.match(outputs['agentdir test club --show'], /我们的书单：三体、围城/)
  })
})

describe('agentdir new', () => {
  it('makes a Chinese agent whose test passes, and leaves it alone the second time', async () => {
    const cwd = tempFolder()
    await runLine('agentdir new agents/小助手', cwd, CHINESE)
    await runLine('agentdir test agents/小助手', cwd, CHINESE)
    const again = await agentdir(['new', 'agents/小助手'], { cwd, env: CHINESE })
    assert.equal(again.code, 1)
    assert.match(again.stderr, /已存在/)
  })

  it('gives editors the members of ctx', async () => {
    const cwd = tempFolder()
    await runLine('agentdir new club', cwd)
    const script = join(cwd, 'club/scripts/checkin.js')
    writeFiles(cwd, {
      'club/scripts/typo.js': readFileSync(script, 'utf8').replace('.name', '.nam'),
    })
    const { fileNames, options } = ts.getParsedCommandLineOfConfigFile(
      join(cwd, 'club/jsconfig.json'),
      { checkJs: true, strict: true, skipLibCheck: false, types: [] },
      { ...ts.sys, onUnRecoverableConfigFileDiagnostic: assert.fail },
    )
    const problems = ts.getPreEmitDiagnostics(ts.createProgram(fileNames, options))
    const messages = problems.map(({ messageText }) => String(messageText))
    assert.equal(messages.length, 1, messages.join('\n'))
    assert.match(messages[0], /'nam' does not exist/)
  })
})
