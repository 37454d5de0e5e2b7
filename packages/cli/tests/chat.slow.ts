import assert from 'node:assert/strict'
import { readdirSync } from 'node:fs'
import { join } from 'node:path'
import { tempFolder, writeFiles } from '../../../tests/support/files'
import { callTool, startModel, textsOf } from '../../../tests/support/model'
import { latch, until } from '../../../tests/support/wait'
import { agentdir, COUNTER, launch, modelEnv } from './command'

function counter() {
  const root = tempFolder({ 'neighbour/instructions.md': '' })
  writeFiles(join(root, 'counter'), COUNTER)
  return join(root, 'counter')
}

const tempEnv = (folder: string) => ({ TMPDIR: folder, TEMP: folder })

describe('agentdir chat', () => {
  it('takes the next line as the answer to a confirmation', async () => {
    const acl = `${COUNTER['agent.acl']}\npermissions "count" { confirm = true }`
    const folder = tempFolder({ ...COUNTER, 'agent.acl': acl })
    const { stdout } = await agentdir(['chat', folder], { input: 'count\nyes\n' })
    assert.match(stdout, /wants to call count[^]*\ncount 1\n$/)
  })

  it('answers each line in turn, with nothing but replies on standard output', async () => {
    const model = await startModel()
    model.script(callTool('runScript', { name: 'count' }), 'One so far.', '1 < 2 \x1b[2J& so on')
    const input = 'please tally\r\n\n/count\nis <b> & 1 < 2?'
    const result = await agentdir(['chat', counter()], { env: modelEnv(model), input })

    const stdout = 'One so far.\ncount 2\n1 < 2 & so on\n'
    assert.deepEqual(result, { code: 0, stdout, stderr: '' })
    assert.equal(model.requests[0].model, 'from-env')
    assert.match(textsOf(model.requests[2]).join('\n'), /One so far\.[^]*is <b> & 1 < 2\?/)
  })

  it('runs commands without a model, says how to set one, and keeps no data', async () => {
    const [cwd, temp] = [counter(), tempFolder()]
    const before = readdirSync(cwd, { recursive: true })
    const input = 'count\nhello\n'
    const { code, stdout } = await agentdir(['chat', '.'], { cwd, env: tempEnv(temp), input })
    assert.equal(code, 0)
    assert.match(stdout, /^count 1\n.*Set OPENAI_BASE_URL.*\n$/)
    assert.deepEqual(readdirSync(temp), [])
    assert.deepEqual(readdirSync(cwd, { recursive: true }), before)
  })

  it('takes a model from the environment as people type it', async () => {
    const model = await startModel()
    model.script('ok')
    const env = {
      OPENAI_BASE_URL: `"${model.baseURL.replace('http://', '')}/chat/completions"`,
      OPENAI_API_KEY: `Bearer ${modelEnv(model).OPENAI_API_KEY}。`,
      OPENAI_MODEL: '"qwen3：8b"',
    }
    const { stdout } = await agentdir(['chat', counter()], { env, input: 'hi\n' })
    assert.deepEqual([stdout, model.requests[0].model], ['ok\n', 'qwen3:8b'])
  })

  it('names a key in the environment that cannot be read', async () => {
    const env = { ...modelEnv(await startModel()), OPENAI_API_KEY: '你的密钥' }
    const { stderr } = await agentdir(['chat', counter()], { env })
    assert.match(stderr, /OPENAI_API_KEY has a line break or a character/)
  })

  it('names what is missing from a half-set model', async () => {
    const { stderr } = await agentdir(['chat', counter()], { env: { OPENAI_MODEL: 'some' } })
    assert.match(stderr, /not set: OPENAI_BASE_URL\./)
  })

  it('prints the errors of a broken folder and exits with 1', async () => {
    const { code, stdout, stderr } = await agentdir(['chat', tempFolder({ 'notes.md': 'hi' })])
    assert.deepEqual({ code, stdout }, { code: 1, stdout: '' })
    assert.match(stderr, /instructions\.md/)
  })

  it('ends without a crash when its reader goes away', async () => {
    const { child, ended } = launch(['chat', counter()])
    child.stdin.end('count\n'.repeat(1000))
    child.stdout.once('data', () => child.stdout.destroy())
    const { code, stderr } = await ended
    assert.equal(code, 1)
    assert.doesNotMatch(stderr, /^\s+at /m)
  })

  it('cleans up when a signal comes in the middle of a turn', async () => {
    const [model, temp, answer] = [await startModel(), tempFolder(), latch()]
    model.script(() => answer.opened.then(() => 'too late'))
    const env = { ...modelEnv(model), ...tempEnv(temp) }
    const { child, ended } = launch(['chat', counter()], { env })
    child.stdin.write('hello\n')
    await until(() => model.requests.length > 0)
    child.kill('SIGTERM')
    const { code, stdout } = await ended
    answer.open()
    assert.deepEqual({ code, stdout }, { code: 143, stdout: '' })
    assert.deepEqual(readdirSync(temp), [])
  })
})
