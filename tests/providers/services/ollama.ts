import { chatCompletions, error, plainUsage } from '../protocols/chat-completions'
import { imagesOf, promptOf, type Request, type Service, type State, tokensIn } from '../service'

const invalid = (message: string) => error(400, message, { type: 'invalid_request_error' })

// openai/openai.go, decodeImageURL
const IMAGES = ['image/jpeg', 'image/jpg', 'image/png', 'image/webp']

/** Drops the oldest messages in silence, but never the system prompt or the last: server/prompt.go */
function whatFits(request: Request, { options }: State) {
  const messages = [...request.messages]
  const fits = () => tokensIn(promptOf({ ...request, messages })) <= options.contextTokens
  while (messages.length > 1 && !fits()) messages.shift()
  return { ...request, messages }
}

/** Ollama on a small computer. Paths are in ollama/ollama. It takes any key. */
export const ollama: Service = {
  // openai/openai.go, Delta and Usage
  protocol: chatCompletions({ thinking: 'reasoning', usage: plainUsage }),
  type: 'openai-compatible',
  basePath: '/v1',
  // The second stands for the models whose template has no tools.
  models: ['qwen3-vl:8b', 'gemma3:4b'],
  // Below 24 GiB of video memory: docs/context-length.mdx
  contextTokens: 4096,
  seen: whatFits,
  pages: {
    // docs.ollama.com/api/ps
    '/api/ps': ({ options }) => ({
      models: [{ name: options.model, context_length: options.contextTokens }],
    }),
  },
  errors: {
    // server/routes.go, ChatHandler
    model: ({ model }) => error(404, `model '${model}' not found`, { type: 'not_found_error' }),
  },
  rules: [
    // server/images.go, errCapabilityTools; server/routes.go, handleScheduleError
    ({ model, tools }) =>
      model === 'gemma3:4b' &&
      tools.length > 0 &&
      invalid(`registry.ollama.ai/library/${model} does not support tools`),
    (request) =>
      imagesOf(request).some(({ mediaType }) => !IMAGES.includes(mediaType)) &&
      invalid('invalid image input'),
  ],
}
