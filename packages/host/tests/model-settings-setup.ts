import { type StandIn, startProvider } from '../../../tests/providers'
import { startHost } from './support'

export const KEYS = ['sk-first-key-1', 'sk-second-key-2']

/** The host on a strict stand-in, which says `ok` to all that it accepts. */
export async function startOn(name, options = {}, configure?: (service: StandIn) => object) {
  const service = await startProvider(name, { id: 'main', ...options })
  service.otherwise('ok')
  const config = { providers: [service.provider], chatModel: service.chatModel }
  const host = await startHost({}, { config: { ...config, ...configure?.(service) } })
  return { ...host, checks: host.service.model.checks, service }
}

export const keysUsed = ({ requests }) =>
  requests.map(({ headers }) => KEYS.indexOf(headers.authorization.slice(7)) + 1).join('')
