import assert from 'node:assert/strict'
import { INNER_TOOLS, localize, MCP_PREFIX, MODEL_TOOLS } from '@agentdir/directory'
import { BLOCKS } from '../src/blocks'
import { will } from '../src/blocks/will'
import { loadWithBlocks } from '../src/load'
import type { Block } from '../src/settings/block'
import { readTask } from '../src/settings/task'
import { agentFolder, assertRefused, loadAcl, RUN, summarize } from './support'

const badges: Block<{ badges?: { limit?: number } }> = {
  kind: 'badges',
  modelTools: ['sendBadge'],
  innerTools: ['badges', 'badge.send'],
  read: (blocks) => ({ badges: blocks.optional((it) => ({ limit: it.integer('limit', 1, 9) })) }),
  offers: (fields) => (fields.badges ? ['badges', 'badge.send'] : []),
}
const alarms: Block = {
  kind: 'alarms',
  read: async (blocks, surroundings) => ({
    alarms: await blocks.each(async (alarm) => {
      await readTask(alarm, surroundings)
      return alarm.name
    }),
  }),
}
const style: Block = {
  kind: 'style',
  read: (blocks) => ({
    style: blocks.single((it) => ({ bold: it.boolean('bold') ?? false, font: it.text('font') })),
  }),
}
const longerWill: Block = {
  ...will,
  read: (blocks) =>
    blocks.single((it) => ({
      cooldown: it.duration('cooldown'),
      pause: it.duration('pause') ?? 0,
      depth: it.section('mood')?.integer('depth', 1, 3),
    })),
}

/** Loads as a later release would, which has more blocks, settings and tools. */
function loadLater(acl: string, files = {}) {
  const table = [...BLOCKS.map((it) => (it === will ? longerWill : it)), badges, alarms, style]
  return loadWithBlocks(table, agentFolder({ 'agent.acl': acl, 'scripts/a.js': RUN, ...files }))
}

const script = (name: string, tool = 'read') =>
  `scripts "${name}" {\n path = "scripts/a.js"\n allowed_tools = ["${tool}"]\n}\n`

describe('the table of blocks', () => {
  it('gives each kind, tool and text one owner', () => {
    const codes = BLOCKS.flatMap((block: Block) => Object.keys(block.texts?.enUS ?? {}))
    // A block may give the model and code a tool of one name, which one permission then covers.
    const tools = BLOCKS.flatMap(({ innerTools = [], modelTools = [] }: Block) => [
      ...new Set([...innerTools, ...modelTools]),
    ]).map((name) => name.toLowerCase())
    for (const names of [BLOCKS.map(({ kind }) => kind), tools, codes]) {
      assert.deepEqual(names, [...new Set(names)])
    }
  })

  it('leaves the names of MCP tools to the servers', () => {
    assert.ok(![...INNER_TOOLS, ...MODEL_TOOLS].some((name) => name.startsWith(MCP_PREFIX)))
  })

  it('takes a new block with its fields, its tools and its name', async () => {
    const { agent, diagnostics } = await loadLater(
      `${script('a', 'badges')}badges { limit = 3 }\nbadge {}\npermissions "sendBage" {}`,
    )
    assert.deepEqual(agent.badges, { limit: 3 })
    assert.deepEqual(
      diagnostics.map(({ suggestion }) => suggestion),
      ['badges', 'sendBadge'],
    )
  })
})

describe('an agent that loads today, in a later release', () => {
  const sameNames = {
    'a script named like an inner tool': script('badges') + script('b', 'badges'),
    'a script named like a dotted tool': script('badge.send'),
    'a script named like a model tool': script('sendBadge'),
    'an MCP server named like a tool': 'mcp_servers "badges" { command = "x" }',
    'a bridge named like a tool': `uses { bridges = ["badge"] }\n${script('a', 'badge')}`,
    'a pattern that covers a tool': script('a', 'st*'),
    'a tool that did not exist': script('a', 'badges'),
  }
  for (const [name, acl] of Object.entries(sameNames)) {
    it(`loads the same with ${name}`, async () => {
      const [today, later] = [await loadAcl(acl), await loadLater(acl)]
      for (const field of ['scripts', 'mcpServers', 'uses']) {
        assert.deepEqual(later.agent[field], today.agent[field])
      }
      assert.deepEqual(summarize(later), summarize(today))
    })
  }

  const faults = [
    ['badges { limit = "many" }', 'badges', undefined, 'setting.not-integer'],
    ['badges { enabled = 2 }', 'badges', undefined, 'setting.not-boolean'],
    ['badges { permissions = [] }', 'badges', undefined, 'setting.near-permissions'],
    ['style { bold = true  font = 1 }', 'style', { bold: false }, 'setting.not-text'],
    ['alarms {}', 'alarms', [], 'block.needs-name'],
    ['alarms "a" {} alarms "b" { prompt = "scripts/a.js" }', 'alarms', ['b'], 'setting.missing'],
    ['alarms "a" { prompt = "gone.md" }', 'alarms', [], 'path.missing'],
    ['alarms "a" { enabled = false } alarms "a" {}', 'alarms', [], 'block.same-name'],
    ['will { pause = "soon" }', 'pause', 0, 'setting.not-duration'],
    ['will { mood { depth = 9 } }', 'depth', undefined, 'setting.not-integer'],
  ] as const
  for (const [acl, field, value, code] of faults) {
    it(`does without the faulty part of ${acl}`, async () => {
      assert.ok((await loadAcl(acl)).agent)
      const later = await loadLater(acl)
      assert.deepEqual(later.agent[field], value)
      assert.deepEqual(summarize(later), [`warning agent.acl:1 ${code}`])
    })
  }

  it('is told what it does without', async () => {
    const { agent, diagnostics } = await loadLater(
      'badges { limit = 0 }\nwill { pause = "x"  cooldown = "1s" }',
    )
    assert.equal(agent.cooldown, 1000)
    assert.match(diagnostics[0].message, /1 to 9\. Until then, this block is switched off\.$/)
    assert.match(localize(diagnostics[1], 'zh-CN'), /改正之前，此设置会被忽略。$/)
  })

  it('keeps any content in other folders, and in other keys of front matter', async () => {
    const { agent } = await loadLater('', {
      'badges/a.md': Buffer.from([0, 1, 2]),
      'knowledge/a.md': '---\nkeys: [\n---\nText.',
      'skills/a.md': '---\nname: a\ndescription: b\nkeys: {\n---\nBody.',
    })
    assert.equal(agent.skills[0].body, 'Body.')
    assert.equal(agent.files.length, 5)
  })

  it('is still refused for what the first release refused', async () => {
    assertRefused(await loadLater('will { cooldown = "x" }'), /length of time/)
    assertRefused(await loadLater(script('Search')), /none of: read, .*, http, command\.$/)
    assertRefused(await loadLater('permissions "read" { pause = 1 }'), /not allowed/)
  })
})
