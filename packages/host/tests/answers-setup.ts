import { jsonSchema } from 'ai'
import { type ServiceName, startProvider } from '../../../tests/providers'
import { startHost, tool } from './support'

export const SCHEMA = {
  type: 'object',
  properties: { sides: { type: 'number' }, label: { type: 'string' } },
} as const
export const INPUT = { sides: 6, label: '7' }
export const ARGS = JSON.stringify(INPUT)
export const CALL = `{"name": "roll", "arguments": ${ARGS}}`
export const APOLOGY = /^Sorry/

/** The host on one service, with the tool `roll`. */
export async function startOn(name: ServiceName, { id = 'main', entry = {}, config = {} } = {}) {
  const service = await startProvider(name, { id })
  const rolled = []
  const spent = []
  const errors = []
  const seen = []
  let runtime
  const roll = (input) => `roll number ${rolled.push(input)}`
  const plugin = {
    init(it) {
      runtime = it
      it.channel.subscribe('internal', ({ type }) => seen.push(type))
      it.channel.subscribe(
        'internal',
        ({ type, usage }) => type === 'turn.spend' && spent.push(usage),
      )
    },
    tools: [tool('roll', roll, { inputSchema: jsonSchema(SCHEMA) })],
    onTurnFinish: ({ error }) => void (error && errors.push(error.cause)),
  }
  const providers = [
    { ...service.provider, ...(typeof entry === 'function' ? entry(service) : entry) },
  ]
  const host = await startHost(plugin, {
    config: { providers, chatModel: service.chatModel, ...config },
  })

  /** Has the service take `steps`, and gives what the chat got. */
  async function turn(...steps) {
    const before = host.replies().length
    service.script(...steps)
    await host.say('hi')
    return host.replies().slice(before).join('|')
  }
  return {
    ...host,
    service,
    rolled,
    spent,
    errors,
    seen,
    turn,
    interrupt: () => runtime.interrupt(),
  }
}

/** A stream of these events, which ends cleanly after the last. */
export function events(...data) {
  const body = data.map((it) => `data: ${typeof it === 'string' ? it : JSON.stringify(it)}\n\n`)
  return { status: 200, headers: { 'content-type': 'text/event-stream' }, body: body.join('') }
}

export const delta = (content) => ({ choices: [{ delta: { content } }] })
