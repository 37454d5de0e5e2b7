import { join } from 'node:path'
import type { Files } from '../../tests/support/files'
import type { Account } from './accounts'
import { HERALDS, type Kind } from './plan'

/** Adds its marks to all that it can store, and returns what is there, so a mix-up stays visible. */
const tally = (agent: number, version: number) => `// Version ${version}
async function run(ctx, { id, channel }) {
  const add = (mark) => (marks = '') => (marks.includes(mark) ? marks : marks + mark)
  const here = '{a${agent}}{c' + channel + '}'
  const ofChannel = await ctx.state.update('marks', add(here))
  const ofAgent = await ctx.state.update('marks', add('{a${agent}}'), { scope: 'agent' })
  const count = await ctx.state.increment('count', 1)
  await ctx.write('workspace/' + here, 'seen')
  return ['{r' + id + '}{n' + count + '}', ofChannel, ofAgent, await ctx.ls('workspace')].join(' ')
}`

const announcements = (feed: string) => `
feeds "news" {
  url       = "${feed}"
  interval  = "1m"
  # Every item is due, and a minute can bring more than the default of five.
  max_items = 20
}
webhooks "git" {
  secret = env("HOOK")
  script = "announce"
}
scripts "announce" {
  path          = "scripts/announce.js"
  allowed_tools = ["state"]
}`

const settings = (agent: number, version: number, news: string) => `
agent { description = "Version ${version}" }
scripts "tally" {
  path          = "scripts/tally.js"
  command       = "tally"
  allowed_tools = ["state", "write", "ls"]
  inputs        = { id = { type = "string" }, channel = { type = "string" } }
}
scripts "runaway" {
  path          = "scripts/runaway.js"
  command       = "runaway"
  allowed_tools = ["state"]
}
mcp_servers "home" {
  command = ${JSON.stringify(process.execPath)}
  args    = ${JSON.stringify([join(__dirname, 'mcp-server.cjs'), `${agent}`])}
}

history {}
memory {}
reminders {}
moderation {}
${agent % 2 === 1 ? 'replies { bubbles = true }' : ''}
${agent % 4 >= 2 ? 'will { settle = "0.2s" }' : ''}

triggers "ping" {
  pattern  = 'ping (\\d+) (\\d+)'
  script   = "pong"
  cooldown = "0s"
}
scripts "pong" {
  path          = "scripts/pong.js"
  allowed_tools = ["state"]
}
${HERALDS.includes(agent) ? announcements(`${news}/${agent}`) : ''}`

export function agentFiles(agent: number, version: number, news: string): Files {
  const mark = `{a${agent}}`
  return {
    'agent.acl': settings(agent, version, news),
    'skills/manners.md': `---\ndescription: Manners of ${mark}\n---\nBe kind, ${mark}.`,
    'builtins/self.mjs': `export const summary = 'Is ${mark}.'\nexport const mark = () => '${mark}'`,
    'scripts/tally.js': tally(agent, version),
    'scripts/runaway.js': 'function run() { for (;;); }',
    'scripts/pong.js': `const run = (ctx, { groups: [id, channel] }) => \`{r\${id}}{c\${channel}}${mark}\``,
    'scripts/announce.js': `const run = (ctx, { body }) => body.text + '${mark}'`,
    'knowledge/harbour.md': `# Harbour\n\nThe harbour belongs to ${mark}.`,
    'knowledge/lighthouse.md': `---\nkeys: [灯塔]\n---\nThe lighthouse of ${mark} is dark.`,
    // Only a picture's first bytes are looked at.
    'stickers/wave.gif': `GIF89a${mark}`,
    'instructions.md': `You are ${mark}, in version {v${version}}.`,
  }
}

export const BROKEN_EDITS: Files[] = [
  { 'agent.acl': 'agent { description = ' },
  { 'instructions.md': '' },
  { 'builtins/self.mjs': 'export const = ' },
  { 'skills/manners.md': '---\ndescription: [\n---\n' },
]

export interface ToolUse {
  name: string
  input: object
  /** What its result says when all is well. */
  expected: RegExp
}

const OWN_MARK = /\{a\d+\}/
const TOO_LONG = /did not finish|(ran|computed) for more/

function evaluate(code: string, expected: RegExp, timeout?: number): ToolUse {
  return { name: 'evalJsCode', input: { code, timeout }, expected }
}

/** The call that the model makes before it answers a message, if any. */
export function toolUseFor({ kind, id, channel, agent }: Account): ToolUse | undefined {
  const here = `{a${agent}}{c${channel}}`
  const inputs = { id: `${id}`, channel: `${channel}` }
  const about = id % 2 ? 'member' : 'channel'
  const mute = { name: 'moderateGroup', input: { action: 'mute', member: `${id}` } }
  const uses: Partial<Record<Kind, ToolUse>> = {
    skill: { name: 'loadSkill', input: { name: 'manners' }, expected: OWN_MARK },
    script: { name: 'runScript', input: { name: 'tally', inputs }, expected: /\{n\d+\}/ },
    code: evaluate(
      `globalThis.left = (globalThis.left ?? '') + '{c${channel}}'
      return left + (await import('builtins/self')).mark()`,
      OWN_MARK,
    ),
    mcp: evaluate(`return (await import('mcp/home')).echo({ text: '{c${channel}}' })`, OWN_MARK),
    history: { name: 'searchChat', input: { from: '1m' }, expected: /\d+ found/ },
    remember: { name: 'memory', input: { remember: `{m${id}}${here}`, about }, expected: /Noted/ },
    knowledge: { name: 'searchKnowledge', input: { query: 'harbour' }, expected: OWN_MARK },
    reminder: { name: 'reminder', input: { when: '5s', text: `{p${id}}${here}` }, expected: /Set/ },
    mute: { ...mute, expected: /is muted/ },
    'forbidden-mute': { ...mute, expected: /no permission/ },
    spin: evaluate('for (;;);', TOO_LONG, 1),
    hog: evaluate('for (const all = []; ; ) all.push(new ArrayBuffer(1e6))', /memory/),
    recurse: evaluate('const down = () => down() + 1; down()', /stack/),
    hang: evaluate('await new Promise((wake) => setTimeout(wake, 1e6))', TOO_LONG, 1),
  }
  return uses[kind]
}
