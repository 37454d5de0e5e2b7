import assert from 'node:assert/strict'
import { readApiKey, readBaseURL } from '@agentdir/kit'
import { startProvider, textsOf } from '../../../tests/providers'
import { KEYS, keysUsed, startOn } from './model-settings-setup'

describe('host: settings of models', () => {
  describe('as people type them', () => {
    it('reads an address where its meaning is plain', () => {
      for (const [typed, meant] of [
        ['api.example.com/v1', 'https://api.example.com/v1'],
        [' "https://api.example.com/v1/chat/completions/"。', 'https://api.example.com/v1'],
        ['ｈｔｔｐｓ：／／api.example.com/v1/', 'https://api.example.com/v1'],
        ['https://example.com/v1/messages', 'https://example.com/v1'],
        ['https://example.com/v1/models', 'https://example.com/v1'],
        ['https://example.com/v1beta/models/gemini:generateContent', 'https://example.com/v1beta'],
        ['https://example.com/models', 'https://example.com/models'],
        ['localhost:11434', 'http://localhost:11434/v1'],
        ['http://ollama:11434/api/chat', 'http://ollama:11434/v1'],
        ['192.168.1.5:3000/v1', 'http://192.168.1.5:3000/v1'],
        ['203.0.113.1:3000/v1', 'https://203.0.113.1:3000/v1'],
        ['sk-a-key-in-the-wrong-field'],
        ['ftp://example.com'],
        ['https://me:secret@example.com/v1'],
        ['https://example.com/v1/chat/completions?key=secret'],
      ]) {
        assert.equal(readBaseURL(typed), meant, typed)
      }
    })

    it('reads a key without what came along with it', () => {
      for (const typed of [
        'sk-a1。',
        ' “sk-a1” ',
        'Bearer "sk-a1"',
        'ｓｋ－ａ１',
        'sk-a1\u200b\n',
      ]) {
        assert.equal(readApiKey(typed), 'sk-a1', typed)
      }
      for (const typed of ['密钥 sk-a1', 'sk-a1\nsk-b2']) assert.equal(readApiKey(typed), undefined)
    })

    it('answers with all three typed loosely', async () => {
      const { say, replies, service, app } = await startOn('kimi', {}, ({ provider, model }) => {
        const baseURL = `${provider.baseURL.replace('http://', '')}/chat/completions`
        const apiKey = `Bearer ${provider.apiKey}。`
        return { providers: [{ ...provider, baseURL, apiKey }], chatModel: model }
      })
      await say('hi')
      assert.deepEqual(replies(), ['ok'])
      const { model } = app.get('yesimbot')
      assert.equal(model.resolveChatModel(service.model).fullId, service.chatModel)
      // An agent's folder that names another maker's model must still get the default.
      assert.throws(() => model.resolveChatModel('anthropic/claude'), /unknown model/)
    })
  })

  describe('in a request', () => {
    it('has thinking in the words of each service', async () => {
      const { checks } = await startOn('compatible')
      const disabled = { thinking: { type: 'disabled' } }
      for (const [name, thinking, fields] of [
        ['deepseek', 'off', disabled],
        ['deepseek', 'low', { thinking: { type: 'enabled' }, reasoning_effort: 'low' }],
        ['kimi', 'high', { thinking: { type: 'enabled' }, reasoning_effort: undefined }],
        ['zhipu', 'off', disabled],
        ['dashscope', 'off', { enable_thinking: false }],
        ['ollama', 'off', { reasoning_effort: 'none' }],
        ['openai-chat', 'off', { reasoning_effort: 'minimal' }],
        ['gemini-compatible', 'high', { reasoning_effort: 'high' }],
        ['anthropic', 'low', { thinking: { type: 'adaptive' }, output_config: { effort: 'low' } }],
        ['gemini', 'high', { generationConfig: { thinkingConfig: { thinkingLevel: 'high' } } }],
      ] as const) {
        const { provider, model, script, requests } = await startProvider(name)
        script('ok')
        assert.equal((await checks.test({ model, thinking }, { provider })).text, 'ok', name)
        for (const [field, value] of Object.entries(fields)) {
          assert.deepEqual(requests[0].body[field], value, `${name}: ${field}`)
        }
      }
    })
  })

  describe('with a small context', () => {
    const LONG = 'Many words fill the room. '.repeat(150)

    it('sends no more than fits, also as a fallback', async () => {
      const ollama = await startProvider('ollama')
      ollama.otherwise('local')
      const { say, replies, service } = await startOn('deepseek', {}, ({ provider }) => ({
        providers: [provider, ollama.provider],
        fallbackModel: ollama.chatModel,
        models: [{ model: ollama.chatModel, contextSize: 4096 }],
      }))
      for (let turn = 0; turn < 8; turn++) await say(LONG)
      service.script({ error: 'balance' })
      await say('the question')

      assert.equal(replies().at(-1), 'local')
      const [{ request, answer }] = ollama.answered
      const sent = request.body.messages.filter(({ role }) => role !== 'system')
      assert.equal(request.messages.length, sent.length)
      assert.ok(answer.usage.input <= 3072, `${answer.usage.input} tokens`)
      assert.match(textsOf(request, 'user').at(-1), /the question/)
    })
  })

  describe('with several keys and models', () => {
    const withKeys = ({ provider }) => ({ providers: [{ ...provider, apiKeys: [KEYS[1]] }] })

    it('gives chats the keys in turn, and moves one on at a rate limit', async () => {
      const { say, service } = await startOn('openai-chat', { keys: KEYS }, withKeys)
      for (const userId of ['a', 'b', 'a', 'a', 'b']) await say('hi', { userId })
      service.script({ error: 'rateLimit' })
      for (const userId of ['a', 'a']) await say('hi', { userId })
      assert.equal(keysUsed(service), '12112' + '122')
    })
  })

  describe('that are not saved', () => {
    it('lists the models of each kind of provider', async () => {
      const { checks, service } = await startOn('deepseek')
      assert.ok((await checks.list('main')).models.includes(service.model))
      for (const name of ['ollama', 'openai', 'anthropic', 'gemini'] as const) {
        const { provider, model } = await startProvider(name)
        assert.ok((await checks.list(provider)).models.includes(model), name)
      }
    })
  })
})
