import * as ownHost from 'koishi-plugin-agentdir-host'
import { checkoutHost } from './checkout'
import * as g1 from './g1'
import * as g3 from './g3'
import { CHAT_MODEL, type Host, PROVIDER } from './host'

export type { Host, HostOptions } from './host'

const OLDEST_NODE_FOR_YESIMBOT = 22

export const OWN: Host = {
  name: 'agentdir-host',
  generation: 'own',
  repliesByTool: false,
  load(app, { baseURL, imageInput = false }) {
    const providers = [{ id: PROVIDER, type: 'openai-compatible' as const, baseURL }]
    app.plugin(ownHost, { providers, chatModel: CHAT_MODEL, imageInput })
  },
}

/** The double of the YesImBot that its documentation describes. */
export const G1: Host = {
  name: 'G1',
  generation: 'G1',
  repliesByTool: false,
  load: (app, options) => void app.plugin(g1, options),
}

/** The double of the newest YesImBot. */
export const G3: Host = {
  name: 'G3',
  generation: 'G3',
  repliesByTool: true,
  load: (app, options) => void app.plugin(g3, options),
}

const BUILT_IN = [OWN, G1, G3]

function hostNamed(name: string) {
  const host = BUILT_IN.find((candidate) => candidate.name === name)
  if (host) return host
  const names = BUILT_IN.map((known) => known.name).join(', ')
  throw new Error(`CONFORMANCE_HOSTS: there is no host "${name}". There are: ${names}`)
}

function chooseHosts(checkout?: string) {
  if (!checkout) return BUILT_IN
  const host = checkoutHost(checkout)
  if (parseInt(process.versions.node) < OLDEST_NODE_FOR_YESIMBOT) {
    throw new Error(
      `YESIMBOT_CHECKOUT: YesImBot needs Node ${OLDEST_NODE_FOR_YESIMBOT} or newer, ` +
        `and this is ${process.version}`,
    )
  }
  return [host]
}

/**
 * What the suite runs on: the hosts named in CONFORMANCE_HOSTS, such as `G1,G3`, or the checkout in
 * YESIMBOT_CHECKOUT, or else our host and both doubles.
 */
export const HOSTS: Host[] =
  process.env.CONFORMANCE_HOSTS?.split(',').map(hostNamed) ??
  chooseHosts(process.env.YESIMBOT_CHECKOUT)
