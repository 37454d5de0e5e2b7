// A real `agentdir start` with a scripted model, and Chromium pages that are logged in to it.
//
//   describe('the files', () => {
//     const site = useSite({ agents: { helper: { 'instructions.md': 'You help.' } } })
//     it('…', async () => {
//       const page = await site.open('/agentdir?agent=helper&view=files')
//     })
//   })
//
// The bot lasts for the whole `describe`, a page for one test. Build first: the bot runs lib/ and
// dist/. One file: npx mocha --no-parallel --timeout 2m tests/browser/<name>.browser.ts
//
// Outside mocha, as for screenshots (node -r tsx/cjs /elsewhere/shots.ts, importing this by path):
//
//   withSite({ agents }, async (site) => {
//     const page = await site.open('/agentdir', { locale: 'zh-CN', dark: true, width: 390 })
//     await page.screenshot({ path: 'agents.png' })
//   })
import assert from 'node:assert/strict'
import { existsSync, readFileSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { dump, load } from 'js-yaml'
import { type Browser, chromium, type Locator, type Page } from 'playwright-core'
import { agentdir, modelEnv, occupyPort, startBot } from '../../packages/cli/tests/command'
import { openConsole } from '../../packages/cli/tests/console'
import { afterTest, takeCleanup } from '../support/cleanup'
import { type Files, tempFolder, writeFiles } from '../support/files'
import { startModel } from '../support/model'
import { latch } from '../support/wait'

type Settings = Record<string, unknown>

export interface SiteOptions {
  /** Each agent's files. Without this option, the bot has its example and that one's binding. */
  agents?: Record<string, Files>
  /** More files, by their paths in the bot's folder. */
  files?: Files
  /** Merged into koishi.yml by plugin name, as in `{ agentdir: { bindings } }`. `false` removes. */
  plugins?: Record<string, Settings | false>
  /** With `false`, the bot has no model. */
  model?: boolean
  env?: Record<string, string>
}

export interface PageOptions {
  locale?: 'en-US' | 'zh-CN'
  dark?: boolean
  width?: number
  height?: number
  loggedIn?: boolean
  /** The console has stored no language yet. */
  isFirstVisit?: boolean
}

/** Koishi's sandbox page asks twice at once for a new user to be created, and one may fail. */
const SANDBOX_RACE = /UNIQUE constraint failed: binding\./

/** Koishi's client calls `location.reload` unbound when it has reconnected. */
const FAILED_RELOAD = 'TypeError: Illegal invocation'

const BROWSERS = ['chromium', 'chromium-browser', 'google-chrome']

function findChromium() {
  const found = (process.env.PATH ?? '')
    .split(delimiter)
    .flatMap((folder) => BROWSERS.map((name) => join(folder, name)))
    .find((path) => existsSync(path))
  assert.ok(found, `none of ${BROWSERS.join(', ')} is on PATH`)
  return found
}

/** The folder of a first start, which fills it before finding that its port is taken. */
async function firstStart() {
  const [dir, { server, port }] = [tempFolder(), await occupyPort()]
  await agentdir(['start', '--dir', dir, '--port', String(port)])
  server.close()
  return { dir, config: load(readFileSync(join(dir, 'koishi.yml'), 'utf8')) as Settings }
}

function configure(plugins: Settings, name: string, settings: Settings | false) {
  const groups = Object.keys(plugins).filter((key) => key.startsWith('group:'))
  for (const group of [plugins, ...groups.map((key) => plugins[key] as Settings)]) {
    const key = Object.keys(group).find((key) => key.split(':')[0] === name)
    if (!key) continue
    if (settings) group[key] = { ...(group[key] as Settings), ...settings }
    else delete group[key]
    return
  }
  if (settings) plugins[name] = settings
}

async function prepareFolder({ agents, files = {}, plugins = {} }: SiteOptions) {
  const first = await firstStart()
  const dir = agents ? tempFolder() : first.dir
  const entries = first.config.plugins as Settings
  if (agents) configure(entries, 'agentdir', { bindings: [] })
  for (const [name, settings] of Object.entries(plugins)) configure(entries, name, settings)
  for (const [name, own] of Object.entries(agents ?? {})) writeFiles(join(dir, 'agents', name), own)
  writeFiles(dir, { 'koishi.yml': dump(first.config), ...files })
  return dir
}

/** A page whose uncaught errors, and requests to anywhere but `url`, fail the test. */
async function newPage(browser: Browser, url: string, stored: Settings, options: PageOptions) {
  const { locale = 'en-US', dark = false, width = 1280, height = 800 } = options
  const theme = { mode: 'auto', dark: 'default-dark', light: 'default-light' }
  const config = options.isFirstVisit ? { theme } : { locale, theme }
  const localStorage = Object.entries({ ...stored, config }).map(([key, value]) => ({
    name: `koishi.console.${key}`,
    value: JSON.stringify(value),
  }))
  const context = await browser.newContext({
    baseURL: url,
    locale,
    colorScheme: dark ? 'dark' : 'light',
    viewport: { width, height },
    storageState: { cookies: [], origins: [{ origin: url, localStorage }] },
  })
  context.setDefaultTimeout(15_000)

  const faults: string[] = []
  context.on('weberror', (fault) => faults.push(fault.error().stack || String(fault.error())))
  context.on('console', (entry) => {
    // Vue catches what a component throws, and only logs it.
    if (entry.type() === 'error' && /^\w*Error\b/.test(entry.text())) faults.push(entry.text())
  })
  await context.route(
    ({ origin }) => origin !== url,
    (route) => {
      faults.push(`a request to ${route.request().url()}`)
      return route.abort()
    },
  )
  afterTest(async () => {
    await context.close()
    const ours = faults.filter((fault) => !SANDBOX_RACE.test(fault) && fault !== FAILED_RELOAD)
    assert.deepEqual(ours, [], `the page had faults:\n${ours.join('\n')}`)
  })
  return context.newPage()
}

/** The auth plugin's greeting would cover the page for three seconds. */
function hideToast(text: Element) {
  text.closest('.el-message')?.remove()
}

async function startSite(options: SiteOptions) {
  const [dir, model] = await Promise.all([prepareFolder(options), startModel()])
  const env = { ...(options.model !== false && modelEnv(model)), ...options.env }
  const bot = await startBot(dir, { env })
  const browser = await chromium.launch({ executablePath: findChromium() })
  afterTest(() => browser.close())
  const url = `http://127.0.0.1:${bot.port}`
  const socket = await openConsole(bot)
  afterTest(socket.close)

  return {
    url,
    /** The bot's folder. */
    dir,
    /** The folder that holds the agents. */
    root: join(dir, 'agents'),
    model,
    bot,
    /** A console socket that is logged in as the admin. */
    socket,
    /** Says something in the sandbox and gives the reply. `socket.post` does not wait for one. */
    say: socket.say,

    /** Opens an address of the console in a new browser profile. */
    async open(path = '/agentdir', options: PageOptions = {}): Promise<Page> {
      const user = options.loggedIn === false ? undefined : socket.data.user
      const stored = user ? { auth: { ...user, authType: 0, __version__: 2 } } : {}
      const page = await newPage(browser, url, stored, options)
      await page.goto(path)
      if (user) await page.getByText('欢迎回来').evaluate(hideToast)
      if (options.loggedIn !== false && path.startsWith('/agentdir')) {
        await page.locator('.agentdir').waitFor()
      }
      return page
    },
  }
}

export type Site = Awaited<ReturnType<typeof startSite>>

/** One bot for the tests of this `describe`. The result is filled before the first of them. */
export function useSite(options: SiteOptions = {}): Site {
  const site = {} as Site
  let stop: () => Promise<void>
  before(async () => {
    try {
      Object.assign(site, await startSite(options))
    } finally {
      stop = takeCleanup()
    }
  })
  after(() => stop())
  return site
}

/** For a script outside mocha: runs `use`, then stops all that was started. */
export async function withSite(options: SiteOptions, use: (site: Site) => Promise<unknown>) {
  try {
    await use(await startSite(options))
  } finally {
    await takeCleanup()()
  }
}

/**
 * Loads the page again on a socket that holds the calls of one name back until `release`. `calls`
 * gets the name of each call that the page makes.
 */
export async function holdCalls(page: Page, held: string) {
  const calls: string[] = []
  const gate = latch()
  await page.routeWebSocket(/./, (socket) => {
    const server = socket.connectToServer()
    socket.onMessage(async (message) => {
      const name = JSON.parse(String(message)).type.replace('agentdir/', '')
      calls.push(name)
      if (name === held) await gate.opened
      server.send(message)
    })
  })
  await page.reload()
  await page.getByText('欢迎回来').evaluate(hideToast)
  return { calls, release: gate.open }
}

/** Chooses from a drop-down list. */
export async function pick(page: Page, select: Locator, option: string) {
  await select.click()
  await page.locator('.el-select-dropdown:visible').getByText(option, { exact: true }).click()
}

/** Says something on the sandbox page, which must be open. Gives the place of the next message. */
export async function postInSandbox(page: Page, text: string) {
  const input = page.locator('.card-footer input')
  const addUser = page.getByText('添加用户', { exact: true }).first()
  await addUser.waitFor()
  if (!(await input.isVisible())) await addUser.click()
  const messages = page.locator('.chat-message .message-content')
  const before = await messages.count()
  await input.fill(text)
  await input.press('Enter')
  await messages.nth(before).waitFor()
  return messages.nth(before + 1)
}

/** Like `postInSandbox`, and gives the reply. */
export async function chatInSandbox(page: Page, text: string) {
  const reply = await postInSandbox(page, text)
  return reply.innerText()
}
