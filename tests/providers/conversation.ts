import assert from 'node:assert/strict'
import { PNG } from 'pngjs'
import { setClock } from '../support/clock'
import type { Files } from '../support/files'
import { startSuite, type SuiteOptions } from '../support/suite'
import {
  type Answer,
  imagesOf,
  promptOf,
  resultsOf,
  type ServiceName,
  SERVICES,
  type StandIn,
  startProvider,
} from '.'

type Ask = Awaited<ReturnType<typeof startSuite>>['ask']

const GROUP = { channelId: 'group' }
const DAY_MS = 24 * 60 * 60 * 1000
const SUMMARY = 'They planned a raid.'
const MAX_CONTEXT_TOKENS = 8000

const PHOTO = PNG.sync.write(new PNG({ width: 32, height: 32 })).toString('base64')
/** 16×16, and black. */
const GIF = 'R0lGODlhEAAQAIAAAAAAAP///ywAAAAAEAAQAAACDoSPqcvtD6OctNqLsz4FADs='

/** Each real service, as an operator would add it. */
export const SET_UPS: Record<string, () => Promise<StandIn>> = {
  ...Object.fromEntries(
    Object.keys(SERVICES)
      .filter((name) => name !== 'compatible')
      .map((name) => [
        name,
        // Ollama's own 4k would not hold the instructions of every agent.
        () => startProvider(name as ServiceName, { contextTokens: 2 * MAX_CONTEXT_TOKENS }),
      ]),
  ),
  async 'deepseek as openai-compatible'() {
    const service = await startProvider('deepseek')
    return { ...service, provider: { ...service.provider, type: 'openai-compatible' } }
  },
}

const evaluate = (code: string) => ({ name: 'evalJsCode', input: { code } })

/** Ways for members to talk to a bot whose model is `service`, which must answer each of them. */
function talkWith(service: StandIn, ask: Ask) {
  const steps: Answer[] = []
  service.otherwise((request) =>
    /Summarize this/.test(request.system) ? SUMMARY : { thinking: 'Hm.', ...steps.shift() },
  )

  /** `userId` says `content`, and the model makes each list of `calls` before it answers. */
  return async function turn(userId: string, content: string, ...calls: Answer['calls'][]) {
    const text = `Here you are, ${userId}.`
    steps.splice(0, Infinity, ...calls.map((calls) => ({ calls })), { text })
    const said = await ask(`<at id="bot"/> ${content}`, { ...GROUP, userId })
    const why = `${service.chatModel} refused ${JSON.stringify(service.refusals.at(-1)?.body)}`
    assert.deepEqual(said, [text], `${userId} was told ${JSON.stringify(said)}; ${why}`)
    return service.requests.at(-1)!
  }
}

/** Takes an agent through all that changes a request in the life of a group, on one service. */
export async function liveThrough(
  service: StandIn,
  name: string,
  files: Files,
  load?: SuiteOptions['load'],
) {
  const { ask, edit, operate, app } = await startSuite({
    agents: { [name]: files },
    provider: service,
    hostConfig: {
      maxContextTokens: MAX_CONTEXT_TOKENS,
      models: [{ model: service.chatModel, vision: true }],
    },
    config: { trusted: [name] },
    load,
  })
  await app.lifecycle.flush()
  const turn = talkWith(service, ask)

  const sums = [evaluate('return 6 * 7'), evaluate('return 8 * 9')]
  const drawing = [evaluate(`return { __image: { base64: '${PHOTO}' } }`)]
  const afterCalls = await turn('bob', 'Work it out, and draw it.', sums, drawing)
  assert.match(JSON.stringify(resultsOf(afterCalls)), /42.*72/)
  assert.equal(imagesOf(afterCalls).length, 1)

  const photo = await turn('carol', `Look. <img src="data:image/png;base64,${PHOTO}"/>`)
  assert.ok(imagesOf(photo).some(({ data }) => data === PHOTO))

  const persona = 'instructions.md' in files ? 'instructions.md' : 'system-prompt.md.txt'
  const acl = String(files['agent.acl'])
  await edit(name, {
    [persona]: `${files[persona]}\nBe brief today.\n`,
    'agent.acl': /^memory /m.test(acl) ? acl : `${acl}\nmemory {}\n`,
  })
  assert.match((await turn('dave', 'Anything new?')).system, /Be brief today/)

  const note = { name: 'memory', input: { member: 'erin', remember: 'Heals.' } }
  await turn('erin', 'I play a healer.', [note])
  const recalled = await turn('erin', 'What do I play?')
  const told = [recalled.system, ...recalled.messages.flatMap(({ texts }) => texts)]
  assert.match(told.join(), /Heals\./)

  setClock(new Date(Date.now() + DAY_MS).toISOString())
  await turn('frank', 'Good morning!')

  const hasSummary = () => promptOf(service.requests.at(-1)!).includes(SUMMARY)
  for (let told = 0; !hasSummary(); told++) {
    assert.ok(told < 20, 'the history was never summarized')
    await turn(
      `teller-${told}`,
      `Part ${told} of the story. ${'And so the raid went on. '.repeat(300)}`,
    )
  }

  const before = service.requests.length
  await operate('chat-history.compact', GROUP)
  assert.equal(service.requests.length, before + 1)
  await turn('ivan', 'And now?', sums)
  assert.deepEqual(
    service.refusals.map(({ body }) => body),
    [],
  )

  // Some services refuse this one, and the host is to get over that.
  const sticker = await turn('judy', `Ha! <img src="data:image/gif;base64,${GIF}"/>`)
  assert.equal(imagesOf(sticker).length, 1)
  const refused = service.refusals.length
  assert.ok(refused <= 1)
  await turn('alice', 'Good night.')
  assert.equal(service.refusals.length, refused)
}
