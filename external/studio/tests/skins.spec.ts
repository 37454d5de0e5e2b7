import assert from 'node:assert/strict'
import { once } from 'node:events'
import { createServer } from 'node:http'
import type { AddressInfo } from 'node:net'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { h } from 'koishi'
import { PNG } from 'pngjs'
import { tempFolder } from '../../../tests/support/files'
import { FACES } from '../src/skins/atlas'
import { importPng } from '../src/skins/png'
import { drawPreview } from '../src/skins/preview'
import { blankSkin, paintFace } from '../src/skins/skin'
import { at, bytesOf, startStudio } from './skin-studio'

/** Where skinview3d puts each box's top, bottom, right, front, left and back. */
const CORNERS = {
  'head.base': '8,0 16,0 0,8 8,8 16,8 24,8',
  'head.outer': '40,0 48,0 32,8 40,8 48,8 56,8',
  'body.base': '20,16 28,16 16,20 20,20 28,20 32,20',
  'body.outer': '20,32 28,32 16,36 20,36 28,36 32,36',
  'rightArm.base': '44,16 48,16 40,20 44,20 48,20 52,20',
  'rightArm.outer': '44,32 48,32 40,36 44,36 48,36 52,36',
  'leftArm.base': '36,48 40,48 32,52 36,52 40,52 44,52',
  'leftArm.outer': '52,48 56,48 48,52 52,52 56,52 60,52',
  'rightLeg.base': '4,16 8,16 0,20 4,20 8,20 12,20',
  'rightLeg.outer': '4,32 8,32 0,36 4,36 8,36 12,36',
  'leftLeg.base': '20,48 24,48 16,52 20,52 24,52 28,52',
  'leftLeg.outer': '4,48 8,48 0,52 4,52 8,52 12,52',
}
const SLIM_CORNERS = {
  'rightArm.base': '44,16 47,16 40,20 44,20 47,20 51,20',
  'rightArm.outer': '44,32 47,32 40,36 44,36 47,36 51,36',
  'leftArm.base': '36,48 39,48 32,52 36,52 39,52 43,52',
  'leftArm.outer': '52,48 55,48 48,52 52,52 55,52 59,52',
}

/** A PNG whose red and green tell where each pixel was. */
function chart({ width = 64, height = 64, alpha = (x, y) => (x + y ? 255 : 0), ...options } = {}) {
  const png = new PNG({ width, height })
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) png.data.set([x, y, 0, alpha(x, y)], (y * width + x) * 4)
  }
  return PNG.sync.write(png, options)
}

describe('a skin', () => {
  it('has its 72 faces where the game has them', () => {
    const expected = { classic: CORNERS, slim: { ...CORNERS, ...SLIM_CORNERS } }
    for (const [arms, boxes] of Object.entries(expected)) {
      const names = Object.entries(boxes).flatMap(([box, corners]) => {
        const sides = ['top', 'bottom', 'right', 'front', 'left', 'back']
        return corners.split(' ').map((corner, index) => `${box}.${sides[index]} ${corner}`)
      })
      assert.deepEqual(
        FACES[arms].map(({ name, x, y }) => `${name} ${x},${y}`),
        names,
      )
    }
  })

  it('shows its right arm on the left from the front, and on the right from behind', () => {
    const skin = blankSkin()
    for (const face of FACES.classic) {
      if (face.part === 'rightArm' && face.layer === 'outer')
        paintFace(skin, face, () => 0xff0000ff)
    }
    const { data, width } = PNG.sync.read(drawPreview(skin))
    const isRed = (x) => at(data, x, 280, width)[1] === 0
    assert.deepEqual([100, 300, 420, 620].map(isRed), [true, false, false, true])
  })

  it('is imported from old, slim, flat and see-through files', () => {
    const legacy = importPng(chart({ height: 32 }))
    assert.deepEqual(legacy.notes, ['legacy'])
    assert.deepEqual(at(legacy.skin.texture, 20, 52), [7, 20, 0, 255])
    assert.deepEqual(at(legacy.skin.texture, 40, 52), [43, 20, 0, 255])

    const isSpare = (x, y) => (y < 32 ? x > 53 && y > 15 : x === 46 || x === 47)
    assert.deepEqual(importPng(chart({ alpha: (x, y) => (isSpare(x, y) ? 0 : 255) })).notes, [
      'slim',
    ])

    const flat = importPng(chart({ colorType: 2 }))
    assert.deepEqual([flat.notes, at(flat.skin.texture, 40, 8)], [['flattened'], [0, 0, 0, 0]])

    const holed = importPng(chart({ alpha: (x, y) => (x === 9 && y === 9 ? 0 : 255) }))
    assert.deepEqual([holed.filled, at(holed.skin.texture, 9, 9)], [1, [9, 9, 0, 255]])

    assert.deepEqual(importPng(Buffer.concat([chart(), Buffer.from('tail')])), importPng(chart()))
  })

  it('is not decoded from a file that is larger than its header says', () => {
    const large = chart({ width: 256, height: 256 })
    const header = chart().subarray(0, 33)
    const reasons = new Map([
      [8, /two headers/],
      [33, /larger than/],
    ])
    for (const [from, reason] of reasons) {
      assert.throws(
        () => importPng(Buffer.concat([header, large.subarray(from)])),
        ({ param }) => reason.test(param.reason),
      )
    }
  })
})

describe('the skin studio', () => {
  it('imports what a member uploads, and no link into the bot’s machine', async () => {
    const { say, bot, lastSent } = await startStudio()
    const files = { '/skin': chart(), '/huge': Buffer.alloc(1024 * 1024 + 1) }
    let requests = 0
    const server = createServer(({ url }, response) => {
      requests++
      if (url === '/away') response.writeHead(302, { location: local })
      else if (!files[url]) response.writeHead(404)
      response.end(files[url])
    })
    const local = pathToFileURL(join(tempFolder({ 'skin.png': chart() }), 'skin.png')).href
    await once(server.listen(0, '127.0.0.1'), 'listening')
    const { port } = server.address() as AddressInfo
    const origin = `http://127.0.0.1:${port}`
    const link = (src) => say(`studio.skin.import ${h.image(src)}`)
    const upload = (bytes) => say(`studio.skin.import ${h.image(bytes, 'image/png')}`)

    try {
      for (const src of [local, `${origin}/skin`, `http://localhost:${port}/skin`]) {
        assert.match(await link(src), /not a link that I may open/)
      }
      assert.equal(requests, 0)

      bot.config.endpoint = origin
      assert.match(await link(`${origin}/away`), /not a link that I may open/)
      assert.match(await link(`${origin}/huge`), /larger than 1024 KiB/)
      assert.match(await link(`${origin}/old`), /status 404/)
      const quote = { id: 'earlier', content: h.file(`${origin}/skin`).toString() }
      assert.match(await say('studio.skin.import -n 勇者', { quote }), /勇者 is at revision 1/)
    } finally {
      server.close()
    }

    await say('studio.skin.export -n 勇者')
    assert.equal(lastSent('file').attrs.title, '勇者.png')
    assert.deepEqual(PNG.sync.read(bytesOf(lastSent('file'))).data, PNG.sync.read(chart()).data)

    assert.match(await say('studio.skin.import'), /Attach the file/)
    assert.match(await upload(chart({ width: 128 })), /is 128×64/)
    assert.match(await upload(Buffer.from('GIF89a')), /not a PNG/)
    assert.match(await upload(chart().subarray(0, 80)), /damaged \(it is cut off\)/)
    assert.match(await say('studio.skin.paint &lt;b&gt; #fff'), /^"<b>" names no face/)
  })
})
