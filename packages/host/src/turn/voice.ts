import type { AgentMessage, ModelMessage, TurnContext } from '@agentdir/host-api'
import { head, markLines } from '@agentdir/kit'
import type { h } from 'koishi'
import { fetchBytes } from '../chat/attachments'
import type { Received } from '../chat/inputs'
import { revise } from '../chat/recalls'
import { isReceived } from '../chat/view'
import { errorInfo } from '../errors'
import { transcribeAudio } from '../models/transcription'
import type { Runtime } from '../runtime'
import { encodeSpeech, readSpeech, type Speech, speechPath } from '../storage/speech'

/** Of the voice messages since the model last spoke, the latest so many are transcribed. */
const MAX_TRANSCRIBED = 4
const MAX_CHARACTERS = 4000
const UNHEARD = '\n[From the system: there is speech here, which you cannot hear.]'

/** The voice in a message, or in the one that it quotes. */
interface Clip {
  element: h
  message: Received
  isQuoted: boolean
  /** The platform's id of the message that was spoken. */
  spokenIn: string
}

/** A voice message is one recording. Discord's adapter calls it `record`. */
function clipsOf(message: Received): Clip[] {
  const { quote, messageId, elements } = message.data
  const sources = [
    {
      elements: quote?.elements ?? [],
      isQuoted: true,
      spokenIn: quote?.id || `${message.id} quote`,
    },
    { elements, isQuoted: false, spokenIn: messageId || message.id },
  ]
  return sources.flatMap(({ elements, ...source }) => {
    const element = elements.find(({ type }) => type === 'audio' || type === 'record')
    return element ? { ...source, element, message } : []
  })
}

/** Words are kept for the recording. A failure is kept for one message, so a quote tries anew. */
function pathsOf({ resources }: Runtime, clip: Clip): { words: string; failure: string } {
  return {
    words: speechPath(resources.path, clip.spokenIn),
    failure: speechPath(resources.path, clip.spokenIn, clip.message.id),
  }
}

async function listen(runtime: Runtime, clip: Clip, turn: TurnContext): Promise<Speech> {
  const { host } = runtime
  const { signal, turnId } = turn
  const outcome: Speech = {}
  try {
    const audio = await fetchBytes(runtime, clip.element)
    const { text, usage } = await transcribeAudio(host.models, audio, signal)
    runtime.publish({ type: 'turn.spend', turnId, usage })
    outcome.text = head(text.trim(), MAX_CHARACTERS)
  } catch (error) {
    signal.throwIfAborted()
    host.logger.warn(
      'voice in %s was not transcribed: %s',
      runtime.api.id,
      errorInfo(error).message,
    )
  }
  // It may have been recalled meanwhile.
  if (revise(runtime, clip.message) !== clip.message) return {}
  const { words, failure } = pathsOf(runtime, clip)
  const json = encodeSpeech(outcome)
  await host.resources.keep(outcome.text === undefined ? failure : words, json)
  return outcome
}

function noteOn({ isQuoted }: Clip, text: string | undefined): string {
  if (text === undefined) return UNHEARD
  return `\n[From the system: transcript of the ${isQuoted ? 'quoted ' : ''}voice message]\n${markLines(head(text, MAX_CHARACTERS))}`
}

/**
 * Adds what was spoken to the messages in `view`. A recording is transcribed when a request first
 * shows it, and the outcome is kept, so that each later request says the same of it.
 */
export async function addSpeech(
  runtime: Runtime,
  turn: TurnContext,
  messages: AgentMessage[],
  view: Map<string, ModelMessage[]>,
  ownIds: Set<string>,
): Promise<void> {
  const shownAmong = (some: AgentMessage[]): Received[] =>
    some.filter(isReceived).filter(({ id }) => view.get(id)?.length)
  const clips = shownAmong(messages).flatMap(clipsOf)
  if (clips.length === 0) return

  const lastAnswer = messages.findLastIndex(({ role }) => role === 'assistant')
  const unanswered = new Set(messages.slice(lastAnswer + 1))
  const fresh = clips.filter(({ message }) => unanswered.has(message))
  const isOwn = ({ message }: Clip): boolean => ownIds.has(message.id)
  // What the turn is to answer goes before other talk.
  const ranked = [...fresh.filter((clip) => !isOwn(clip)), ...fresh.filter(isOwn)]
  const due = new Set(runtime.host.models.transcription ? ranked.slice(-MAX_TRANSCRIBED) : [])
  const listening = new Map<string, Promise<Speech>>()

  async function wordsOf(clip: Clip): Promise<string | undefined> {
    // Official QQ recognises speech itself.
    const { transcript } = clip.element.attrs
    if (transcript) return String(transcript)
    const { words, failure } = pathsOf(runtime, clip)
    const { logger } = runtime.host
    const kept = readSpeech(failure, logger) ?? readSpeech(words, logger)
    if (kept) return kept.text
    if (due.has(clip) && !listening.has(words)) listening.set(words, listen(runtime, clip, turn))
    return (await listening.get(words))?.text
  }

  const texts = await Promise.all(clips.map(wordsOf))
  for (const [index, clip] of clips.entries()) {
    const [shown] = view.get(clip.message.id) ?? []
    if (!shown) continue
    const note = { type: 'text', text: noteOn(clip, texts[index]) }
    const { content } = shown
    shown.content = typeof content === 'string' ? content + note.text : [...content, note]
  }
}
