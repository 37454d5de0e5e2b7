import assert from 'node:assert/strict'
import { PNG } from 'pngjs'
import { importPng } from '../src/skins/png'
import { drawPreview } from '../src/skins/preview'
import { at, bytesOf, startStudio } from './skin-studio'

describe('the skin studio', () => {
  it('paints a batch as one step, which a person can take back or publish', async () => {
    const { call, say, use, model, lastSent } = await startStudio()
    const operations = [
      { op: 'fill', face: 'head.base.*', color: 's' },
      { op: 'rows', face: 'rightArm.outer.right', y: 1, rows: ['s.e_'] },
      { op: 'pixels', face: 'head.base.front', color: 'e', points: [[1, 0]] },
      { op: 'copy', from: 'head.base.front', to: 'head.base.back', flip: 'x' },
      { op: 'mirror', from: 'rightArm' },
    ]
    const palette = { s: '#fc9', e: '#008000' }
    const apply = (revision, list) => call('apply', { revision, palette, operations: list })
    assert.match(await apply(0, operations), /"revision":1,"changedPixels":388/)

    const faces = ['leftArm.outer.left', 'head.base.back', 'head.base.top']
    const read = JSON.parse(await call('read', { faces }))
    assert.deepEqual(read.palette, { a: '#008000', b: '#ffcc99' })
    assert.equal(read.faces['leftArm.outer.left'][1], '_a_b')
    assert.equal(read.faces['head.base.back'][0], 'bbbbbbab')
    assert.equal(read.faces['head.base.top'], '#ffcc99')

    const mistakes = new Map<object, RegExp>([
      [{ op: 'fill', face: 'body.base.top', color: '#00000080' }, /\[1\].*must stay opaque/],
      [{ op: 'fill', face: 'body.base.top', color: 's', w: 2 }, /"w" is unknown/],
      [{ op: 'fill', face: 'body.base.top', color: 's', x: NaN }, /x must be a whole number/],
      [{ op: 'rows', face: 'body.base.left', rows: ['sssss'] }, /x 4, y 0 is outside.*4 wide/],
      [{ op: 'rows', face: 'body.base.left', rows: ['ss', 's'] }, /one length/],
    ])
    for (const [mistake, message] of mistakes) {
      assert.match(await apply(1, [{ op: 'arms', to: 'slim' }, mistake]), message)
    }
    assert.match(await call('state'), /"revision":1,"arms":"classic"/)

    assert.match(await say('studio.skin.paint body.base.front #f00 2 3'), /revision 2/)
    assert.match(await apply(1, operations), /read .*again/i)
    await say('studio.skin.export')
    const { data } = PNG.sync.read(bytesOf(lastSent('file')))
    assert.deepEqual(
      [at(data, 22, 23), at(data, 9, 8)],
      [
        [255, 0, 0, 255],
        [0, 128, 0, 255],
      ],
    )

    assert.doesNotMatch(await say('studio.skin.undo other'), /Took back/)
    assert.match(await say('studio.skin.undo'), /Took back "body.base.front #f00 2 3"/)
    await call('render')
    assert.match(JSON.stringify(model.requests.at(-1)), /data:image\/png;base64,iVBOR/)
    assert.match(await say('studio.skin.undo'), /the first step/)
    assert.match(await say('studio.skin'), /no skin "skin"/)
    assert.match(await say('studio.skin.redo'), /Made "painted" again/)

    await apply(JSON.parse(await call('state')).revision, [{ op: 'arms', to: 'slim' }])
    assert.match(await say('studio.skin.export'), /slim model/)
    assert.deepEqual(importPng(bytesOf(lastSent('file'))).notes, ['slim'])

    const { revision } = JSON.parse(await call('state'))
    const exported = lastSent('file')
    await use('preparePublish', { name: 'skin', revision })
    await say('studio.skin.paint *.base.* #000')
    await say(`agentdir.publish skin ${revision}`)
    assert.notEqual(lastSent('file'), exported)
    assert.deepEqual(bytesOf(lastSent('file')), bytesOf(exported))
    assert.deepEqual(bytesOf(lastSent('img')), drawPreview(importPng(bytesOf(exported)).skin))
  })
})
