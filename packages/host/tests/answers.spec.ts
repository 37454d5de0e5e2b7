import assert from 'node:assert/strict'
import { APICallError } from '@ai-sdk/provider'
import { resultsOf, SERVICES, textsOf } from '../../../tests/providers'
import { diagnose } from '../src/models/failure'
import { separateThoughts } from '../src/models/reasoning'
import { callsIn } from '../src/models/written-calls'
import { APOLOGY, ARGS, CALL, delta, events, INPUT, SCHEMA, startOn } from './answers-setup'

describe('host: reading answers', () => {
  describe("Gemini's thought signatures", () => {
    for (const id of ['google', 'my-gemini', 'gemini.free']) {
      it(`go back through a provider with the id "${id}"`, async () => {
        const { service, turn } = await startOn('gemini-compatible', { id })
        assert.equal(await turn({ calls: [{ name: 'roll' }, { name: 'roll' }] }, 'Six'), 'Six')
        const { tool_calls } = service.requests[1].body.messages.find((it) => it.tool_calls)
        const signatures = tool_calls.map((it) => it.extra_content?.google.thought_signature)
        assert.deepEqual(signatures, [btoa('thoughts before call_1'), undefined])
      })
    }
  })

  describe('protocol text', () => {
    const dsml = (bar) =>
      `<D_tool_calls>\n<D_invoke name="roll">\n<D_parameter name="sides" string="false">6</D_parameter>\n<D_parameter name="label" string="true">7</D_parameter>\n</D_invoke>\n</D_tool_calls>`.replaceAll(
        'D_',
        `${bar}DSML${bar}`,
      )

    it('runs a call that was written as text, in the form of any model', async () => {
      const { service, turn, rolled } = await startOn('compatible')
      for (const markup of [
        ...['｜', '｜｜', '|', '‖'].map(dsml),
        `<｜tool▁calls▁begin｜><｜tool▁call▁begin｜>function<｜tool▁sep｜>roll\n\`\`\`json\n${ARGS}\n\`\`\`<｜tool▁call▁end｜><｜tool▁calls▁end｜>`,
        `<｜tool▁calls▁begin｜><｜tool▁call▁begin｜>roll<｜tool▁sep｜>${ARGS}<｜tool▁call▁end｜>`,
        `<tool_call>\n${CALL}\n</tool_call>\nIt is a three!`,
        '<tool_call>\n<function=roll>\n<parameter=sides>\n6\n</parameter>\n<parameter=label>\n7\n</parameter>\n</function>\n</tool_call>',
        '<tool_call>roll\n<arg_key>sides</arg_key>\n<arg_value>6</arg_value>\n<arg_key>label</arg_key><arg_value>7</arg_value></tool_call>',
        '<minimax:tool_call><invoke name="roll"><parameter name="sides">6</parameter><parameter name="label">7</parameter></invoke></minimax:tool_call>',
        `<|tool_calls_section_begin|><|tool_call_begin|>functions.roll:0<|tool_call_argument_begin|>${ARGS}<|tool_call_end|><|tool_calls_section_end|>`,
        `<|python_tag|>{"type": "function", "name": "roll", "parameters": ${ARGS}}<|eom_id|>`,
        `<function=roll>${ARGS}</function>`,
        `<|start|>assistant<|channel|>commentary to=functions.roll <|constrain|>json<|message|>${ARGS}<|call|>`,
        `[TOOL_CALLS]roll[ARGS]${ARGS}`,
        `[TOOL_CALLS][${CALL}]`,
      ]) {
        assert.equal(await turn(`Rolling.\n${markup}`, 'Six'), 'Rolling.|Six', markup)
        assert.deepEqual(rolled.splice(0), [INPUT], markup)
        assert.equal(resultsOf(service.requests.at(-1)).at(-1).text, 'roll number 1')
      }
      const remembered = new Set(textsOf(service.requests.at(-1), 'assistant'))
      assert.deepEqual([...remembered], ['Rolling.', 'Six'])
    })

    it('finds thoughts in linear time', () => {
      for (const piece of [' ', '<think>', '</think>', '`']) {
        const started = process.cpuUsage()
        separateThoughts([{ type: 'text', text: `a${piece.repeat(200_000 / piece.length)}!` }])
        assert.ok(process.cpuUsage(started).user < 1_000_000, piece)
      }
    })

    it('reads written calls in linear time', () => {
      const tools = [{ type: 'function', name: 'roll', inputSchema: SCHEMA }] as const
      for (const piece of [
        '<parameter=a>',
        '</parameter>',
        '<arg_key>a',
        '<function=roll>',
        '{"',
        ' ',
        '<',
      ]) {
        const started = process.cpuUsage()
        callsIn(`<tool_call>roll\n${piece.repeat(200_000 / piece.length)}!</tool_call>`, [...tools])
        assert.ok(process.cpuUsage(started).user < 1_000_000, piece)
      }
    })
  })

  describe('HTTP 200 without a stream', () => {
    for (const type of ['openai-compatible', 'deepseek', 'openai', 'anthropic', 'google']) {
      it(`names baseURL when ${type} is given a web page`, async () => {
        const entry = ({ origin }) => ({ type, baseURL: origin })
        const { service, turn, spent, errors } = await startOn('relay', { entry })
        assert.match(await turn(), APOLOGY)
        assert.deepEqual([errors[0].field, spent, service.refusals.length], ['baseURL', [], 1])
        assert.match(errors[0].message, /a web page, "New API".*\/v1/)
      })
    }
  })

  describe('an answer that ends badly', () => {
    const half = 'The first half and the second'

    for (const [name, step] of Object.entries({
      'in the middle of a chunk': { text: half, fault: 'cut' },
      'with the connection': { text: half, fault: 'reset' },
      'between two chunks': events(delta(half)),
    })) {
      it(`is retried and charged by estimate if it ends ${name}`, async () => {
        const { turn, spent } = await startOn('zhipu')
        assert.equal(await turn(step, 'Whole'), 'Whole')
        assert.deepEqual(
          spent.map((it) => it.estimated),
          [true],
        )
        assert.ok(spent[0].inputTokens > 50 && spent[0].outputTokens > 0)
      })
    }
  })

  for (const name of ['deepseek', 'anthropic', 'gemini', 'openai'] as const) {
    it(`retries a cut stream, and uses a whole answer, in the protocol of ${name}`, async () => {
      const { service, turn, rolled, spent } = await startOn(name)
      const call = { thinking: 'hm', calls: [{ name: 'roll', input: INPUT }], fault: 'unstreamed' }
      assert.equal(await turn({ text: 'Half of an answer', fault: 'cut' }, call, 'Six'), 'Six')
      assert.deepEqual([rolled, spent.length, service.refusals], [[INPUT], 1, []])
    })
  }

  describe('a refusal', () => {
    it("is known by each service's words for it", () => {
      const kinds = { rateLimit: 'transient' }
      const request = {
        model: 'm',
        headers: {},
        body: { messages: [] },
        system: '',
        messages: [],
        tools: [],
      }
      const state = { options: { contextTokens: 9, keys: [] }, answered: [] }
      for (const [name, { errors }] of Object.entries(SERVICES)) {
        for (const [error, reply] of Object.entries(errors)) {
          const { status, body } = reply(request, state)
          if (status === 200) continue
          assert.equal(diagnosed(status, JSON.stringify(body)).kind, kinds[error] ?? error, name)
        }
      }
    })

    it('is one also when Gemini blocks a request with HTTP 200', async () => {
      const { service, say, errors } = await startOn('gemini')
      service.options.moderated = ['forbidden']
      service.otherwise('Fine')
      await say('something forbidden')
      assert.equal(errors[0].name, 'FlaggedRequestError')
    })

    it('is told from others that sound alike', () => {
      for (const [status, body, kind] of [
        [400, 'registry.ollama.ai/library/llama3.2-vision does not support tools', 'no-tools'],
        [404, 'No endpoints found that support tool use.', 'no-tools'],
        [400, '"auto" tool choice requires --enable-auto-tool-choice', 'no-tools'],
        [400, 'Function calling is not enabled for models/gemma-3', 'no-tools'],
        [400, 'This model does not support tool_choice', 'rejected'],
        [400, 'Output data may contain inappropriate content.', 'censored'],
        [429, 'Free allocated quota exceeded.', 'balance'],
        [404, '404 page not found', 'address'],
        [404, '<html><img src="image.png">model</html>', 'address'],
        [500, '<!DOCTYPE html><title>Oops</title><img src="image.png">', 'transient'],
      ]) {
        assert.equal(diagnosed(status, body).kind, kind, body)
      }
    })
  })
})

function diagnosed(statusCode, responseBody) {
  const facts = { message: '', url: '', requestBodyValues: {} }
  return diagnose(new APICallError({ ...facts, statusCode, responseBody }), 'm')
}
