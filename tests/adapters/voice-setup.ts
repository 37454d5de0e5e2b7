import { recording, startTranscription } from '../providers/transcription'
import { textsOf } from '../support/model'
import { AT_BOT, segment, startOneBot, text } from './onebot-server'
import { reloadHost } from './stored'

export const lastTalk = (model) => textsOf(model.requests.at(-1), 'user').join('\n')

export async function addEars({ app, model }) {
  const ears = await startTranscription()
  model.otherwise('Fine.')
  await reloadHost(app, (config) => ({
    ...config,
    providers: [...config.providers, ears.provider],
    transcriptionModel: ears.model,
    maxRetries: 0,
  }))
  return ears.state
}

export async function startGroup(program?: 'LLOneBot') {
  const suite = await startOneBot(program)
  const { server, state, say } = suite
  function speak(message_id: number, words: string) {
    const file = `${message_id}.amr`
    state.records[file] = words
    server.files[`/${file}`] = recording('silk', words)
    state.messages[message_id] = [segment('record', { file, url: `${server.http}/${file}` })]
    return say(state.messages[message_id], { message_type: 'group', group_id: 555, message_id })
  }
  const ask = (...before: object[]) => say([...before, AT_BOT, text(' well?')])
  return { ...suite, speak, ask }
}
