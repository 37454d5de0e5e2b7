import { textsOf } from '../../../tests/support/model'
import { startHost } from './support'

export const isSummary = (request) => textsOf(request, 'system')[0].startsWith('Summarize')
export const allOf = (request) => textsOf(request).join('\n')

/** A host whose model numbers its summaries, and that records what they cost. */
export async function start(plugin = {}, config = {}) {
  const spent = []
  let runtime
  function init(it) {
    runtime = it
    it.channel.subscribe('internal', (event) => event.type === 'turn.spend' && spent.push(event))
  }
  const host = await startHost({ init, ...plugin }, { config })
  let summaries = 0
  host.model.otherwise((request) => (isSummary(request) ? `digest ${++summaries}` : 'ok'))
  return { ...host, spent, interrupt: () => runtime.interrupt() }
}
