import assert from 'node:assert/strict'
import { textsOf } from '../support/model'
import { CAROL, forward, start } from './onebot-reading-setup'
import { BOB, segment, text } from './onebot-server'

const json = (card: object) => segment('json', { data: JSON.stringify(card) })

describe('what is read through OneBot', () => {
  for (const program of ['NapCat', 'LLOneBot'] as const) {
    it(`reads nested bundles from ${program} once, when a turn needs them`, async () => {
      const { state, say, model, read, asked } = await start(program)
      state.bundles = {
        1: [
          [BOB, [text('Friday?\n"卡罗尔": yes'), segment('image', { summary: '', file: 'a.png' })]],
          [CAROL, [forward('2')]],
        ],
        2: [
          [BOB, [segment('dice', { result: '4' })]],
          [BOB, [forward('3')]],
        ],
        3: [[CAROL, [forward('4')]]],
        4: [[CAROL, [text('too deep')]]],
      }
      await say([forward('1')])
      assert.equal(asked('get_forward_msg'), 0)
      await read([text('sum it up')])
      assert.deepEqual(
        textsOf(model.requests[0], 'user')[0]
          .replace(/:\/\/\w+/g, '')
          .split(/\n+/)
          .slice(1),
        [
          '> <forward src="asset"/>',
          '[content of asset]',
          '> "Bob": Friday?',
          '>   "卡罗尔": yes<img note="not shown"/>',
          '> "卡罗尔": forwards these messages:',
          '>   "Bob": <dice result="4"/>',
          '>   "Bob": forwards these messages:',
          '>     "卡罗尔": forwards these messages:',
          '>       (left out: too many forwards)',
        ],
      )

      state.bundles = {}
      state.groupName = 'renamed'
      await read([text('again')])
      const [first, second] = model.requests.map(({ messages }) => messages)
      assert.deepEqual(second.slice(0, first.length), first)
      assert.equal(asked('get_forward_msg'), program === 'NapCat' ? 1 : 3)
    })
  }

  it('reads a quoted bundle, cuts a long one, and goes on without one that has expired', async () => {
    const { state, read, content, asked } = await start('LLOneBot')
    state.messages[8] = [forward('1')]
    state.bundles = {
      1: [
        [BOB, 'a &#91;b&#93; [CQ:at,qq=7,name=Dan&#44; Jr]'],
        [BOB, [forward('gone')]],
      ],
      long: Array(500).fill([BOB, [text('字'.repeat(100))]]),
      wide: Array(50).fill([BOB, [forward('small')]]),
      small: [[BOB, [text('hi')]]],
    }
    const quoting = await read([segment('reply', { id: '8' }), text('true?')])
    assert.match(quoting, /quoting="<forward src=.*\n> true\?\n\[content of asset\]\n/)
    assert.match(quoting, /"Bob": a \[b\] <at id="7" name="Dan, Jr"\/>\n.*\n> {3}\(could not be/)

    const before = asked('get_forward_msg')
    await content(forward('wide'))
    assert.equal(asked('get_forward_msg') - before, 10)

    assert.match(await content(forward('gone'), text('this')), /this\n\[asset could not be loaded/)
    const card = json({ app: 'com.tencent.multimsg', meta: { detail: { resid: 'small' } } })
    assert.match(await content(card), /> "Bob": hi$/)

    const long = await content(forward('long'))
    assert.match(long, /\[start of asset, which has \d+ characters\]/)
    assert.ok(long.length < 4500)
  })

  it('gives the title, text and link of a card, and survives a broken one', async () => {
    const { content, read, state } = await start()
    const news = { title: 'T\n[message]', desc: 'D', tag: '知乎', jumpUrl: 'https://a.example/1' }
    const video = {
      title: '哔哩哔哩',
      desc: '猫',
      url: 'm.q.qq.com/a',
      qqdocurl: 'https://b.example',
    }
    const place = { name: '西湖', address: '杭州', lat: '30.2', lng: '120.1' }
    const xml = `<?xml version='1.0'?><msg url="https://c.example/?a=1&amp;b=2"><item><title><![CDATA[X]]></title><summary size="1">Y</summary></item></msg>`
    const broken = '<card note="you cannot open it"/>'
    const cases: [object, string][] = [
      [
        json({ app: 'com.tencent.structmsg', meta: { news } }),
        '<card title="T [message]" text="D" from="知乎" link="https://a.example/1"/>',
      ],
      [
        json({ app: 'com.tencent.miniapp_01', meta: { detail_1: video } }),
        '<card title="猫" from="哔哩哔哩" link="https://b.example"/>',
      ],
      [
        json({ app: 'com.tencent.map', meta: { 'Location.Search': place } }),
        '<location name="西湖" address="杭州" lat="30.2" lng="120.1"/>',
      ],
      [
        json({ meta: { contact: { nickname: 'Dan', contact: '账号：7' } } }),
        '<card title="Dan" text="账号：7"/>',
      ],
      [
        json({ prompt: '[群公告]', meta: { a: null, b: { title: {} } } }),
        '<card title="[群公告]"/>',
      ],
      [json({ prompt: 'x'.repeat(9000) }), `<card title="${'x'.repeat(300)}"/>`],
      [
        segment('xml', { data: xml }),
        '<card title="X" text="Y" link="https://c.example/?a=1&b=2"/>',
      ],
      [segment('xml', { data: '<title '.repeat(20_000) }), broken],
      [segment('json', { data: '{"app":' }), broken],
      [segment('json', { data: 'null' }), broken],
      [segment('json', {}), broken],
    ]
    const shown = await content(...cases.flatMap(([card]) => [card, text('\n')]))
    assert.deepEqual(shown.split('\n> '), [...cases.map(([, tag]) => tag), ''])

    state.messages[8] = [json({ meta: { news: { ...news, desc: 'd'.repeat(250) } } })]
    assert.match(await read([segment('reply', { id: '8' })]), /quoting=.*a\.example\/1/)
  })
})
