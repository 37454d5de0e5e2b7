import type { Usage } from '@agentdir/host-api'
import { estimateTokens } from '@agentdir/kit'
import { withinModelTimeout, withRetries } from './call'
import type { Models } from './catalog'
import { failureIn } from './failure'
import { jsonIn } from './json-answer'
import { withPrice } from './prices'

/** About what OpenAI counts for its models that are billed by tokens. */
const TOKENS_PER_SECOND = 10
/** Where a service tells no length, a recording is taken to last this long for each token of text. */
const SECONDS_PER_WORD_TOKEN = 0.3
const MIN_SECONDS = 5

/** How a file begins, by the extension from which services tell its format. */
const SIGNATURES = Object.entries({
  mp3: /^(?:ID3|\xff[\xe2\xe3\xf2\xf3\xfa\xfb])/,
  wav: /^RIFF.{4}WAVE/s,
  ogg: /^OggS/,
  flac: /^fLaC/,
  m4a: /^.{4}ftyp/s,
  webm: /^.E\xdf\xa3/s,
})

interface Answer {
  text: string
  usage?: { input_tokens?: number; output_tokens?: number; seconds?: number }
}

function extensionOf(audio: Uint8Array): string {
  const start = Buffer.from(audio.subarray(0, 12)).toString('latin1')
  const [extension] = SIGNATURES.find(([, signature]) => signature.test(start)) ?? []
  if (extension) return extension
  throw new Error(`it is none of ${SIGNATURES.map(([name]) => name).join(', ')}`)
}

async function answerIn(response: Response, url: string): Promise<Answer> {
  const { json, text } = await jsonIn<Answer>(response, url)
  if (typeof json.text !== 'string') throw failureIn(text, url)
  return { ...json, text: json.text }
}

function usageOf({ text, usage }: Answer): Usage {
  if (usage?.input_tokens) {
    return { inputTokens: usage.input_tokens, outputTokens: usage.output_tokens ?? 0 }
  }
  const outputTokens = estimateTokens(text)
  const seconds = usage?.seconds || Math.max(outputTokens * SECONDS_PER_WORD_TOKEN, MIN_SECONDS)
  return { inputTokens: Math.ceil(seconds * TOKENS_PER_SECOND), outputTokens, estimated: true }
}

/**
 * Sends a recording to `transcriptionModel`. The SDK's own call asks for `verbose_json`, which is
 * not needed here and which not every compatible service offers.
 */
export async function transcribeAudio(
  models: Models,
  audio: Uint8Array,
  signal: AbortSignal,
): Promise<{ text: string; usage: Usage }> {
  const model = models.transcription
  const profile = model && models.profileOf(model)
  if (!model || !profile?.connection) throw new Error('no model is set: see transcriptionModel')
  const { baseURL, fetch } = profile.connection
  const url = `${baseURL}/audio/transcriptions`
  const body = new FormData()
  body.set('model', model.modelId)
  body.set('file', new Blob([Buffer.from(audio)]), `voice.${extensionOf(audio)}`)

  const answer = await withRetries(models, { model }, signal, (key) =>
    withinModelTimeout(models, signal, async (limited) => {
      const headers = { ...(key && { authorization: `Bearer ${key}` }) }
      return answerIn(await fetch(url, { method: 'POST', headers, body, signal: limited }), url)
    }),
  )
  return { text: answer.text, usage: withPrice(usageOf(answer), profile.price) }
}
