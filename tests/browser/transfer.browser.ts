import assert from 'node:assert/strict'
import { randomBytes } from 'node:crypto'
import { existsSync, mkdirSync, readdirSync, readFileSync, truncateSync } from 'node:fs'
import { join } from 'node:path'
import { unzipSync } from 'fflate'
import type { Locator, Page } from 'playwright-core'
import { tempFolder, writeFiles } from '../support/files'
import { useSite } from './support'

const GBK = Buffer.from('c4e3bac3a3accac0bde70d0a', 'hex')
const GIF = Buffer.from('R0lGODlhAQABAAAAACH5BAEKAAEALAAAAAABAAEAAAICTAEAOw==', 'base64')
const SVG = `<svg xmlns="http://www.w3.org/2000/svg" width="7" height="7">
  <script>localStorage.ran = 'svg'</script></svg>`

const button = (page: Page, name: string) => page.getByRole('button', { name, exact: true })

/** As the system does it, so that folders can be dropped too. */
async function drop(target: Locator, files: string[]) {
  const { x, y, width, height } = await target.boundingBox()
  const session = await target.page().context().newCDPSession(target.page())
  const drag = {
    x: x + width / 2,
    y: y + height / 2,
    data: { items: [], files, dragOperationsMask: 1 },
  }
  for (const type of ['dragEnter', 'dragOver', 'drop'] as const) {
    await session.send('Input.dispatchDragEvent', { type, ...drag })
  }
}

async function choose(page: Page, files: Record<string, Buffer | string>) {
  await button(page, 'Upload').click()
  const chosen = Object.entries(files).map(([name, content]) => ({
    name,
    mimeType: '',
    buffer: Buffer.from(content),
  }))
  await page.locator('input[multiple]').setInputFiles(chosen)
}

async function finish(page: Page, outcome: string) {
  await button(page, 'Start upload').click()
  await page.getByText(outcome).waitFor()
  const report = await page.getByRole('dialog').innerText()
  await button(page, 'Close').click()
  return report
}

describe('uploads and downloads', () => {
  const site = useSite({
    agents: {
      helper: {
        'instructions.md': 'You help.',
        'a.md': 'old',
        'pictures/dot.gif': GIF,
        'pictures/logo.svg': SVG,
        'pictures/page.html': "<script>localStorage.ran = 'html'</script>",
      },
    },
  })
  const at = (path: string) => join(site.root, 'helper', path)
  const openFiles = () => site.open('/agentdir?agent=helper&view=files')

  it('takes what is dropped on the editor or the tree byte for byte, and gives it back', async () => {
    const large = randomBytes(700_000)
    const source = tempFolder({
      '你好.txt': GBK,
      '资料/深/大.bin': large,
      '资料/empty.txt': '',
      '资料/.git/config': '',
      '资料/huge.bin': '',
    })
    mkdirSync(join(source, '资料/空'))
    truncateSync(join(source, '资料/huge.bin'), 33 * 1024 * 1024)
    const page = await openFiles()
    const editor = page.getByRole('textbox', { name: 'instructions.md' })
    await drop(editor, [join(source, '你好.txt')])
    await finish(page, 'Uploaded 1 of 1.')
    assert.equal(await editor.innerText(), 'You help.')
    assert.deepEqual(readFileSync(at('你好.txt')), GBK)

    await page.getByRole('dialog').waitFor({ state: 'hidden' })
    await drop(button(page, 'pictures'), [join(source, '资料')])
    await page.getByText(/Left out.*资料\/\.git/).waitFor()
    assert.match(await finish(page, 'Uploaded 3 of 4.'), /huge\.bin: It has more than 32 MiB/)

    await button(page, '资料').hover()
    const [download] = await Promise.all([
      page.waitForEvent('download'),
      button(page, 'Download pictures/资料').click(),
    ])
    const zip = unzipSync(readFileSync(await download.path()))
    assert.deepEqual(Object.keys(zip).sort(), [
      '资料/empty.txt',
      '资料/深/',
      '资料/深/大.bin',
      '资料/空/',
    ])
    assert.ok(large.equals(zip['资料/深/大.bin']))
  })

  it('asks about names that are taken, and names those that it refuses', async () => {
    const page = await openFiles()
    await choose(page, { 'a.md': 'second', 'con.txt': '', 'what?.md': '', 'A.MD': '' })
    await page.getByText('Already there (1): a.md').waitFor()
    assert.ok(await button(page, 'Start upload').isDisabled())
    await page.getByText('Keep both').click()
    assert.match(
      await finish(page, 'Uploaded 1 of 4.'),
      /con\.txt.*every system[^]*what\?[^]*only in case/,
    )
    assert.equal(readFileSync(at('a (2).md'), 'utf8'), 'second')

    for (const [choice, count, content] of [
      ['Skip', 0, 'old'],
      ['Replace', 1, 'third'],
    ] as const) {
      await choose(page, { 'a.md': 'third' })
      await page.getByText(choice, { exact: true }).click()
      await finish(page, `Uploaded ${count} of 1.`)
      assert.equal(readFileSync(at('a.md'), 'utf8'), content)
    }
    await button(page, 'a.md').click()
    await button(page, 'Versions').click()
    await page.getByRole('textbox', { name: 'The chosen version' }).getByText('old').waitFor()
  })

  it('leaves no part of a file when the connection breaks, and says how far it came', async () => {
    const page = await openFiles()
    let parts = 0
    await page.routeWebSocket(/./, (socket) => {
      const server = socket.connectToServer()
      socket.onMessage((message) => {
        if (String(message).includes('uploadPart') && ++parts === 3) void socket.close()
        else server.send(message)
      })
    })
    await page.reload()
    const before = readdirSync(at(''))
    await choose(page, { 'first.txt': 'whole', 'second.bin': randomBytes(600_000) })
    await button(page, 'Start upload').click()
    await page.getByText('The upload stopped after 1 of 2 files').waitFor()
    assert.deepEqual(readdirSync(at('')).sort(), [...before, 'first.txt'].sort())
    await page.reload()
    await page.getByText('The upload stopped after 1 of 2 files').waitFor()
  })

  it('shows pictures, and runs no file', async () => {
    const page = await openFiles()
    for (const [name, width] of [
      ['dot.gif', 1],
      ['logo.svg', 7],
    ] as const) {
      await button(page, name).click()
      const picture = page.getByRole('img', { name: `pictures/${name}` })
      const drawn = (image: HTMLImageElement) => image.decode().then(() => image.naturalWidth)
      assert.equal(await picture.evaluate(drawn), width)
      assert.match(await picture.getAttribute('src'), /^data:/)
    }
    await button(page, 'page.html').click()
    await page.getByRole('textbox', { name: 'pictures/page.html' }).waitFor()
    const [download] = await Promise.all([
      page.waitForEvent('download'),
      button(page, 'Download').click(),
    ])
    assert.equal(download.suggestedFilename(), 'page.html')
    assert.equal(await page.evaluate('localStorage.ran'), undefined)
  })

  it('lists what was read from each document, and searches them', async () => {
    const page = await site.open('/agentdir?agent=helper&view=documents')
    await page.getByText('No documents yet').waitFor()
    await choose(page, {
      '价格.csv': 'item,price\nlantern,12',
      '群规.txt': GBK,
      'scan.pdf': 'no PDF',
    })
    await finish(page, 'Uploaded 3 of 3.')
    assert.ok(existsSync(at('knowledge/价格.csv')))
    const unread = page.getByRole('listitem').filter({ hasText: 'scan.pdf' })
    await unread.getByText('Nothing in it is searched').waitFor()
    await unread.getByRole('alert').waitFor()
    await button(page, 'Show what was read').click()
    await page.getByRole('dialog').getByText('lantern').waitFor()
    await button(page, 'Close').click()

    const query = page.getByRole('textbox', { name: 'Try a search' })
    for (const [words, found] of [
      ['世界', '你好，世界'],
      ['zebra', 'Nothing was found'],
    ]) {
      await query.fill(words)
      await query.press('Enter')
      await page.getByText(found).waitFor()
    }

    writeFiles(at(''), { 'agent.acl': 'agent {' })
    await page.getByText('new documents are neither listed nor searched').waitFor()
  })
})
