import assert from 'node:assert/strict'
import { PNG } from '../support/suite'
import { type Options, type ServiceName, type StandIn, startProvider } from '.'

const HELLO = { role: 'user', content: 'Hello' }
const CALL = {
  role: 'assistant',
  tool_calls: [{ id: 'c', type: 'function', function: { name: 'f', arguments: '{}' } }],
}
const RESULT = { role: 'tool', tool_call_id: 'c', content: '1' }
const UNANSWERED = { messages: [HELLO, { ...CALL, reasoning_content: 'Hm.' }, HELLO] }

const tool = (parameters: object, name = 'f') => ({
  tools: [{ type: 'function', function: { name, parameters } }],
})
const property = (schema: unknown) => tool({ type: 'object', properties: { p: schema } })
const image = (type: string) => ({
  messages: [
    {
      role: 'user',
      content: [{ type: 'image_url', image_url: { url: `data:image/${type};base64,${PNG}` } }],
    },
  ],
})

async function post({ baseURL, model, provider }: StandIn, fields: object = {}) {
  const response = await fetch(`${baseURL}/chat/completions`, {
    method: 'POST',
    headers: { authorization: `Bearer ${provider.apiKey}` },
    body: JSON.stringify({ model, messages: [HELLO], ...fields }),
  })
  return `${response.status} ${await response.text()}`
}

/** For each service, fields of a request and how it refuses them. */
const REFUSED: Partial<Record<ServiceName, [object, RegExp][]>> = {
  'openai-chat': [
    [{ model: 'gpt-9' }, /^404.*does not exist/],
    [{ max_tokens: 9 }, /^400.*max_completion_tokens/],
    [{ temperature: 0.7 }, /^400.*Only the default/],
    [UNANSWERED, /^400.*must be followed by tool messages/],
    [{ messages: [HELLO, RESULT] }, /^400.*must be a response/],
    [tool({ type: 'object', anyOf: [] }), /^400.*at the top level/],
    [property({ type: ['string', 'array'] }), /^400.*missing items/],
  ],
  deepseek: [
    [{ model: 'deepseek-chat' }, /^400.*supported API model names/],
    [{ model: 'deepseek-v4-pro', ...image('png') }, /^400.*unknown variant/],
    [{ messages: [HELLO, CALL, RESULT] }, /^400.*must be passed back/],
    [UNANSWERED, /^400.*insufficient tool messages/],
  ],
  'gemini-compatible': [
    [{ messages: [HELLO, CALL, RESULT] }, /^400 \[.*missing a thought_signature/],
    [image('gif'), /^400.*Unsupported MIME type/],
    [property({ type: ['string', 'null'] }), /^400.*cannot start list/],
    [property({ type: 'integer', enum: [1] }), /^400.*only allowed for STRING/],
    [property({ type: 'array' }), /^400.*missing field/],
    [property({ type: 'string', properties: {} }), /^400.*only allowed for OBJECT/],
  ],
  kimi: [
    [property({ enum: ['a'] }), /^400.*'properties.p': type is not defined/],
    [property(true), /^400.*must be an object/],
    [property({ type: 'string', anyOf: [{}] }), /^400.*when using anyOf/],
    [property({ type: 'string', $ref: '#/$defs/a' }), /^400.*when using \$ref/],
    [property({ $ref: '#/definitions/a' }), /^400.*references must start/],
    [tool({}), /^400.*type is required/],
    [tool({ type: 'object' }, '21st'), /^400.*function name/],
    [{ messages: [HELLO, CALL, RESULT] }, /^400.*reasoning_content is missing.*index 1/],
    [{ temperature: 0.7 }, /^400.*only 1 is allowed/],
    [{ thinking: { type: 'enabled' }, reasoning_effort: 'low' }, /^400.*cannot specify both/],
  ],
  zhipu: [[{ model: 'glm-0' }, /^400.*1211/]],
  dashscope: [
    [{ model: 'qwen3-32b' }, /^400.*enable_thinking must be set to false/],
    [UNANSWERED, /^400.*must be followed by tool messages/],
    [image('png'), /^400.*must be larger than 10/],
  ],
  ollama: [
    [{ model: 'llama9' }, /^404.*not found/],
    [{ model: 'gemma3:4b', ...tool({ type: 'object' }) }, /^400.*does not support tools/],
    [image('gif'), /^400.*invalid image input/],
  ],
  relay: [
    [{ model: 'gpt-9' }, /^503.*无可用渠道/],
    [image('gif'), /^500.*mime type is not supported/],
  ],
}

describe('the rules of the chat-completions services', () => {
  for (const [name, cases] of Object.entries(REFUSED)) {
    it(`${name} takes a plain request, and refuses each that breaks a rule`, async () => {
      const service = await startProvider(name as ServiceName)
      service.otherwise('Hi.')
      assert.match(await post(service, property({ type: 'string' })), /^200.*Hi\./)
      for (const [fields, refusal] of cases) assert.match(await post(service, fields), refusal)
      assert.equal(service.refusals.length, cases.length)
    })
  }

  it('refuses by the state of the account', async () => {
    const service = await startProvider('deepseek')
    service.otherwise('Hi.')
    const usual = { ...service.options }
    const withOptions = (options: Partial<Options>) => {
      Object.assign(service.options, usual, options)
      return post(service)
    }
    assert.match(await withOptions({ keys: [] }), /^401/)
    assert.match(await withOptions({ keysWithoutBalance: usual.keys }), /^402/)
    assert.match(await withOptions({ moderated: ['Hello'] }), /^400.*Content Exists Risk/)
    assert.match(await withOptions({ contextTokens: 1 }), /^400.*maximum context length/)
    assert.match(await withOptions({}), /^200.*"prompt_cache_hit_tokens":0/)
    assert.match(await withOptions({}), /^200.*"prompt_cache_miss_tokens":0/)
  })

  it('ollama drops in silence what does not fit', async () => {
    const service = await startProvider('ollama')
    service.script('Hi.')
    const long = { role: 'user', content: 'word '.repeat(4000) }
    assert.match(await post(service, { messages: [long, HELLO] }), /^200/)
    assert.deepEqual(
      service.requests[0].messages.map(({ texts }) => texts),
      [['Hello']],
    )
  })

  it('a relay lists its models under /v1, and gives its web page elsewhere', async () => {
    const service = await startProvider('relay')
    const headers = { authorization: `Bearer ${service.provider.apiKey}` }
    const { data } = await (await fetch(`${service.baseURL}/models`, { headers })).json()
    assert.deepEqual(data, [{ id: service.model, object: 'model' }])
    assert.equal((await fetch(`${service.baseURL}/models`)).status, 401)
    assert.match(await post({ ...service, baseURL: service.origin }), /^200 <!doctype html>/)
  })
})
