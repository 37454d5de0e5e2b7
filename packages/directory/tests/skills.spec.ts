import assert from 'node:assert/strict'
import fc from 'fast-check'
import { parseMarkdown } from '../src/front-matter'
import { load, loadAcl, SEEDED, skillText, summarize } from './support'

const loadSkill = (text: string) => load({ 'skills/dice.md': text })
const fenced = (header: string) => `---\n${header}\n---\nBody.`
const described = (description: string) => fenced(`name: dice\ndescription: ${description}`)
const FIELDS = 'name: dice\ndescription: Throws dice'

describe('skills', () => {
  it('are single files or folders, whose other files are not skills', async () => {
    const { agent, diagnostics } = await load({
      'skills/README.md': 'About these skills.',
      'skills/bare.md': '# Flips coins\n\nBody.',
      'skills/games/骰子/skill.md': skillText('骰子'),
      'skills/games/骰子/references/SKILL.md': skillText('inner'),
      'skills/quiet.md': fenced('description: 1.10\ndisable-model-invocation: true'),
    })
    assert.deepEqual(diagnostics, [])
    assert.deepEqual(
      agent.skills.map(({ name, description, folder, listed }) => [
        name,
        description,
        folder,
        listed,
      ]),
      [
        ['bare', 'Flips coins', undefined, true],
        ['骰子', 'Throws dice', 'skills/games/骰子', true],
        ['quiet', '1.10', undefined, false],
      ],
    )
  })

  const clean = [
    [described('>\n  Throws\n  dice'), 'Throws dice'],
    [described('Throws\n  dice'), 'Throws dice'],
    [described('"a: #b" # comment'), 'a: #b'],
    [described('2026-01-01\n作者: 某人\n"quoted": key'), '2026-01-01'],
    [fenced('{"name": "dice", "description": "As JSON"}'), 'As JSON'],
    [fenced('Name: dice\n\n# comment\nDescription: C# dice'), 'C# dice'],
  ]
  for (const [text, description] of clean) {
    it(`take valid front matter as it is: ${JSON.stringify(text)}`, async () => {
      const { agent, diagnostics } = await loadSkill(text)
      assert.deepEqual([agent.skills[0].description, diagnostics], [description, []])
    })
  }

  const repaired = [
    [described('Use when: dice'), 3, 'Use when: dice'],
    [described('Posts to #general'), 3, 'Posts to #general'],
    [described('`roll` it'), 3, '`roll` it'],
    [described('[WIP]'), 3, '[WIP]'],
    [described('"Roll" or "flip"'), 3, '"Roll" or "flip"'],
    [described('"One."\n  Two.'), 3, 'One. Two.'],
    [described('One.\nTwo.'), 3, 'One. Two.'],
    [described('“掷骰子”'), 3, '掷骰子'],
    [described('!!js/function "() => 1"'), 3, '!!js/function "() => 1"'],
    [fenced('name: dice\ndescription：用法: 掷骰'), 3, '用法: 掷骰'],
    [fenced('name: dice\ndescription:Throws dice'), 3],
    [fenced('name: dice\n  description: Throws dice'), 3],
    [fenced(`${FIELDS}\nargument-hint: [a] [b]`), 4],
    [fenced(`description: Old\n${FIELDS}`), 4],
    [`\n\n${fenced(FIELDS)}`, 3],
    ['```markdown\n' + fenced(FIELDS) + '\n```', 2],
    [`${FIELDS}\n---\nBody.`, 1],
    [`---\n${FIELDS}\n\nBody.`, 3],
    [`---\n${FIELDS}\n——\nBody.`, 4],
  ] as const
  for (const [text, line, description = 'Throws dice'] of repaired) {
    it(`are repaired, with a warning: ${JSON.stringify(text)}`, async () => {
      const { agent, diagnostics } = await loadSkill(text)
      const file = 'skills/dice.md'
      assert.deepEqual(agent.skills, [
        { name: 'dice', description, body: 'Body.', file, listed: true },
      ])
      assert.deepEqual(
        diagnostics.map((diagnostic) => [diagnostic.severity, diagnostic.line]),
        [['warning', line]],
      )
    })
  }

  it('show the clean spelling, on every load', async () => {
    for (const { diagnostics } of [
      await loadSkill(described('a: b')),
      await loadSkill(described('a: b')),
    ]) {
      assert.match(diagnostics[0].message, /Write it as: description: "a: b"$/)
    }
  })

  it('keep a title, and do not take a rule in the body for the closing fence', async () => {
    const { agent } = await loadSkill(`# Dice\n---\n${FIELDS}\n\nOne.\n\n---\n\nTwo.`)
    assert.equal(agent.skills[0].body, '# Dice\n\nOne.\n\n---\n\nTwo.')
  })

  it('lose no text when a file starts with a rule', async () => {
    const { agent } = await loadSkill('---\n\nFirst paragraph.\n\n---\n\nSecond.')
    assert.match(agent.skills[0].body, /First paragraph.*Second/s)
  })

  for (const language of ['js', 'javascript', ' JS', 'coffee']) {
    it(`never execute front matter that opens with ---${language}`, async () => {
      const result = await loadSkill(`---${language}\n{ name: (globalThis.ran = "x") }\n---\nBody.`)
      assert.deepEqual([result.agent.skills, globalThis.ran], [[], undefined])
      assert.deepEqual(summarize(result), ['error skills/dice.md:1 front-matter.code'])
    })
  }

  it('cost only themselves when they are bad', async () => {
    const result = await load({
      'skills/a.md': skillText('a'),
      'skills/b.md': skillText('a'),
      'skills/c.md': Buffer.alloc(4),
      'skills/d.md': skillText('d', ''),
      'skills/e.md': skillText('e', 'x'.repeat(2 ** 20)),
      'skills/f.md': fenced('a: b\n'.repeat(2000)),
      'skills/g.zip': 'PK',
      'skills/h/notes.md': 'Notes.',
    })
    assert.equal(result.agent.skills.map(({ file }) => file).join(), 'skills/a.md')
    assert.deepEqual(summarize(result), [
      'warning skills/b.md file.same-name',
      'warning skills/c.md file.not-text',
      'warning skills/d.md skill.no-body',
      'warning skills/e.md file.too-large',
      'warning skills/f.md:2 front-matter.too-large',
      'warning skills/g.zip skill.extension',
      'warning skills/h/notes.md skill.no-manifest',
    ])
  })

  it('load with a warning when a field is misspelt or unlike the folder', async () => {
    const result = await load({ 'skills/a/SKILL.md': fenced('name: b\ndescripton: Dice') })
    assert.equal(result.agent.skills[0].name, 'b')
    assert.deepEqual(summarize(result), [
      'warning skills/a/SKILL.md:1 skill.no-description',
      'warning skills/a/SKILL.md:2 skill.other-name',
      'warning skills/a/SKILL.md:3 setting.unknown',
    ])
  })

  it('warn when they need a shell, Python or a tool that the agent lacks', async () => {
    const result = await loadAcl('mcp_servers "notes" { command = "x" }', {
      'skills/a.md': fenced(`description: A\nallowed-tools: Read, Bash(git add:*) WebSearch`),
      'skills/b.md': skillText('b', 'Run `python scripts/fill.py`.\n```bash\nls\n```'),
      'skills/c.md': skillText('c', 'Call mcp__notes__add,\nthen mcp__mail__send.'),
    })
    assert.equal(result.agent.skills.length, 3)
    assert.deepEqual(summarize(result), [
      'warning skills/a.md:3 skill.needs-shell',
      'warning skills/a.md:3 skill.needs-tool',
      'warning skills/b.md:5 skill.needs-python',
      'warning skills/b.md:6 skill.needs-shell',
      'warning skills/c.md:6 skill.needs-tool',
    ])
  })

  it('give a result or a named problem for any front matter', () => {
    const unit = fc.constantFrom(...'\n\n :：#"\'[]{}&*!|>-?%\t\0', 'name', 'description: ', '---')
    const ends = fc.property(fc.string({ unit, maxLength: 30 }), (header) => {
      try {
        assert.match(parseMarkdown(`---\n${header}\n---\n\nBody.`).body, /Body\.$/)
      } catch (error) {
        assert.match(error.problem?.code ?? error.stack, /^front-matter\./)
      }
    })
    fc.assert(ends, { ...SEEDED, numRuns: 2000 })
  })
})
