import assert from 'node:assert/strict'
import { callTool } from '../../../tests/support/model'
import { PNG, shareSuite, startSuite } from '../../../tests/support/suite'

const library = {
  'agent.acl': 'agent { eval_tools = ["read", "grep", "glob", "ls", "write", "edit"] }',
  'docs/a.md': 'one\nTwo\nthree\n',
  'docs/deep/b.txt': 'two\r\nfour\r\n',
  'docs/规则 一.md': Buffer.from('f7bbd7d3b9e6d4f2', 'hex'), // 骰子规则, in GBK
  'map.png': Buffer.from(PNG, 'base64'),
}

function withTools(suite) {
  const run = (code) => suite.evaluate(`const { tool, ...a } = await import('agentdir')\n${code}`)
  const output = (name, input) =>
    run(`return (await tool('${name}', ${JSON.stringify(input)})).output`)
  return { ...suite, run, output }
}

async function start(files = {}, name = 'clerk') {
  return withTools(await startSuite({ agents: { [name]: { ...library, ...files } } }))
}

describe('the file tools', () => {
  const clerk = shareSuite({ agents: { clerk: library } })

  it('read numbered lines, and say how to continue', async () => {
    const { output } = withTools(clerk())
    assert.equal(
      await output('read', { file_path: 'docs\\a.md', offset: 1, limit: 1 }),
      '     2\tTwo\n[Lines 2 to 2 of 3. Continue with offset=2]',
    )
    assert.equal(await output('read', { file_path: 'docs/规则 一.md', raw: true }), '骰子规则')
    assert.match(await output('read', { file_path: 'docs/a.md', offset: 3 }), /only 3 lines/)
    assert.match(await output('read', { file_path: 'map.png' }), /not a text file/)
    assert.match(await output('read', { file_path: '/etc/hosts' }), /outside the agent's folder/)
  })

  it('grep in each of A3S’s modes', async () => {
    const { output } = withTools(clerk())
    const grep = (input) => output('grep', { pattern: 'two', path: 'docs', '-i': true, ...input })

    assert.equal(await grep({}), 'docs/a.md:2:Two\ndocs/deep/b.txt:1:two')
    assert.equal(await grep({ glob: '*.txt' }), 'docs/deep/b.txt:1:two')
    assert.equal(
      await grep({ path: 'docs/a.md', context: 1 }),
      'docs/a.md-1-one\ndocs/a.md:2:Two\ndocs/a.md-3-three',
    )
    assert.equal(await grep({ output_mode: 'count' }), 'docs/a.md:1\ndocs/deep/b.txt:1')
    assert.equal(await grep({ output_mode: 'files_with_matches', '-i': false }), 'docs/deep/b.txt')
    assert.equal(await grep({ output_mode: 'summary' }), '2 matches in 2 files')
    assert.match(await grep({ limit: 1 }), /^docs\/a\.md:2:Two\n.*cursor="1"/)
    assert.equal(await grep({ limit: 1, cursor: '1' }), 'docs/deep/b.txt:1:two')
  })

  it('give up on a pattern that would take for ever, and say what is wrong with a bad one', async () => {
    const { output } = await start({ 'a.txt': `${'a'.repeat(100)}!` })
    assert.match(await output('grep', { pattern: '^(a+)+$' }), /took too long/)
    assert.match(await output('grep', { pattern: '(' }), /SyntaxError/)
    assert.match(await output('grep', { pattern: '(?i)^\\p{Script=Han}+' }), /骰子规则/)
    assert.match(await output('ls', { path: 'a/'.repeat(5000) }), /too long/)
  })

  it('limit how much one run is given', async () => {
    const { run } = await start({ 'book.txt': 'x'.repeat(4_000_000) })
    const code = "for (let n = 0; n < 9; n++) await a.readFile('book.txt')"
    assert.match(await run(code), /one run may be given/)
  })

  it('glob and list', async () => {
    const { output } = withTools(clerk())
    assert.equal(
      await output('glob', { pattern: '**/[ab].{md,txt}' }),
      'docs/a.md\ndocs/deep/b.txt',
    )
    assert.equal(await output('glob', { pattern: '?.md', path: 'docs/' }), 'docs/a.md')
    assert.equal(
      await output('ls', { path: 'docs' }),
      'deep/\na.md (14 bytes)\n规则 一.md (8 bytes)',
    )
    assert.match(await output('ls', {}), /^docs\/\nworkspace\/\ninstructions\.md/)
    assert.equal(await output('ls', { path: 'workspace' }), 'The folder is empty.')
  })

  it('write, edit and remove in the workspace alone', async () => {
    const { output, run } = withTools(clerk())
    const file_path = 'workspace/notes/a.txt'
    await output('write', { file_path, content: 'a b a\r\n' })

    assert.match(await output('edit', { file_path, old_string: 'a', new_string: '' }), /2 times/)
    assert.match(await output('edit', { file_path, old_string: 'z', new_string: '' }), /not in/)
    await run(`await a.edit('${file_path}', 'a', '$&c', { replace_all: true })`)
    assert.equal(await run(`return [await a.readFile('${file_path}')]`), '["$&c b $&c\\r\\n"]')

    const write = (path) => output('write', { file_path: path, content: '' })
    assert.match(await write('docs/a.md'), /read-only/)
    assert.match(await write('workspace/../instructions.md'), /read-only/)
    assert.match(await write('workspace/notes'), /cannot be a file/)
    for (const name of ['nul.txt', 'a:b', '.hidden', 'dot.']) {
      assert.match(await write(`workspace/${name}`), /cannot be a file name/)
    }

    await output('write', { file_path, content: null })
    assert.match(await write('workspace/notes'), /^Wrote 0 bytes/)
  })

  it('lose no edit that runs beside another', async () => {
    const { run } = withTools(clerk())
    const code = `await a.write('workspace/n', '$')
      await Promise.all([1, 2, 3, 4, 5].map(() => a.edit('workspace/n', '$', 'x$')))
      return a.readFile('workspace/n')`
    assert.equal(await run(code), 'xxxxx$')
  })

  it('keep the workspace within its quota, and what was there intact', async () => {
    const { run } = withTools(clerk())
    const fill = `const megabyte = 'x'.repeat(1024 * 1024)
      for (let n = 0; n < 21; n++) await a.write('workspace/' + n, megabyte)`
    assert.match(await run(fill), /workspace is full/)
    assert.match(await run("await a.write('workspace/0', 'é'.repeat(600000))"), /may have 1048576/)
    assert.equal(await run("return (await a.readFile('workspace/0')).length"), '1048576')
  })
})

describe('agent://', () => {
  it('serves names with spaces and Chinese, and text in any encoding', async () => {
    const { use } = await start({}, '骰娘 二号')
    assert.match(await use('read', { uri: 'agent://骰娘%20二号/docs/规则 一.md' }), /骰子规则/)
  })

  it('serves an image as an image', async () => {
    const { ask, model } = await start()
    model.script(callTool('read', { uri: 'agent://clerk/map.png' }), 'A map.')
    await ask('Look')
    assert.ok(JSON.stringify(model.requests[1]).includes(`data:image/png;base64,${PNG}`))
  })
})
