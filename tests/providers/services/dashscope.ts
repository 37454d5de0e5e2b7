import { chatCompletions, error, hasUnansweredCall } from '../protocols/chat-completions'
import { imagesOf, type Request, type Service } from '../service'

const refusal = (status: number, code: string, message: string) =>
  error(status, message, { type: code, param: null, code })

const invalid = (message: string) =>
  error(400, message, { type: 'invalid_request_error', code: 'invalid_parameter_error' })

const badParameter = (message: string) =>
  invalid(`<400> InternalError.Algo.InvalidParameter: ${message}`)

// The open models think unless they are told not to: OpenBMB/UltraRAG#287
const thinks = ({ model, body }: Request) => body.enable_thinking ?? model === 'qwen3-32b'

const MIN_SIDE = 11

/** QwenLM/qwen-code#2505. Only a PNG is measured here. */
function checkImages(request: Request) {
  const small = imagesOf(request)
    .filter(({ mediaType }) => mediaType === 'image/png')
    .map(({ data }) => Buffer.from(data, 'base64'))
    .map((png) => ({ width: png.readUInt32BE(16), height: png.readUInt32BE(20) }))
    .find(({ width, height }) => Math.min(width, height) < MIN_SIDE)
  return (
    small &&
    badParameter(
      'The image length and width do not meet the model restrictions. ' +
        `[height:${small.height} or width:${small.width} must be larger than 10]`,
    )
  )
}

/** Alibaba's Model Studio, also called Bailian, in its compatible mode. */
export const dashscope: Service = {
  protocol: chatCompletions({ thinking: 'reasoning_content', thinks }),
  type: 'openai-compatible',
  basePath: '/compatible-mode/v1',
  models: ['qwen3.5-plus', 'qwen3-32b'],
  errors: {
    // The words are from amidabuddha/console-chat-gpt#26, which does not give the status.
    key: () => error(401, 'Incorrect API key provided'),
    // help.aliyun.com/zh/model-studio/developer-reference/error-code
    balance: () =>
      refusal(
        400,
        'Arrearage',
        'Access denied, please make sure your account is in good standing.',
      ),
    // help.aliyun.com/document_detail/2712216.html
    overflow: (_, { options }) =>
      badParameter(`Range of input length should be [1, ${options.contextTokens}]`),
    // CommandCodeAI/command-code#813
    moderated: () =>
      refusal(
        400,
        'data_inspection_failed',
        '<400> InternalError.Algo.DataInspectionFailed: Input text data may contain inappropriate content.',
      ),
    // The limit for a minute, in OpenAI's words for an empty account: can1357/oh-my-pi#8476
    rateLimit: () =>
      refusal(
        429,
        'insufficient_quota',
        'You exceeded your current quota, please check your plan and billing details. ' +
          'For details, see: https://help.aliyun.com/zh/model-studio/error-code#token-limit',
      ),
  },
  rules: [
    // OpenBMB/UltraRAG#287
    (request) =>
      thinks(request) &&
      !request.stream &&
      invalid('parameter.enable_thinking must be set to false for non-streaming calls'),
    // QwenLM/qwen-code#606
    (request) =>
      hasUnansweredCall(request) &&
      badParameter(
        'An assistant message with "tool_calls" must be followed by tool messages responding to ' +
          'each "tool_call_id".',
      ),
    checkImages,
  ],
}
