import { chatCompletions, error } from '../protocols/chat-completions'
import { imagesOf, type Service } from '../service'
import { GEMINI_IMAGES } from './gemini-compatible'

// middleware/utils.go
const refusal = (status: number, code: string, message: string) =>
  error(status, `${message} (request id: 20260324030649999)`, { type: 'new_api_error', code })

/**
 * A reseller that runs new-api in front of Gemini. Paths are in QuantumNous/new-api. What a careless
 * relay does besides, such as an error with status 200 or an answer in one piece, a test scripts.
 */
export const relay: Service = {
  protocol: chatCompletions({ thinking: 'reasoning_content' }),
  type: 'openai-compatible',
  basePath: '/v1',
  models: ['gemini-3.1-flash-lite-preview'],
  // Whoever leaves out /v1 gets its web page: router/web-router.go
  elsewhere: {
    status: 200,
    headers: { 'content-type': 'text/html; charset=utf-8' },
    body: '<!doctype html>\n<html lang="zh"><head><title>New API</title></head><body></body></html>',
  },
  errors: {
    // QuantumNous/new-api#4712
    key: () => refusal(401, '', '无效的令牌'),
    // service/pre_consume_quota.go
    balance: () => refusal(403, 'insufficient_user_quota', '用户额度不足, 剩余额度: ＄0.000000'),
    // middleware/distributor.go
    model: ({ model }) =>
      refusal(503, 'model_not_found', `分组 default 下模型 ${model} 无可用渠道（distributor）`),
    // QuantumNous/new-api#5600
    moderated: () => refusal(500, 'sensitive_words_detected', 'sensitive_words_detected'),
  },
  rules: [
    // Mai-with-u/MaiBot#1571
    (request) => {
      const image = imagesOf(request).find(({ mediaType }) => !GEMINI_IMAGES.includes(mediaType))
      return (
        image &&
        refusal(
          500,
          'convert_request_failed',
          `mime type is not supported by Gemini: '${image.mediaType}', url: 'base64:data:` +
            `${image.mediaType};base64,${image.data.slice(0, 28)}...', supported types are: ` +
            `[${GEMINI_IMAGES.join(' ')}]`,
        )
      )
    },
  ],
}
