import assert from 'node:assert/strict'
import type { Page } from 'playwright-core'
import { openConsole } from '../../packages/cli/tests/console'
import { until } from '../support/wait'
import { chatInSandbox, useSite } from './support'

async function logIn(page: Page, password: string) {
  await page.getByPlaceholder('用户名').fill('admin')
  await page.getByPlaceholder('密码').fill(password)
  await page.getByPlaceholder('密码').press('Enter')
}

describe('a bot with a login', () => {
  const site = useSite()

  it('asks for the printed password, then shows what was asked for, also on reload', async () => {
    const address = '/agentdir?view=summary&agent=dicey'
    const page = await site.open(address, { loggedIn: false })
    await page.waitForURL('/login')
    await logIn(page, site.bot.password!)
    await page.locator('.agentdir nav').getByText('dicey').waitFor()
    assert.equal(page.url(), site.url + address)

    await page.reload()
    await page.getByText('欢迎回来').waitFor()
    await page.locator('.agentdir nav').getByText('dicey').waitFor()
    assert.equal(page.url(), site.url + address)
  })

  it('chats in the sandbox after the login', async () => {
    const page = await site.open('/sandbox', { loggedIn: false })
    await logIn(page, site.bot.password!)
    site.model.script('Welcome to the table.')
    assert.equal(await chatInSandbox(page, 'hello'), 'Welcome to the table.')

    await page.reload()
    await page.getByText('欢迎回来').waitFor()
    assert.match(await chatInSandbox(page, 'roll 1d1+41'), /42/)
  })

  it('gives an anonymous socket nothing, and lets it spend nothing', async () => {
    const asked = site.model.requests.length
    const stranger = await openConsole({ port: site.bot.port })
    await assert.rejects(stranger.call('login/password', 'admin', 'wrong'), /密码错误/)
    await assert.rejects(stranger.post('hello'), /unauthorized/)
    for (const name of ['agentdir/agentOverviews', 'manager/app-reload', 'sandbox/set-user']) {
      await assert.rejects(stranger.call(name), /unauthorized/)
    }

    site.socket.pushes.length = 0
    await site.say('roll 1d1')
    await until(() => site.socket.pushes.some(({ type }) => type === 'agentdir/changed'))
    await stranger.call('ping')
    stranger.close()

    const given = Object.keys(stranger.data).filter((key) => stranger.data[key])
    // The login form is one of the console's scripts, which `entry` lists.
    assert.deepEqual(given, ['entry'])
    assert.doesNotMatch(JSON.stringify(stranger.data), /dicey|from-env/)
    assert.deepEqual(stranger.pushes, [{ type: 'agentdir/login-refused', body: 'wrong' }])
    assert.equal(site.model.requests.length, asked)
  })
})

describe('the end of a login', () => {
  const site = useSite()

  async function openLoggedIn(path: string) {
    const page = await site.open(path, { loggedIn: false })
    await logIn(page, site.bot.password!)
    await page.waitForURL(path)
    return page
  }

  it('reaches the other tabs of a browser that signs out', async () => {
    const page = await openLoggedIn('/agentdir')
    const profile = await page.context().newPage()
    await profile.goto('/profile')
    await profile.locator('.page-profile').waitFor()
    await profile.locator('.layout-header .menu-item').last().click()
    await page.locator('.agentdir').waitFor({ state: 'detached' })
    await page.getByPlaceholder('密码').waitFor()
  })

  it('comes with a new password, and the form says why the old one fails', async () => {
    const elsewhere = await openLoggedIn('/agentdir')
    const page = await site.open('/profile')
    await page.locator('.page-profile input[type=password]').fill('a new password')
    await page.locator('.layout-header .menu-item').first().click()
    await page.getByText('修改成功').waitFor()
    await page.getByPlaceholder('用户名').waitFor()

    for (let guess = 0; guess < 5; guess++) await logIn(elsewhere, site.bot.password!)
    await elsewhere.getByText('The name or the password is wrong.').waitFor()
    await logIn(elsewhere, site.bot.password!)
    await elsewhere.getByText('Too many wrong passwords.').waitFor()
  })
})

describe('a bot without the auth plugin', () => {
  const site = useSite({ plugins: { auth: false } })

  it('explains that, and shows its agents only once the operator opts out', async () => {
    const page = await site.open('/agentdir')
    await page.getByText('This page needs a login').waitFor()
    assert.equal(await page.getByText('dicey').count(), 0)

    const settings = { allowWithoutLogin: true }
    await site.socket.call('manager/reload', '', 'agentdir-console:page', settings)
    await page.goto('/agentdir')
    await page.locator('.agentdir').getByText('dicey').first().waitFor()
  })
})
