import Console from '@koishijs/plugin-console'
import * as Sandbox from '@koishijs/plugin-sandbox'
import Server from '@koishijs/plugin-server'
import { h } from 'koishi'
import { openConsole, SANDBOX } from '../../packages/cli/tests/console'
import { afterTest } from '../support/cleanup'
import { freePort } from '../support/site'
import { startSuite } from '../support/suite'
import { until } from '../support/wait'

export const GROUP = { channel: '#' }

/** The real sandbox, with a socket in the place of its page. */
export async function startSandbox() {
  const port = await freePort()
  const config = { trusted: ['gm'], operators: ['sandbox:Olga'] }
  const suite = await startSuite({ agents: { gm: { 'agent.acl': 'reminders {}' } }, config })
  const { app } = suite
  const server = app.plugin(Server, { port })
  afterTest(() => server.dispose())
  app.plugin(Console, {})
  const sandbox = app.plugin(Sandbox, { fileServer: { enabled: false } })
  afterTest(() => sandbox.dispose())
  await until(
    () => app.get('server')?._http.listening && app.get('console')?.listeners['sandbox/response'],
    'the sandbox',
  )
  const origin = `http://localhost:${port}`
  const page = await openConsole({ port, headers: { origin } })
  afterTest(page.close)
  const shown = () => page.pushes.map(({ body }) => Object(body).content).join('\n')
  const target = { platform: SANDBOX, selfId: 'koishi', channel: { id: '@Alice', type: 1 } }
  const send = (content: h) => app.get('yesimbot').messenger.send(target, [content])
  return { ...suite, page, origin, shown, send }
}

export const linkIn = (text: string) => /http:[^\s"<]+/.exec(text)?.[0]
export const bytesOf = async (response: Response) => Buffer.from(await response.arrayBuffer())
