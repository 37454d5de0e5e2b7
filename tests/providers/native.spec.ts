import assert from 'node:assert/strict'
import { PNG } from '../support/suite'
import { type Json, type StandIn, startProvider } from '.'

async function post({ baseURL, options, model }: StandIn, path: string, body: object, more = {}) {
  const [key] = options.keys
  const headers = {
    'x-api-key': key,
    'x-goog-api-key': key,
    authorization: `Bearer ${key}`,
    ...more,
  }
  const request = { method: 'POST', headers, body: JSON.stringify({ model, ...body }) }
  return (await (await fetch(baseURL + path, request)).json()) as Json
}

describe('the stand-in for Anthropic', () => {
  const user = (...content: object[]) => ({ role: 'user', content })
  const text = (text: string, more = {}) => ({ type: 'text', text, ...more })
  const MARK = { cache_control: { type: 'ephemeral' } }

  async function start() {
    const claude = await startProvider('anthropic')
    claude.otherwise({ thinking: 'Hm.', text: 'Yes.' })
    return (body: object, headers = {}) => post(claude, '/messages', body, headers)
  }

  it('binds thinking to what precedes it, unless it is told to drop it', async () => {
    const send = await start()
    const { content } = await send({ system: 'A', messages: [user(text('1'))] })
    const messages = [user(text('1')), { role: 'assistant', content }, user(text('2'))]
    assert.equal((await send({ system: 'A', messages })).type, 'message')
    assert.match((await send({ system: 'B', messages })).error.message, /different conversation/)

    const thinking = { block_binding: { prefix_mismatch_behavior: 'drop_block' } }
    const beta = { 'anthropic-beta': 'thinking-binding-controls-2026-08-01' }
    assert.match((await send({ system: 'B', messages, thinking })).error.message, /Extra inputs/)
    assert.equal((await send({ system: 'B', messages, thinking }, beta)).type, 'message')
  })

  it('caches only a long prompt, at a breakpoint, and finds it within 20 blocks', async () => {
    const send = await start()
    const read = async (...blocks: object[]) =>
      (await send({ messages: [user(...blocks)] })).usage.cache_read_input_tokens
    const long = 'four'.repeat(2000)
    const filler = (count: number) => Array.from({ length: count }, () => text(`of ${count}`))

    await read(text('short', MARK))
    assert.equal(await read(text('short', MARK)), 0)
    await read(text(long), text('a', MARK))
    assert.equal(await read(text(long, MARK)), 0)
    assert.equal(await read(text(long), ...filler(18), text('b', MARK)), 2000)
    assert.equal(await read(text(long), ...filler(19), text('b', MARK)), 0)
  })

  it('refuses what is malformed', async () => {
    const send = await start()
    const call = (id: string) => ({ role: 'assistant', content: [{ type: 'tool_use', id }] })
    const result = { type: 'tool_result', tool_use_id: 'a' }
    const image = (media_type: string, data = PNG) =>
      user({ type: 'image', source: { type: 'base64', media_type, data } })
    const wide = Buffer.from(PNG, 'base64')
    wide.writeUInt32BE(8001, 16)
    for (const [words, ...messages] of [
      [/non-empty/, user(text(''))],
      [/without `tool_result`/, call('a'), user(text('hi'))],
      [/at the beginning/, call('a'), user(text('hi'), result)],
      [/match pattern/, call('a:0')],
      [/must be unique/, call('a'), user(result), call('a'), user(result)],
      [/Input should be/, image('image/bmp')],
      [/does not match/, image('image/jpeg')],
      [/exceeds 5 MB/, image('image/png', 'A'.repeat(5_242_884))],
      [/8000 pixels/, image('image/png', wide.toString('base64'))],
      [/Found 5/, user(...[...'abcde'].map((letter) => text(letter, MARK)))],
    ] as [RegExp, ...object[]][]) {
      assert.match((await send({ messages })).error.message, words)
    }
  })
})

describe('the stand-in for Gemini', () => {
  it('refuses what is malformed, and blocks a moderated prompt', async () => {
    const gemini = await startProvider('gemini', { moderated: ['taboo'] })
    const send = (body: object) => post(gemini, `/models/${gemini.model}:generateContent`, body)
    const user = (part: object) => ({ role: 'user', parts: [part] })
    const hi = user({ text: 'hi' })
    const call = (more = {}) => ({
      role: 'model',
      parts: [{ functionCall: { name: 'f' }, ...more }],
    })
    const result = user({ functionResponse: { name: 'f', response: {} } })
    const offering = (a: object) => ({
      contents: [hi],
      tools: [{ functionDeclarations: [{ name: 'f', parameters: { properties: { a } } }] }],
    })
    for (const [words, body] of [
      [/immediately after a user turn/, { contents: [call(), result] }],
      [/number of function response parts/, { contents: [hi, call(), hi] }],
      [/missing a thought_signature/, { contents: [hi, call(), result] }],
      [/Corrupted/, { contents: [hi, call({ thoughtSignature: 'x' }), result] }],
      [/image\/gif/, { contents: [user({ inlineData: { mimeType: 'image/gif' } })] }],
      [/Unknown name "const"/, offering({ const: 1 })],
      [/only allowed for STRING/, offering({ enum: ['x'] })],
    ] as const) {
      assert.match((await send(body)).error.message, words)
    }
    assert.deepEqual(await send({ contents: [user({ text: 'taboo' })] }), {
      promptFeedback: { blockReason: 'SAFETY' },
    })
  })
})

describe("the stand-in for OpenAI's Responses API", () => {
  it('refuses what is malformed', async () => {
    const openai = await startProvider('openai')
    const list = { type: 'object', properties: { a: { type: 'array' } } }
    for (const [words, body] of [
      [/not persisted/, { input: [{ type: 'reasoning', id: 'rs_1' }] }],
      [/not be verified/, { input: [{ type: 'reasoning', encrypted_content: 'x' }] }],
      [/No tool output/, { input: [{ type: 'function_call', call_id: 'a', arguments: '{}' }] }],
      [/No tool call/, { input: [{ type: 'function_call_output', call_id: 'a' }] }],
      [/missing items/, { input: [], tools: [{ name: 'f', parameters: list }] }],
      [/to be false/, { input: [], tools: [{ name: 'f', parameters: list, strict: true }] }],
    ] as const) {
      const { error } = await post(openai, '/responses', { store: false, ...body })
      assert.match(error.message, words)
    }
  })
})
