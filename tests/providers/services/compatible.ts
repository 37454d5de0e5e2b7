import { chatCompletions, error } from '../protocols/chat-completions'
import type { Service } from '../service'

/** No service in particular: the protocol alone, for tests of faults that any server can have. */
export const compatible: Service = {
  protocol: chatCompletions({ thinking: 'reasoning_content' }),
  type: 'openai-compatible',
  basePath: '/v1',
  models: ['chat', 'small'],
  errors: {
    key: () => error(401, 'Invalid API key'),
    balance: () => error(402, 'Insufficient balance'),
    model: ({ model }) => error(404, `The model ${model} does not exist`),
    overflow: () => error(400, 'The context length is exceeded'),
    rateLimit: () => error(429, 'Rate limit reached'),
  },
  rules: [],
}
