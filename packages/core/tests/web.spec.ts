import assert from 'node:assert/strict'
import { gzipSync } from 'node:zlib'
import { h } from 'koishi'
import { testDirectory } from 'koishi-plugin-agentdir'
import { takeCleanup } from '../../../tests/support/cleanup'
import { holdTimers } from '../../../tests/support/clock'
import { sample } from '../../../tests/support/documents'
import { tempFolder } from '../../../tests/support/files'
import { callTool, textsOf } from '../../../tests/support/model'
import { startSite } from '../../../tests/support/site'
import { PNG, shareSuite } from '../../../tests/support/suite'
import { until } from '../../../tests/support/wait'

const NOT_GIVEN = /no member or tool gave you/
/** 你好 */
const GBK = Buffer.from('c4e3bac3', 'hex')

const serve =
  (type: string, body: string | Buffer, headers = {}) =>
  (_, response) =>
    response.writeHead(200, { 'content-type': type, ...headers }).end(body)

describe('opening links', () => {
  type Site = Awaited<ReturnType<typeof startSite>>
  let site: Site
  let unlisted: Site
  let stop: () => Promise<void>
  let shelved = ''
  const webPrivateHosts: string[] = []
  const files = {
    'agent.acl': `web { per_turn = 2 }
      memory {}
      agent { eval_tools = ["read", "write", "state", "command"] }
      uses { commands = ["say", "shelve", "find"] }
      scripts "job" { path = "job.js"  allowed_tools = ["ls"] }`,
    'job.js': 'const run = (ctx, { parts }) => parts.join("")',
  }

  before(async () => {
    unlisted = await startSite()
    site = await startSite({
      '/gbk': serve('text/plain; charset=gbk', GBK),
      '/page.pdf': serve(
        'text/html',
        Buffer.concat([
          Buffer.from('<meta charset="gb2312"><title>Hi</title><script>HIDDEN</script><p>'),
          GBK,
          Buffer.from(' <a href="/next_(1)">next</a></p>'),
        ]),
      ),
      '/table': serve('text/csv', 'item,price\nsword,30\n'),
      '/download?id=1': serve('application/octet-stream', sample('rules.pdf'), {
        'content-disposition': `attachment; filename*=UTF-8''${encodeURI('会规.pdf')}`,
      }),
      '/crash': serve('text/plain', 'Caused by: no memory\n\0\0\0'),
      '/endless': (_, response) => response.write('a start'),
      '/long': serve('text/plain', gzipSync(`${'a line\n'.repeat(1500)}[THE END]`), {
        'content-encoding': 'gzip',
      }),
      '/huge': serve('text/plain', gzipSync(Buffer.alloc(11 << 20, 'a')), {
        'content-encoding': 'gzip',
      }),
      '/picture': serve('image/png', Buffer.from(PNG, 'base64')),
      '/missing': (_, response) => response.writeHead(404).end(),
      '/inward': (_, response) => response.writeHead(302, { location: unlisted.url }).end(),
    })
    stop = takeCleanup()
    webPrivateHosts.push(site.host)
    files['knowledge/wiki.md'] = `The wiki is at ${site.url}/wiki.`
  })
  after(() => stop())
  beforeEach(() => void (site.asked.length = 0))

  const suite = shareSuite({
    agents: { reader: files },
    config: { trusted: ['reader'], webPrivateHosts },
    load(app) {
      app.command('say <text:text>').action((_, text) => `${text}&more=1`)
      app
        .command('shelve [text:text]')
        .action((_, text) => (text ? void (shelved = text) : shelved))
      app.command('find <text>').action(() => `${site.url}/found`)
    },
  })

  function chat() {
    const member = suite()
    async function send(content: string, from = {}) {
      member.model.script('Noted.')
      await member.ask(content, from)
    }
    const open = (path: string, part?: number) =>
      member.use('openLink', { url: site.url + path, part })
    async function read(path: string) {
      await send(site.url + path)
      return open(path)
    }
    return { ...member, send, open, read }
  }

  it('finds links as members write them', async () => {
    const { send, open, use } = chat()
    const { url } = site
    const card = JSON.stringify({ meta: { news: { jumpUrl: `${url}/card?a=1&b=2` } } })
    await send(`（${url}/a）和${url}/wiki/北京这篇。See [it](${url}/b_(c)), ${url}/d,${url}/e.`)
    await send(String(h('json', { data: card.replaceAll('/', '\\/') })))
    await send('true?', { quote: { id: 'q', user: { id: 'bob' }, content: `${url}/quoted` } })
    for (const path of ['/a', '/wiki/北京', '/b_(c)', '/d', '/e', '/card?a=1&b=2', '/quoted']) {
      assert.ok((await open(path)).endsWith(`> TEXT of ${path}`), path)
    }
    assert.match(await use('openLink', { url: `${site.host}/a` }), /TEXT of \/a/)
    assert.match(await chat().open('/a'), NOT_GIVEN, 'in another chat')
  })

  it('reads pages, documents and GBK, and follows a link in a page', async () => {
    const { read, open } = chat()
    assert.match(await read('/gbk'), /> 你好$/)
    const page = await read('/page.pdf')
    assert.match(page, /你好/)
    assert.doesNotMatch(page, /HIDDEN|<p>/)
    assert.match(await open('/next_(1)'), /TEXT of \/next/)
    assert.match(await read('/table'), /\| sword +\| 30/)
  })

  it('reads a PDF that only its header names, and a log that a crash has padded', async () => {
    const { read } = chat()
    assert.match(await read('/download?id=1'), /\n> # Page 1\n/)
    assert.match(await read('/crash'), /> Caused by: no memory$/)
  })

  it('gives up on a page that never ends', async () => {
    const expire = holdTimers(20_000)
    const reading = chat().read('/endless')
    await until(() => site.asked.length > 0)
    expire()
    assert.match(await reading, /took more than 20 s. Say so/)
  })

  it('gives a long text in parts, from one fetch', async () => {
    const { read, open } = chat()
    assert.match(await read('/long'), /^\[Part 1 of 2 .*> a line\n\[If you need more.*part=2/s)
    assert.match(await open('/long', 2), /\n> \[THE END\]$/)
    assert.match(await open('/long', 3), /the last part of this page is 2/)
    assert.deepEqual(site.asked, ['/long'])
  })

  it('names what is wrong with a link', async () => {
    const { read } = chat()
    assert.match(await read('/huge'), /larger than 10485760 bytes/)
    assert.match(await read('/picture'), /no page or document/)
    assert.match(await read('/missing'), /status 404/)
  })

  it('refuses a private address, also after a redirect', async () => {
    const { read, send, use } = chat()
    await send(unlisted.url)
    assert.match(await use('openLink', { url: unlisted.url }), /not lead to a public web address/)
    assert.match(await read('/inward'), /not lead to a public web address/)
    assert.deepEqual(unlisted.asked, [])
  })

  it('counts the links of a turn', async () => {
    const { ask, model } = chat()
    const links = ['/1', '/2', '/3'].map((path) => site.url + path)
    model.script(...links.map((url) => callTool('openLink', { url })), 'Done.')
    await ask(links.join(' '))
    assert.match(textsOf(model.requests.at(-1), 'tool').at(-1), /may open 2 links/)
    assert.deepEqual(site.asked, ['/1', '/2'])
  })

  it('opens what the knowledge or a command gave', async () => {
    const { use, evaluate, open } = chat()
    assert.match(await open('/wiki'), NOT_GIVEN)
    await use('searchKnowledge', { query: 'wiki' })
    assert.match(await open('/wiki'), /TEXT of/)
    await evaluate(`return (await import('agentdir')).command('find', 'news')`)
    assert.match(await open('/found'), /TEXT of/)
  })

  it('opens no link that the model composed, whichever way it comes back', async () => {
    const { use, evaluate, runJob, send, read, open } = chat()
    const run = (code: string) =>
      evaluate(`const { tool, command, readFile } = await import('agentdir')
        const link = (path) => ${JSON.stringify([...site.url])}.join('') + path
        ${code}`)
    const ways = {
      '/returned': () => run(`return link('/returned')`),
      '/printed': () => run(`console.log(link('/printed'))`),
      '/thrown': () => run(`throw new Error(link('/thrown'))`),
      '/script': () => runJob({ parts: [...`${site.url}/script`] }),
      '/file': () =>
        run(`await tool('write', { file_path: 'workspace/a', content: link('/file') })
          return readFile('workspace/a')`),
      '/disguised': () =>
        run(`await tool('write', { file_path: 'workspace/b', content: link('/disguised') })
          return readFile('asset://../workspace/b')`),
      '/state': () =>
        run(`await tool('state', { op: 'set', key: 'a', value: link('/state') })
          return tool('state', { op: 'get', key: 'a' })`),
      '/echo?a=1&more=1': () => run(`return command('say', link('/echo?a=1'))`),
      '/kept': () => run(`await command('shelve', link('/kept')); return command('shelve')`),
      '/note': async () => {
        await use('memory', { remember: `${site.url}/note` })
        return use('memory', { forget: 'nothing' })
      },
    }
    for (const [path, way] of Object.entries(ways)) {
      const shown = await way()
      assert.ok(shown.includes(site.url + path), shown)
      assert.match(await open(path), NOT_GIVEN, path)
    }
    await send('yes', { quote: { id: 'r', user: { id: 'bot' }, content: `${site.url}/reply` } })
    assert.match(await open('/reply'), NOT_GIVEN)

    await read('/given')
    for (const added of ['?chat=1', '/chat', '%20chat']) {
      assert.match(await open(`/given${added}`), NOT_GIVEN)
    }
    assert.doesNotMatch(await open(`/given#${site.url}/fragment`), /fragment/)
    assert.match(await open('/fragment'), NOT_GIVEN)
    assert.deepEqual(site.asked, ['/given'])
  })

  it('is staged in a folder test, which fetches nothing', async () => {
    const step = (url: string, outcome: object) => ({
      say: `@bot ${url}`,
      model: [{ call: 'openLink', input: { url } }, { say: 'Read.' }],
      expect: { calls: { tool: 'openLink', ...outcome } },
    })
    const test = {
      pages: { [`${site.url}/staged`]: 'The raid is on Friday.' },
      steps: [
        step(`${site.url}/staged`, { returns: 'Friday' }),
        step(`${site.url}/other`, { fails: 'under "pages"' }),
      ],
    }
    const folder = { 'instructions.md': 'Read.', 'agent.acl': 'web {}' }
    const { tests } = await testDirectory(
      tempFolder({ ...folder, 'tests/a.yml': JSON.stringify(test) }),
    )
    assert.equal(tests[0].runs[0].failure, undefined)
    assert.deepEqual(site.asked, [])
  })
})
