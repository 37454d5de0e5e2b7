import assert from 'node:assert/strict'
import { readdirSync, readFileSync, statSync } from 'node:fs'
import { join } from 'node:path'
import * as maze from 'koishi-plugin-agentdir-maze'
import * as studio from 'koishi-plugin-agentdir-studio'
import { liveThrough, SET_UPS } from './conversation'

const EXAMPLES = join(__dirname, '../../agents')

const EVERYTHING = require.resolve('@modelcontextprotocol/server-everything/dist/index.js')

/** Offers the model schemas that we did not write. */
const WITH_MCP = {
  'instructions.md': 'You try out tools.',
  'agent.acl': `mcp_servers "everything" {
    command = ${JSON.stringify(process.execPath)}
    args    = ${JSON.stringify([EVERYTHING])}
    direct  = "*"
  }`,
}

function filesIn(folder: string) {
  const paths = readdirSync(folder, { recursive: true, encoding: 'utf8' })
  return Object.fromEntries(
    paths
      .filter((path) => statSync(join(folder, path)).isFile())
      .map((path) => [path, readFileSync(join(folder, path))]),
  )
}

/** The conversation has the model run code, and takes each answer as it comes. */
function exampleFiles(name: string) {
  const files = filesIn(join(EXAMPLES, name))
  const acl = String(files['agent.acl']).replace(/^ *(eval|settle|bubbles) *=.*$/gm, '')
  return { ...files, 'agent.acl': acl }
}

for (const [title, start] of Object.entries(SET_UPS)) {
  describe(`the example agents on ${title}`, () => {
    for (const name of readdirSync(EXAMPLES)) {
      it(`${name} answers every member`, async () => {
        await liveThrough(await start(), name, exampleFiles(name), (app) => {
          app.plugin(maze)
          app.plugin(studio)
        })
      })
    }

    it('an agent with the tools of a real MCP server answers every member', async () => {
      const service = await start()
      await liveThrough(service, 'tools', WITH_MCP)
      assert.ok(service.requests.at(-1)!.tools.some(({ name }) => name.startsWith('mcp__')))
    })
  })
}
