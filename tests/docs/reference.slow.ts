import assert from 'node:assert/strict'
import { existsSync, readFileSync } from 'node:fs'
import { join, posix } from 'node:path'
import { load } from 'js-yaml'
import * as studio from 'koishi-plugin-agentdir-studio'
import { startSuite } from '../support/suite'
import { isChinese, type Page, pageAt, PAGES, ROOT, twinOf, WORKSPACES } from './pages'
import { keysOf, SCHEMAS } from './settings'
import { subcommands } from './shell'
import { pluginApi } from './typescript'

const SPANS = PAGES.flatMap((page) => page.spans)

/** These look like chat commands, and are a file, a permission and a bridge. */
const NOT_COMMANDS = ['agentdir.d.ts', 'agentdir.admin', 'studio.build']

/** Where each plugin's settings are looked up. */
const SETTINGS_PAGES: Record<string, string[]> = {
  agentdir: ['docs/reference/settings.md'],
  'agentdir-host': ['docs/reference/settings.md', 'docs/models.md'],
  'agentdir-console': ['docs/console.md'],
  'agentdir-maze': ['external/maze/README.md'],
  'agentdir-studio': ['external/studio/README.md'],
}

/** The words in the inline code of some pages. */
function wordsOn(...paths: string[]) {
  return new Set(
    paths.flatMap((path) =>
      pageAt(path)
        .spans.join(' ')
        .split(/[^\w/-]+/),
    ),
  )
}

function resolves(link: string, from: Page) {
  const [file, anchor] = decodeURI(link).split('#')
  const path = file ? posix.join(posix.dirname(from.path), file) : from.path
  return anchor ? pageAt(path)?.anchors.includes(anchor) : existsSync(join(ROOT, path))
}

describe('the manual', () => {
  it('has no broken link or anchor', () => {
    const broken = PAGES.flatMap((page) =>
      page.links
        .filter((link) => !/^https?:/.test(link) && !resolves(link, page))
        .map((link) => `${page.path}: ${link}`),
    )
    assert.deepEqual(broken, [])
  })

  it('has no link in a package that would lead nowhere on npm', () => {
    const packaged = PAGES.filter(({ path }) => WORKSPACES.includes(posix.dirname(path)))
    const relative = packaged.flatMap(({ links }) => links.filter((it) => !/^(https?:|#)/.test(it)))
    assert.deepEqual(relative, [])
  })

  it('is listed whole in both READMEs', () => {
    const english = PAGES.filter((page) => page.path.startsWith('docs/') && !isChinese(page))
    const unlisted = (readme: string, pages: Page[]) =>
      pages.map(({ path }) => path).filter((path) => !pageAt(readme).links.includes(path))
    assert.deepEqual(unlisted('README.md', english), [])
    const chinese = english.map((page) => twinOf(page) ?? page)
    assert.deepEqual(unlisted('README.zh-CN.md', chinese), [])
  })

  it('explains every limit of a host, and has YesImBot’s generations on one page', () => {
    const read = (path: string) => readFileSync(join(ROOT, path), 'utf8')
    const { limits } = load(read('packages/core/src/kernel/locales/en-US.yml')).agentdir
    const explained = wordsOn('docs/reference/yesimbot.md')
    assert.deepEqual(
      Object.keys(limits).filter((limit) => !explained.has(limit)),
      [],
    )
    const pages = PAGES.map(({ path }) => path).filter((path) => /\bG[123]\b/.test(read(path)))
    assert.deepEqual(pages, ['docs/reference/yesimbot.md'])
  })

  it('names every chat command, option and table, and no command that is not there', async () => {
    const { app } = await startSuite({ load: (app) => void app.plugin(studio) })
    await app.lifecycle.flush()
    const commands = app.$commander._commandList
    const named = SPANS.map((span) => span.split(' ')[0])
      .filter((word) => /^(agentdir|studio|chat-history)(\.[a-z-]+)*$/.test(word))
      .filter((word) => !NOT_COMMANDS.includes(word))
    assert.deepEqual(new Set(named), new Set(commands.map(({ name }) => name)))

    const words = wordsOn(...PAGES.map(({ path }) => path))
    for (const { name, _options } of commands) {
      for (const { syntax } of Object.values(_options)) {
        const spellings = syntax.match(/-[\w-]+/g)
        assert.ok(
          spellings.some((flag) => words.has(flag)),
          `${name} ${syntax}`,
        )
      }
    }

    const stored = wordsOn('docs/architecture.md')
    const tables = Object.keys(app.model.tables).filter((name) => name.startsWith('agentdir'))
    assert.deepEqual(
      new Set(tables),
      new Set([...stored].filter((word) => /^agentdir_/.test(word))),
    )
  })

  it('names every subcommand and flag', () => {
    const words = wordsOn(...PAGES.map(({ path }) => path))
    const synopses = pageAt('docs/commands.md').spans
    for (const [name, flags] of subcommands()) {
      assert.ok(
        synopses.some((span) => span.startsWith(`agentdir ${name}`)),
        name,
      )
      for (const flag of flags) assert.ok(words.has(flag), `${name} ${flag}`)
    }
  })

  it('names every configuration key', () => {
    for (const [plugin, schema] of SCHEMAS) {
      const words = wordsOn(...SETTINGS_PAGES[plugin])
      const missing = keysOf(schema).filter((key) => !words.has(key.split('.').at(-1)))
      assert.deepEqual(missing, [], `${plugin}: ${missing}`)
    }
  })

  it('covers all of ctx.agentdir', () => {
    const { methods, events } = pluginApi()
    assert.ok(methods.includes('files.save') && events.includes('agentdir/changed'))

    // A method without a prefix belongs to the same member as the one before it.
    const documented = new Set<string>()
    let member = ''
    for (const span of pageAt('docs/reference/api.md').spans) {
      const [, prefix, name] = /^(?:ctx\.agentdir\.)?(?:(\w+)\.)?([\w/-]+)/.exec(span) ?? []
      member = prefix ?? member
      documented.add(`${member}.${name}`)
      if (!prefix) documented.add(name)
    }
    const missing = [...methods, ...events].filter((name) => !documented.has(name))
    assert.deepEqual(missing, [])
  })
})
