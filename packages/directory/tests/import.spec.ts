import assert from 'node:assert/strict'
import {
  importAgent,
  ImportError,
  isCharx,
  LIMITS,
  loadDirectory,
  localizeImportNote,
} from '@agentdir/directory'
import fc from 'fast-check'
import { zipSync } from 'fflate'
import { tempFolder } from '../../../tests/support/files'
import { SEEDED } from './support'

const card = (data, version = 2) => ({
  spec: `chara_card_v${version}`,
  spec_version: `${version}.0`,
  data: { name: 'Mira', description: '{{char}} keeps a lighthouse.', ...data },
})
const json = (value) => Buffer.from(JSON.stringify(value))
const fromJson = (value) => importAgent(json(value), 'file.json')
const fromPreset = (content) =>
  fromJson({ keywords: ['Mira'], prompts: [{ role: 'system', content }] })
const lastLine = ({ files }) => files['instructions.md'].trimEnd().split('\n').at(-1)
const codes = ({ dropped }) => dropped.map(({ code }) => code)
const report = ({ dropped }) => dropped.map((note) => localizeImportNote(note, 'en-US')).join('\n')

/** The chunks of a PNG that matter to a card, with blank checksums. */
function png(texts: Record<string, Buffer>) {
  function chunk(type: string, data: string) {
    const bytes = Buffer.from(`\0\0\0\0${type}${data}\0\0\0\0`, 'latin1')
    bytes.writeUInt32BE(data.length)
    return bytes
  }
  return Buffer.concat([
    Buffer.from('89504e470d0a1a0a', 'hex'),
    chunk('IHDR', '\0'.repeat(13)),
    ...Object.entries(texts).map(([key, data]) =>
      chunk('tEXt', `${key}\0${data.toString('base64')}`),
    ),
    chunk('IEND', ''),
  ])
}

async function loadCleanly({ files }) {
  const { agent, diagnostics } = await loadDirectory(tempFolder(files))
  assert.deepEqual(diagnostics, [])
  assert.ok(agent)
  return agent
}

describe('importing a character', () => {
  it('puts a card into the instructions, and lists what it leaves out', async () => {
    const imported = fromJson(
      card(
        {
          nickname: 'Mi$&',
          system_prompt: '{{original}}Speak softly.{{// for {{char}} only}}',
          personality: '<BOT> is {{random:calm,wild}} at {{lastMessage}}.',
          scenario: '{{User}} rows ashore.',
          first_mes: 'Mind the steps, <USER>.',
          mes_example: '<START>\r\n{{user}}: Tea?\r\n{{char}}: Always.',
          post_history_instructions: 'Be brief.',
          creator_notes: 'Best on rainy days.',
          alternate_greetings: ['Ahoy.'],
          tags: [],
          extensions: { regex_scripts: [{}], depth_prompt: { prompt: 'It is night.', depth: 4 } },
        },
        3,
      ),
    )
    const { instructions, will } = await loadCleanly(imported)
    assert.deepEqual([imported.name, imported.format], ['Mira', 'card-v3'])
    assert.deepEqual(will.names, ['Mira', 'Mi$&'])
    for (const expected of [
      '\nSpeak softly.\n',
      'Mi$& keeps a lighthouse.',
      'Mi$& is calm at {{lastMessage}}.',
      'User rows ashore.',
      'Mind the steps, User.',
      'User: Tea?\nMi$&: Always.',
      'Be brief.\n\nIt is night.',
    ]) {
      assert.ok(instructions.includes(expected), expected)
    }
    assert.doesNotMatch(instructions, /rainy|START|searchKnowledge/)
    assert.match(imported.files['README.md'], /rainy/)
    assert.match(report(imported), /: data.alternate_greetings, data.extensions.regex_scripts\./)
    assert.match(report(imported), /stay as written: \{\{lastMessage\}\}/)
    for (const code of ['greeting', 'standing', 'user', 'comments', 'placeholders-fixed']) {
      assert.ok(codes(imported).includes(code), code)
    }
  })

  it('puts the lorebook into knowledge, and its constant entries into the instructions', async () => {
    const entries = [
      { keys: ['reef'], secondary_keys: ['tide'], content: '@@depth 2\n{{char}} fears it.' },
      { keys: [], comment: '../reef', content: 'Another reef.' },
      { keys: [], name: 'Oath', content: 'The lamp stays lit.', constant: true },
      { keys: ['ghost'], content: 'A spoiler.', enabled: false },
    ]
    const imported = fromJson(card({ character_book: { entries } }))
    const { instructions, files } = await loadCleanly(imported)
    assert.equal(
      imported.files['knowledge/lore/001-reef.md'],
      '---\nkeys: ["reef"]\nsecondary_keys: ["tide"]\n---\n\n# reef\n\nMira fears it.\n',
    )
    assert.match(imported.files['knowledge/lore/002-reef.md'], /Another reef/)
    assert.match(instructions, /`searchKnowledge`.*## Oath\n\nThe lamp stays lit/s)
    assert.match(imported.files['knowledge/lore/003-ghost.md'], /enabled: false.*spoiler/s)
    assert.doesNotMatch(JSON.stringify(files), /ghost/)
    assert.match(report(imported), /switched off.*: ghost/)
  })

  it("keeps an entry's logic, case and order, and makes room for the longest", async () => {
    const rules = { keys: ['Reef'], secondary_keys: ['tide'], content: 'Rocks.' }
    const entries = [
      ...[0, 1, 2, 3].map((selectiveLogic) => ({ ...rules, extensions: { selectiveLogic } })),
      { ...rules, selective: false, case_sensitive: true, insertion_order: 7 },
      { keys: ['/\\b(cat|猫)\\b/i', '/d.g/', '{{char}}', '123'], content: '灯'.repeat(3000) },
    ]
    const imported = fromJson(card({ character_book: { entries } }))
    const { lore, knowledge } = await loadCleanly(imported)
    const logics = lore.slice(0, 4).map(({ secondaryLogic }) => secondaryLogic)
    assert.deepEqual(logics, ['any', 'not_all', 'none', 'all'])
    assert.deepEqual([lore[4].secondaryKeys, lore[4].caseSensitive, lore[4].order], [[], true, 7])
    assert.deepEqual(lore[5].keys, ['cat', '猫', 'Mira', '123'])
    assert.ok(knowledge.loreTokens >= lore[5].tokens)
    assert.match(report(imported), /regular expressions.*: \/d\.g\//)
  })

  it('reads a CHARX, also behind a picture, and refuses one that it cannot', () => {
    const asset = { 'assets/icon/1.png': new Uint8Array(9) }
    const charx = Buffer.from(zipSync({ ...asset, 'card.json': json(card({}, 3)) }))
    const jpeg = Buffer.from('ffd8ffe0504b0304ffd9', 'hex')
    const { files } = fromJson(card({}, 3))
    const plain = importAgent(charx, 'a.charx')
    const behind = importAgent(Buffer.concat([jpeg, charx]), 'a.jpeg')
    assert.deepEqual([plain.files, codes(plain)], [files, ['assets']])
    assert.deepEqual([behind.files, codes(behind)], [files, ['picture', 'assets']])

    const huge = zipSync({ 'card.json': new Uint8Array(LIMITS.cardBytes + 1) }, { level: 0 })
    assert.throws(() => importAgent(huge, 'a.charx'), /more than 16 MiB/)
    assert.throws(() => importAgent(charx.subarray(0, -30), 'a.charx'), /cut short/)
    const agent = zipSync({ 'card.json': json({}), 'instructions.md': json('Hum.') })
    assert.deepEqual([isCharx(charx), isCharx(Buffer.from(agent))], [true, false])
  })

  it('finds a persona in format_user_prompt, without the frame of the message', () => {
    const from = (format_user_prompt) => fromJson({ keywords: ['Mira'], format_user_prompt })
    for (const [written, expected] of [
      ['You keep a lighthouse.', 'You keep a lighthouse.'],
      ['You are {name}. {sender} says: {prompt}', 'You are Mira.'],
      ['你守着灯塔。\n用户输入: {input}\n回答要短。', '回答要短。'],
      ['你是守塔人 {prompt}', '你是守塔人'],
    ]) {
      assert.equal(lastLine(from(written)), expected)
    }
    assert.throws(() => from('[{sender_id},{sender}]: {prompt}'), /has no prompt/)
  })

  it('points the model to the date, time and ids, which change', () => {
    const imported = fromPreset("{date} {weekday} {time_UTC+8} {time_UTC('+8')} {user_id} {bot_id}")
    assert.match(lastLine(imported), /^\(today's date[^{}]*weekday[^{}]*time[^{}]*ID\)$/)
    assert.deepEqual(codes(imported), ['placeholders-described'])
  })

  it('moves what does not fit to knowledge, and loses none of it', async () => {
    const description = '灯𠮷'.repeat(9000)
    const imported = fromJson(
      card({ description, personality: '安静', mes_example: '茶'.repeat(900) }),
    )
    const { instructions } = await loadCleanly(imported)
    const all = Object.values(imported.files).join('')
    assert.ok(Buffer.byteLength(instructions) > LIMITS.instructionsBytes - 100)
    assert.match(instructions, /searchKnowledge.*## 性格\n\n安静/s)
    assert.deepEqual(
      ['灯', '𠮷', '茶'].map((character) => all.split(character).length - 1),
      [9000, 9000, 900],
    )
    assert.deepEqual(codes(imported), ['cut', 'moved'])
    for (const { params } of imported.dropped) assert.ok(imported.files[String(params?.file)])
  })

  it('reads a PNG, preferring its version 3 card unless that is damaged', () => {
    const chara = json({ name: '米拉', first_mes: '你好' })
    const ccv3 = json(card({}, 3))
    assert.equal(importAgent(png({ chara, ccv3 }), 'a.png').format, 'card-v3')

    const older = importAgent(png({ Chara: chara, ccv3: ccv3.subarray(0, 20) }), 'renamed.jpg')
    assert.deepEqual([older.name, older.format], ['米拉', 'card-v1'])
    assert.deepEqual(codes(older), ['picture', 'damaged-chunk', 'greeting'])
  })

  it('reads a ChatLuna preset', async () => {
    const preset = `
keywords: [守塔人, keeper]
prompts:
  - { role: system, content: "你是{name}，住在海边的灯塔里。今天是{date}。回答{sender}时不要用 {{}}。" }
  - { role: user, content: 喝茶吗 }
  - { role: assistant, content: 好呀 }
format_user_prompt: "{sender}: {prompt}"
authors_note: { content: 说话简短, insertDepth: 1 }
world_lores:
  - scanDepth: 2
  - { keywords: 暗礁, content: 在灯塔北面 }
`
    const imported = importAgent(Buffer.from(`\ufeff${preset}`, 'utf16le'), 'keeper.yml')
    const { instructions, will } = await loadCleanly(imported)
    assert.deepEqual([imported.format, will.names], ['chatluna', ['守塔人', 'keeper']])
    assert.match(
      instructions,
      /你是守塔人.*回答用户时不要用 \{\}。.*说话简短.*用户: 喝茶吗\s+守塔人: 好呀/s,
    )
    assert.match(imported.files['knowledge/lore/001-暗礁.md'], /keys: \["暗礁"\].*在灯塔北面/s)
    assert.match(report(imported), /left out: format_user_prompt\..*account: \{date\}/s)
  })

  it('keeps XML tags, and takes <USER> for a name only in a card', () => {
    const text = '<user>name</user> <BOT>hi</bot>, says <char> to <USER>.'
    assert.equal(lastLine(fromPreset(text)), text)
    assert.equal(lastLine(fromJson({ persona_id: 'Mira', system_prompt: text })), text)
    assert.equal(
      lastLine(fromJson(card({ description: text }))),
      '<user>name</user> <BOT>hi</bot>, says Mira to User.',
    )
  })

  it("halves ChatLuna's closing braces only where they close doubled ones", () => {
    const nested = '{"a":{"b":1}}'
    for (const [written, expected] of [
      [nested, nested],
      ['{{"a":{{"b":1}}}}', nested],
      ['{{"a":{"b":1}}}', nested],
      [`{{ ${nested} }} ${nested}`, `{ ${nested} } ${nested}`],
      ['{{{name}}} {{name}} {user}', '{Mira} {name} User'],
    ]) {
      assert.equal(lastLine(fromPreset(written)), expected)
    }
  })

  it('reads a preset of chatluna-character', async () => {
    const preset = {
      name: 'default',
      nick_name: ['Mira', 'keeper'],
      input: 'So far: {history_new}',
      system: 'Habits {{ hums }}. You feel {status}. Answer in <message>text</message>.',
      status: 'calm',
      mute_keyword: ['hush'],
    }
    const imported = fromJson(preset)
    const { instructions, will } = await loadCleanly(imported)
    assert.deepEqual([imported.name, will.names], ['Mira', ['Mira', 'keeper']])
    assert.match(instructions, /Habits \{ hums \}\./)
    assert.doesNotMatch(instructions, /So far/)
    assert.match(
      report(imported),
      /"default".*reads: message\..*left out: input, status, mute_keyword\..*written: \{status\}/s,
    )
    assert.equal(fromJson({ ...preset, nick_name: [] }).name, 'default')
  })

  it("reads an export of AstrBot's dashboard, whose dialogue is in pairs", () => {
    const begin_dialogs = [{ user: 'Tea?', assistant: 'Always.' }]
    const imported = fromJson({
      version: '1.0',
      persona: [{ name: 'mira', prompt: 'Hum.', begin_dialogs }],
    })
    assert.match(imported.files['instructions.md'], /Hum\..*User: Tea\?\nmira: Always\./s)
    assert.deepEqual(codes(imported), ['dialogue', 'user'])
  })

  it('reads an AstrBot persona in its newer and older forms', async () => {
    const dialogue = { begin_dialogs: ['Tea?', 'Always.'] }
    const newer = fromJson({
      persona_id: 'mira',
      system_prompt: 'Hum.',
      tools: ['web'],
      ...dialogue,
    })
    const { instructions } = await loadCleanly(newer)
    assert.match(instructions, /Hum\..*User: Tea\?\nmira: Always\./s)
    assert.match(report(newer), /left out: tools\./)

    const personas = [
      { name: 'mira', prompt: 'Hum.', ...dialogue },
      { name: 'otto', prompt: 'Row.' },
    ]
    for (const older of ['persona', 'personas', 'data'].map((key) =>
      fromJson({ [key]: personas }),
    )) {
      assert.deepEqual([older.format, older.files], ['astrbot', newer.files])
      assert.match(report(older), /Only the first persona.*otto/)
    }
  })

  it('names the folder safely, and loads whatever the texts are', async () => {
    const names = ['CON', '../a:b?. ', '🌊', 'Mira, "the \\ Keeper"']
    assert.deepEqual(
      names.map((name) => fromJson(card({ name })).name),
      ['CON-agent', 'a-b', 'file', 'Mira-the-Keeper'],
    )
    const { will } = await loadCleanly(fromJson(card({ name: names[3] })))
    assert.deepEqual(will.names, ['Mira', '"the \\ Keeper"'])

    const unit = fc.constantFrom(...'a灯"\\\n\0,，{}#/. \u200b\ufeff', '\ud800', '{{char}}')
    const text = fc.string({ unit })
    const loads = fc.asyncProperty(text, text, async (name, content) => {
      const character_book = { entries: [{ name, keys: [name], content }] }
      await loadCleanly(fromJson(card({ name, nickname: content, character_book })))
    })
    await fc.assert(loads, { ...SEEDED, numRuns: 25 })
  })

  it('reads a card that was copied from a chat with its code fence', () => {
    const fenced = Buffer.from(['```json', json(card({})), '```', ''].join('\r\n'))
    assert.deepEqual(importAgent(fenced, 'card.txt'), fromJson(card({})))
  })

  it('reports a field of the wrong type', () => {
    const imported = fromJson(
      card({ personality: { calm: true }, character_book: { entries: 'x' } }),
    )
    assert.match(report(imported), /data.personality, data.character_book.entries/)
  })

  it('says why a file cannot be imported, in either language', () => {
    const cases: [string, Uint8Array, RegExp][] = [
      ['package.json', json({ name: 'a', description: 'b' }), /is not a character card/],
      ['list.json', json([{ name: 'a', prompt: 'b' }]), /is not a character card/],
      ['empty.yml', Buffer.alloc(0), /is not a character card/],
      ['noted.json', Buffer.from('// mine\n{}'), /not valid JSON/],
      ['cut.json', json(card({})).subarray(0, 30), /not valid JSON/],
      ['bad.yml', Buffer.from('keywords:\n  - a\n b: ['), /not valid YAML.*\(3:\d+\)/],
      ['photo.png', png({}), /no character card in it/],
      ['photo.jpg', Buffer.from('ffd8ffe0', 'hex'), /no character card in it/],
      ['cut.png', png({ chara: json(card({})) }).subarray(0, 80), /damaged or cut short/],
      ['card.charx', zipSync({ 'a.txt': json('') }), /card\.json/],
      ['blank.json', json(card({ description: '' })), /has no prompt/],
    ]
    for (const [file, bytes, message] of cases) {
      assert.throws(
        () => importAgent(bytes, `C:\\cards\\${file}`),
        (error) => {
          assert.ok(error instanceof ImportError)
          assert.match(error.message, message)
          assert.match(localizeImportNote(error.note, 'zh-CN'), RegExp(`^${file} \\p{sc=Han}`, 'u'))
          return true
        },
      )
    }
  })
})
