import assert from 'node:assert/strict'
import { readSpeech } from '../src/speech'

const read = (text: string) => readSpeech(text, ['roll'])
const CALL = '{"name": "roll", "arguments": {"sides": 6}}'
const fenced = (code: string) => `\`\`\`json\n${code}\n\`\`\``

describe('kit: speech', () => {
  it("takes out a model's special tokens, and what it wrote beyond its turn", () => {
    for (const text of [
      'Hello<|im_end|>',
      'Hello<|im_end|>\n<|im_start|>user\nThanks',
      '<|im_start|>assistant\nHello<|endoftext|>',
      'Hello<｜end▁of▁sentence｜>',
      'Hello<|eot_id|><|start_header_id|>user',
      'Hello<end_of_turn>',
      'Hello</s>',
      '<|begin_of_box|>Hello<|end_of_box|>',
      '<|channel|>analysis<|message|>Greet.<|end|><|start|>assistant<|channel|>final<|message|>Hello<|return|>',
      'analysisWe greet.assistantfinalHello',
    ]) {
      assert.deepEqual(read(text), { speech: 'Hello', markup: undefined }, text)
    }
  })

  it('takes out copies of what the host and core write', () => {
    for (const text of [
      '[message id="1" sender="a]b" time="2026-01-01T00:00Z"]\n> hi\n> there\nHello',
      '[message id="2" sender="bot"] Hello',
      'Hello\n[event type="due"]\n> wake up',
      '[already sent by you time="2026-01-01T00:00Z"]\nHello',
      '[summary of the earlier conversation. It is gone]\n> we spoke\nHello',
      '[From the system: if there is nothing to say, write only [silent]] Hello',
      '[From the system: your notes.]\n[{"about":"channel","notes":["a secret"]}]\nHello',
      'Hello\n[{"about":{"id":"1"},"notes":["a secret"]}]',
      '[answer what you have not yet answered]Hello',
      '[An image, described: "a dot"]\nHello',
      '[What tools gave you earlier: "[1, 2]"]\nHello',
      '[left out: the content filter refused it] Hello',
      'Hello [silent]',
      '[SILENT]\nHello',
    ]) {
      assert.equal(read(text).speech, 'Hello', text)
    }
  })

  it('knows the word for silence in its usual disguises', () => {
    for (const text of [
      '[silent]',
      '[Silent].',
      '`[silent]`',
      '**[silent]**',
      '[silent]<|im_end|>',
    ]) {
      assert.equal(read(text).speech, '[silent]', text)
    }
  })

  it('leaves alone what only speaks of markup, or looks a little like it', () => {
    for (const text of [
      `Qwen writes:\n${fenced(`<tool_call>${CALL}</tool_call>`)}`,
      `${fenced(CALL)}\nThat is how a call looks.`,
      fenced('{"name": "other", "arguments": {}}'),
      'It ends with `<|im_end|>`, and `[silent]` or `[From the system: x]` are ours.',
      'Qwen puts calls in a <tool_call> tag, and <function> is another.',
      '{"name": "roll", "price": 3}',
      '[message me](https://example.com) or [silent](https://example.com)\n> a quote',
      '[event] starts at <s>six</s>',
      '好的~~~',
      'See https://example.com/?to=functions.js and\n[other(a=1)]',
    ]) {
      assert.deepEqual(read(text), { speech: text, markup: undefined })
    }
  })

  it('finds calls in forms that nobody reads', () => {
    for (const markup of [
      '[roll(sides=6)]',
      '```tool_code\nprint(default_api.roll(sides=6))\n```',
      '<|tool_call>call:roll{sides:6}<tool_call|>',
      '<tool_response>\n{"rolled": 6}\n</tool_response>',
      '[call of roll: {"sides":6}]',
      '<tool_call>',
    ]) {
      assert.deepEqual(read(`Wait.\n${markup}`), { speech: 'Wait.', markup })
    }
  })

  it('finds markup behind a fence that is never closed', () => {
    assert.equal(read(`\`\`\`\n<tool_call>${CALL}`).markup, `<tool_call>${CALL}`)
  })

  it('takes linear time', () => {
    const pieces = [
      '`',
      '```\n',
      '```a',
      '~~~\n',
      ' ',
      '\n',
      '{',
      '{"',
      '{ ',
      '"name":',
      '<',
      '<|',
      '<tool_call>',
      '<tool_call> a',
      '<function=a',
      '[',
      '[message a="',
      '[message a="\n',
      '[From the system:',
      '[From the system: [',
      '[An image, described:',
      '[silent]',
      '</s>',
      'analysis',
      '<|channel|>analysis<|message|>',
      '<|im_end|>',
    ]
    for (const piece of pieces) {
      const started = process.cpuUsage()
      read(`${piece}${piece.repeat(200_000 / piece.length)}!`)
      read(`a{"name":<tool_call>${piece.repeat(200_000 / piece.length)}!`)
      assert.ok(process.cpuUsage(started).user < 1_000_000, piece)
    }
  })
})
