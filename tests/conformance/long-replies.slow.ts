// These need a Chinese font on the machine, such as Debian's fonts-noto-cjk.

import assert from 'node:assert/strict'
import { readdirSync } from 'node:fs'
import { join } from 'node:path'
import sharp from 'sharp'
import { startDiscord } from '../adapters/discord'
import { AT_BOT, startOneBot, text } from '../adapters/onebot-server'
import { startQQ } from '../adapters/qq'
import { afterTest } from '../support/cleanup'
import { holdTimers } from '../support/clock'
import { tempFolder, writeFiles } from '../support/files'
import { isAlive } from '../support/processes'
import { until } from '../support/wait'
import { onEachHost } from './on-each-host'

const AGENT = { 'agent.acl': 'replies { long = "image" }' }
const GUIDE = [
  '# 开荒指南',
  '**注意：**先看[公告](https://example.com/news_1)，或者 https://example.com/wiki，再动手。',
  '| 职业 | 难度 |\n|---|--:|\n| 战士 | 2 |',
  '1. 主线\n   - 每日任务\n2. 公会',
  '```sh\ncurl https://example.com/get.sh\n\necho 好\n```',
  '周末经验翻倍，把药水留到那时候再用。'.repeat(20),
].join('\n\n')
const LINKS = ['news_1', 'wiki', 'get.sh']
  .map((it, at) => `[${at + 1}] https://example.com/${it}`)
  .join('\n')
const steps = (count: number) => Array.from({ length: count }, (_, at) => `第 ${at} 步`).join('\n')

const pictureIn = (base64: string) => sharp(Buffer.from(base64.replace('base64://', ''), 'base64'))

/** How many stripes of ink a picture has from top to bottom, which for plain text is its lines. */
async function linesIn(base64: string) {
  const { data, info } = await pictureIn(base64)
    .greyscale()
    .raw()
    .toBuffer({ resolveWithObject: true })
  const hasInk = (y: number) =>
    data.subarray(y * info.width, (y + 1) * info.width).some((it) => it < 200)
  return Array.from({ length: info.height }, (_, y) => hasInk(y) && !hasInk(y - 1)).filter(Boolean)
    .length
}

/** For the processes that draw during this test. */
function setVariable(name: string, value: string) {
  const before = process.env[name]
  afterTest(() => (before === undefined ? delete process.env[name] : (process.env[name] = before)))
  process.env[name] = value
}

/** Gives a function that has the model answer in a group, and returns the segments that came. */
async function startGroup(host?) {
  const suite = await startOneBot('NapCat', host)
  await suite.edit('gm', AGENT)
  const { say, state, model, ledger } = suite
  let turns = 0
  async function answer(reply: string) {
    model.reset()
    model.script(reply)
    model.otherwise({ content: '' })
    await say([AT_BOT, text(' explain')])
    await until(() => state.sent.length > 0)
    await ledger('turn', ++turns)
    return state.sent.splice(0).flat()
  }
  return { ...suite, answer }
}

onEachHost('a long answer as a picture', (_, host) => {
  it('comes with its links, stays text in the history, and is text if refused', async () => {
    const { answer, state, model, logs } = await startGroup(host)
    const [picture, ...rest] = await answer(GUIDE)
    const { format, width } = await pictureIn(picture.data.file).metadata()
    assert.deepEqual([format, width, rest], ['png', 900, [text(LINKS)]])

    state.takesTextOnly = true
    const words = (await answer(GUIDE)).map(({ data }) => data.text).join('')
    assert.match(words, /开荒指南[^]*战士[^]*echo 好[^]*再用。$/)
    assert.match(JSON.stringify(model.requests[0].messages), /开荒指南.*战士.*echo 好.*再用。/)
    assert.match(logs.join('\n'), /long = "image".* did not take it/)
  })
})

onEachHost('a long answer whose bundle is refused', (_, host) => {
  it('still has all the messages of a reply', async () => {
    const { answer, edit, state } = await startGroup(host)
    await edit('gm', { 'agent.acl': 'replies { long = "forward" }' })
    state.takesTextOnly = true
    const paragraphs = [...'甲乙丙丁戊己庚辛壬癸'].map((it) => it.repeat(900))
    const sent = await answer(paragraphs.join('\n\n'))
    await until(() => sent.length + state.sent.length === paragraphs.length)
    const texts = [...sent, ...state.sent.flat()].map(({ data }) => data.text.trim())
    assert.deepEqual(texts, paragraphs)
  })
})

describe('a long answer as a picture', () => {
  it('loses no line between its pages, and is text past the limits', async () => {
    const { answer, logs } = await startGroup()
    const pages = await answer(steps(150))
    const lines = await Promise.all(pages.map(({ data }) => linesIn(data.file)))
    assert.deepEqual([lines.length, lines.reduce((sum, it) => sum + it)], [3, 150])

    for (const [reply, reason] of [
      [steps(400), /more than 5 pictures/],
      ['字'.repeat(10_001), /more than 10000 characters/],
    ] as const) {
      const words = (await answer(reply)).map(({ data }) => data.text).join('')
      assert.equal(words.replace(/\s/g, ''), reply.replace(/\s/g, ''))
      assert.match(logs.join('\n'), reason)
    }
  })

  it('is text on a machine without fonts, or without the binary of sharp', async () => {
    const { answer, logs } = await startGroup()
    const folder = tempFolder()
    writeFiles(folder, { 'fonts.conf': '<fontconfig></fontconfig>' })
    for (const [name, value, reason] of [
      ['FONTCONFIG_FILE', join(folder, 'fonts.conf'), /no font for: # 开 荒/],
      ['NODE_OPTIONS', '--no-addons', /sharp could not draw it/],
    ] as const) {
      setVariable(name, value)
      assert.match((await answer(GUIDE))[0].data.text, /^开荒指南[^]*再用。$/)
      assert.match(logs.join('\n'), reason)
    }
  })

  it('is text if drawing hangs, and the process is ended', async () => {
    const { answer, logs } = await startGroup()
    const folder = tempFolder()
    writeFiles(folder, {
      'hang.cjs': `require('node:fs').mkdirSync(__dirname + '/' + process.pid)
        Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 60000)`,
    })
    setVariable('NODE_OPTIONS', `--require ${JSON.stringify(join(folder, 'hang.cjs'))}`)
    const runOut = holdTimers(20_000)
    const answered = answer(GUIDE)
    const pid = await until(() => readdirSync(folder).map(Number).find(Boolean))
    runOut()
    assert.match((await answered)[0].data.text, /^开荒指南[^]*再用。$/)
    assert.match(logs.join('\n'), /not drawn within 20 seconds/)
    await until(() => !isAlive(pid))
  })

  it('reaches Discord', async () => {
    const { say, sent, model, edit } = await startDiscord()
    await edit('gm', AGENT)
    model.script(GUIDE)
    await say('<@20002> explain')
    assert.equal((await pictureIn(sent[0].file).metadata()).width, 900)
    assert.equal(sent.map(({ content }) => content.replace(/\\(?=[[\]])/g, '')).join(''), LINKS)
  })

  it('reaches official QQ, a page in each reply', async () => {
    const { say, sent, uploads, model, edit } = await startQQ()
    await edit('gm', AGENT)
    model.script(steps(100))
    await say('m1')
    const lines = await Promise.all(uploads.map(({ file_data }) => linesIn(file_data)))
    assert.equal(lines[0] + lines[1], 100)
    assert.deepEqual(
      sent.map(({ msg_id, media }) => [msg_id, media.file_info]),
      [
        ['m1', 'file-1'],
        ['m1', 'file-2'],
      ],
    )
  })
})
