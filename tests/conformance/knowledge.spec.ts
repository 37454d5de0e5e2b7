import assert from 'node:assert/strict'
import { onEachHost } from './on-each-host'

const ANYWHERE = ['C#入门', '掉率100%', 'a%20b', '50%25 #1/[新] a&b+c', '1~20级', 'a~x23', '~x2#']
const NOT_ON_WINDOWS = ['怎么进服?', 'a\tb', 'a: "b" <c>|*']
const names = [...ANYWHERE, ...(process.platform === 'win32' ? [] : NOT_ON_WINDOWS)]
const gm = Object.fromEntries(names.map((name, at) => [`knowledge/${name}.md`, `topic${at} 說明`]))

onEachHost('a search of the documents', (start) => {
  it('gives addresses that read takes, whatever the file is called', async () => {
    const { use } = await start({ agents: { gm } })
    for (const [at, name] of names.entries()) {
      const found = await use('searchKnowledge', { query: `topic${at}` })
      assert.ok(found.includes(JSON.stringify(name).slice(1, -1)) || found.includes(name), found)
      const [uri] = /agent:.*?\.md/.exec(found.replaceAll('\\"', '"'))
      assert.match(await use('read', { uri }), new RegExp(`topic${at} 說明`), uri)
    }
  })
})
