import assert from 'node:assert/strict'
import { basename, join } from 'node:path'
import { LIMITS, loadDirectory } from '@agentdir/directory'
import { tempFolder } from '../../../tests/support/files'
import { agentFolder, assertRefused, load, loadAcl, RUN, skillText, summarize } from './support'

function many(count, pathOf, contentOf = () => '') {
  return Object.fromEntries(Array.from({ length: count }, (_, n) => [pathOf(n), contentOf(n)]))
}

describe('loading a directory', () => {
  it('needs only instructions', async () => {
    const path = agentFolder()
    const empty = {
      skills: [],
      builtins: [],
      scripts: [],
      schedules: [],
      events: [],
      memory: false,
      knowledge: { loreTokens: 1500, loreMessages: 10 },
      lore: [],
      mcpServers: [],
      feeds: [],
      triggers: [],
      webhooks: [],
    }
    assert.deepEqual(await loadDirectory(path), {
      agent: {
        ...empty,
        name: basename(path),
        path,
        instructions: 'Be kind.',
        toolBudget: 25,
        timezone: 'UTC',
        will: { names: [], keywords: [], followUpMs: 0, cooldownMs: 0, maxPerHour: 20, ambient: 0 },
        replies: { bubbles: false, reactions: false, long: 'split' },
        uses: { bridges: [], commands: [] },
        history: false,
        http: [],
        permissions: [],
        budget: {},
        files: [{ path: 'instructions.md', size: 8 }],
      },
      diagnostics: [],
    })
  })

  it('reads the PuerTs layout, ignoring .meta files', async () => {
    const bundle = 'var summary = await Promise.resolve("Maze");\nexport {\n  summary\n};\n'
    const folder = tempFolder({
      'system-prompt.md.txt': 'Explore.\r\nCarefully.\r\n',
      'system-prompt.md.txt.meta': 'guid: 1',
      'skills/interop.md.txt': skillText('puerts-interop'),
      'skills/interop.md.txt.meta': 'guid: 2',
      'builtins/maze-control.mjs': bundle,
      'builtins/maze-control.mjs.meta': 'guid: 3',
      'builtins/typed.ts': 'export const summary: string = "Typed"',
      'builtins/typed.d.ts': 'declare const CS: unknown',
    })
    const { agent, diagnostics } = await loadDirectory(folder)
    assert.deepEqual(diagnostics, [])
    assert.equal(agent.instructions, 'Explore.\nCarefully.')
    assert.equal(agent.skills[0].name, 'puerts-interop')
    assert.deepEqual(
      agent.builtins.map(({ name }) => name),
      ['maze-control', 'typed'],
    )
    assert.equal(agent.builtins[0].source, bundle)
  })

  it('gives a frozen result that survives JSON', async () => {
    const result = await loadAcl(`scripts "a" {
      path = "scripts/a.js"  allowed_tools = ["nope"]
      inputs = { o = { type = "object", default = { __proto__ = [-0] } } }
    }`)
    assert.deepEqual(JSON.parse(JSON.stringify(result)), result)
    assert.throws(() => result.agent.scripts[0].allowedTools.push('write'), TypeError)
  })

  it('runs no code', async () => {
    const code = `globalThis.agentdirRan = true\nexport ${RUN}`
    const acl = 'scripts "a" { path = "scripts/a.js" allowed_tools = ["read"] }'
    const { agent } = await loadAcl(acl, { 'scripts/a.js': code, 'builtins/a.mjs': code })
    assert.deepEqual([agent.scripts.length, agent.builtins.length], [1, 1])
    assert.equal(globalThis.agentdirRan, undefined)
  })

  it('accepts the names that Notepad and Explorer give', async () => {
    const folder = tempFolder({
      'Instructions.md.txt': Buffer.from('\ufeff你好', 'utf16le'),
      'agent.acl.txt': '\ufeffagent {\r\n\u3000tool_budget = 3\r\n}',
      'Skills/a.MD': skillText('a'),
    })
    const { agent, diagnostics } = await loadDirectory(folder)
    assert.deepEqual(diagnostics, [])
    assert.deepEqual([agent.instructions, agent.toolBudget, agent.skills.length], ['你好', 3, 1])
  })

  it('says when a file is passed over for its name', async () => {
    const result = await load({ 'system-prompt.md': 'Old.', 'agents.acl': '', 'skill/a.md': 'A' })
    assert.equal(result.agent.instructions, 'Be kind.')
    assert.deepEqual(summarize(result), [
      'warning agents.acl file.misnamed',
      'warning skill file.misnamed',
      'warning system-prompt.md file.shadowed',
    ])
  })

  it('refuses what is not a folder', async () => {
    assertRefused(await loadDirectory(join(tempFolder(), 'gone')), /no folder at/)
    assertRefused(await loadDirectory(join(agentFolder(), 'instructions.md')), /is a file/)
  })

  const badInstructions = [
    [{}, /Create instructions\.md/],
    [{ 'instruction.md': 'Hi' }, /Rename instruction\.md/],
    [{ 'inner/instructions.md': 'Hi' }, /inner folder/],
    [{ 'instructions.md/a': 'Hi' }, /not an ordinary file|cannot be read/],
    [{ 'instructions.md': '\ufeff \n' }, /empty/],
    [{ 'instructions.md': Buffer.alloc(9) }, /not text/],
    [{ 'instructions.md': '骰'.repeat(11_000) }, /32 KiB/],
  ] as const
  for (const [files, message] of badInstructions) {
    it(`refuses bad instructions with ${message}`, async () => {
      assertRefused(await loadDirectory(tempFolder(files)), message)
    })
  }

  it('measures the text, not the encoding, against a limit', async () => {
    const text = 'a'.repeat(LIMITS.instructionsBytes)
    const { agent } = await load({ 'instructions.md': Buffer.from(`\ufeff${text}`, 'utf16le') })
    assert.equal(agent.instructions, text)
    assertRefused(await load({ 'instructions.md': `${text}a` }), /32 KiB/)
  })

  it('loads 1,000 skills', async () => {
    const pathOf = (n) => `skills/s${n}/SKILL.md`
    const { agent, diagnostics } = await load(many(1000, pathOf, (n) => skillText(`s${n}`)))
    assert.deepEqual([agent.skills.length, diagnostics], [1000, []])
  })

  it('refuses too many builtins, and folders nested too deep', async () => {
    const builtins = many(LIMITS.builtins + 1, (n) => `builtins/${n}.js`)
    assertRefused(await load(builtins), /may hold 500/)
    assert.ok((await load({ [`${'a/'.repeat(LIMITS.folderDepth)}f`]: '' })).agent)
    assertRefused(await load({ [`${'a/'.repeat(LIMITS.folderDepth + 1)}f`]: '' }), /16 deep/)
  })
})
