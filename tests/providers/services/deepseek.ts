import {
  chatCompletions,
  error,
  hasUnansweredCall,
  plainUsage,
} from '../protocols/chat-completions'
import { imagesOf, promptOf, type Request, type Service, tokensIn } from '../service'

const refusal = (message: string, status = 400, type = 'invalid_request_error') =>
  error(status, message, { type, param: null, code: 'invalid_request_error' })

// On unless it is turned off: SillyTavern/SillyTavern#5526
const thinks = ({ body }: Request) => body.thinking?.type !== 'disabled'

export const deepseek: Service = {
  protocol: chatCompletions({
    thinking: 'reasoning_content',
    thinks,
    // @ai-sdk/deepseek, src/chat/deepseek-chat-api-types.ts
    usage: (usage) => ({
      ...plainUsage(usage),
      prompt_cache_hit_tokens: usage.cached,
      prompt_cache_miss_tokens: usage.input - usage.cached,
    }),
  }),
  type: 'deepseek',
  basePath: '',
  // `deepseek-chat` is retired: @ai-sdk/deepseek, docs/30-deepseek.mdx
  models: ['deepseek-flash', 'deepseek-v4-pro', 'deepseek-v4-flash'],
  errors: {
    // continuedev/continue#11820
    key: ({ headers }) =>
      refusal(
        `Authentication Fails, Your api key: ****${headers.authorization?.slice(-4)} is invalid`,
        401,
      ),
    // harry0703/MoneyPrinterTurbo#770
    balance: () => refusal('Insufficient Balance', 402, 'unknown_error'),
    // farion1231/cc-switch#7278
    model: ({ model }) =>
      refusal(
        `The supported API model names are deepseek-flash, deepseek-v4-pro, but you passed ${model}`,
      ),
    // 666ghj/BettaFish#108
    moderated: () => refusal('Content Exists Risk'),
    // bytedance/deer-flow#66
    overflow(request, { options }) {
      const tokens = tokensIn(promptOf(request))
      return refusal(
        `This model's maximum context length is ${options.contextTokens} tokens. However, you ` +
          `requested ${tokens} tokens (${tokens} in the messages, 0 in the completion). ` +
          'Please reduce the length of the messages or completion.',
      )
    },
  },
  rules: [
    // nesquena/hermes-webui#2297. Flash sees images: langgenius/dify-official-plugins#3867
    (request) =>
      request.model === 'deepseek-v4-pro' &&
      imagesOf(request).length > 0 &&
      refusal(
        'Failed to deserialize the JSON body into the target type: messages[1]: unknown variant ' +
          '`image_url`, expected `text` at line 1 column 460917',
      ),
    // NousResearch/hermes-agent#16137. Some report it of messages without calls too (#16021),
    // and of an empty text (#18263). This is the strictest reading.
    (request) =>
      thinks(request) &&
      request.body.messages.some(
        (message) => message.role === 'assistant' && !message.reasoning_content,
      ) &&
      refusal('The `reasoning_content` in the thinking mode must be passed back to the API.'),
    // langgenius/dify#32222
    (request) =>
      hasUnansweredCall(request) &&
      refusal(
        "An assistant message with 'tool_calls' must be followed by tool messages responding to " +
          "each 'tool_call_id'. (insufficient tool messages following tool_calls message)",
      ),
  ],
}
