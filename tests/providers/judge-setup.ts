import { startSuite } from '../support/suite'
import { type ServiceName, startProvider } from '.'

export const GROUP = { channelId: 'group' }

export async function start(service: ServiceName, acl = '') {
  const [provider, judge] = await Promise.all([startProvider('deepseek'), startProvider(service)])
  const hostConfig = {
    providers: [provider.provider, judge.provider],
    models: [{ model: judge.chatModel, price: { input: 1, output: 2, currency: 'USD' } }],
  }
  const gm = { 'agent.acl': `will { judge = "${judge.chatModel}"  cooldown = "1h" }\n${acl}` }
  provider.otherwise('Here I am.')
  return { ...(await startSuite({ agents: { gm }, provider, hostConfig })), judge, provider }
}
