import assert from 'node:assert/strict'
import { recording } from '../providers/transcription'
import { textsOf } from '../support/model'
import { startDiscord } from './discord'
import { segment, text } from './onebot-server'
import { startQQ } from './qq'
import { reloadHost } from './stored'
import { addEars, lastTalk, startGroup } from './voice-setup'

const UNHEARD = /speech here, which you cannot hear/

describe('a voice message', () => {
  it('is left unheard if LLOneBot names only a path on its own disk', async () => {
    const suite = await startGroup('LLOneBot')
    const ears = await addEars(suite)
    await suite.speak(1, 'hello')
    await suite.ask()
    assert.match(lastTalk(suite.model), UNHEARD)
    assert.equal(ears.requests, 0)
    assert.match(suite.logs.at(-1), /not transcribed: it is none of mp3/)
  })

  it('is left unheard without a model, beyond the limit, and when the service fails', async () => {
    const suite = await startGroup()
    const { app, speak, ask, model } = suite
    model.otherwise('Fine.')
    await speak(1, 'zero')
    await ask()
    assert.match(lastTalk(model), UNHEARD)

    const ears = await addEars(suite)
    for (const [index, words] of ['a', 'b', 'c', 'd', 'e'].entries()) await speak(11 + index, words)
    await ask()
    assert.deepEqual(ears.heard.toSorted(), ['b', 'c', 'd', 'e'])

    ears.isDown = true
    await speak(2, 'lost')
    await ask()
    assert.match(textsOf(model.requests.at(-1), 'user').at(-2), UNHEARD)
    const health = app.agentdir.models.health().find((it) => it.model.startsWith('ears:'))
    assert.equal(health.state, 'failing')
    ears.isDown = false
    await ask(segment('reply', { id: '2' }))
    assert.match(lastTalk(model), /quoted voice message\]\n> lost/)
    assert.equal(ears.requests, 6)
  })

  it('holds up no turn when the OneBot program hangs, and neither does a bundle or a file', async () => {
    const suite = await startGroup()
    const { app, speak, ask, model, state, logs } = suite
    await addEars(suite)
    await reloadHost(app, (config) => ({
      ...config,
      chat: { ...config.chat, downloadTimeout: 0.1 },
    }))
    const never = new Promise(() => {})
    state.delays = { get_record: never, get_forward_msg: never, get_group_file_url: never }
    await speak(1, 'hello')
    await ask(segment('forward', { id: 'b' }), segment('file', { file: 'a.txt', file_id: 'a' }))
    assert.ok(logs.some((line) => /not transcribed: the platform gave no answer/.test(line)))
    assert.match(lastTalk(model), UNHEARD)
    assert.equal(lastTalk(model).match(/could not be loaded/g).length, 2)
    assert.deepEqual(state.sent, [[text('Fine.')]])
  })

  it('is heard on Discord', async () => {
    const suite = await startDiscord()
    const { server, say, model } = suite
    await addEars(suite)
    server.files['/voice.ogg'] = recording('ogg', 'hello there')
    const url = `${server.http}/voice.ogg`
    const attachments = [{ url, filename: 'voice-message.ogg', content_type: 'audio/ogg' }]
    await say('<@20002>', { attachments })
    assert.match(lastTalk(model), /voice message\]\n> hello there/)
  })

  it("is taken from official QQ's own text or its WAV, and never sent as SILK", async () => {
    const suite = await startQQ()
    const { server, say, model } = suite
    const ears = await addEars(suite)
    server.files['/voice.silk'] = recording('silk', 'hello')
    server.files['/voice.wav'] = recording('wav', 'from the WAV')
    const voice = { content_type: 'voice', url: `${server.http}/voice.silk` }
    const withWav = { ...voice, voice_wav_url: `${server.http}/voice.wav` }
    await say('m1', { attachments: [{ ...withWav, asr_refer_text: '你好' }] })
    await say('m2', { attachments: [withWav] })
    await say('m3', { attachments: [voice] })
    assert.match(lastTalk(model), /\n> 你好[^]*\n> from the WAV[^]*speech here/)
    assert.equal(ears.requests, 1)
  })
})
