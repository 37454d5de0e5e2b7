import { createHmac, randomUUID } from 'node:crypto'
import { once } from 'node:events'
import { createServer } from 'node:net'
import Server from '@koishijs/plugin-server'
import type { App, ForkScope } from 'koishi'
import { afterTest } from '../../../tests/support/cleanup'
import { scriptAgent, startSuite, type SuiteOptions } from '../../../tests/support/suite'
import { until } from '../../../tests/support/wait'

export const SECRET = "It's a Secret to Everybody"

/** An agent whose webhook `git` posts the event and the body's `text`. */
export function hookedAgent(attributes = 'script = "job"') {
  const files = scriptAgent(
    'const run = (ctx, { event, body }) => `${event}: ${body.text ?? body}`',
  )
  files['agent.acl'] += `\nwebhooks "git" { secret = env("TEST_HOOK")\n${attributes} }`
  return files
}

export async function freePort() {
  const probe = createServer()
  await once(probe.listen(0, '127.0.0.1'), 'listening')
  const { port } = probe.address() as { port: number }
  await once(probe.close(), 'close')
  return port
}

/** Adds Koishi's server, and gives its address once it listens. */
export async function freeServer() {
  const port = await freePort()
  let fork: ForkScope
  // It cannot close once Koishi's logger is gone.
  const close = () => void fork.dispose()
  return {
    close,
    load: (app: App) =>
      void (fork = app.plugin(Server, { host: '127.0.0.1', port, maxPort: 65535 })),
    originOf: async (app: App) => {
      afterTest(close)
      await until(() => app.get('server')?._http.listening, 'the server')
      return `http://127.0.0.1:${app.server.port}`
    },
  }
}

/** Sends as GitHub does: docs.github.com/webhooks/using-webhooks/validating-webhook-deliveries */
export function senderTo(url: string) {
  async function post(body: RequestInit['body'], headers: Record<string, string> = {}) {
    const response = await fetch(url, { method: 'POST', body, headers, duplex: 'half' })
    return `${response.status} ${(await response.json())['result']}`
  }
  function deliver(
    content: object | string,
    {
      event = 'push',
      id = randomUUID() as string,
      secret = SECRET,
      type = 'application/json',
    } = {},
  ) {
    const body = typeof content === 'string' ? content : JSON.stringify(content, null, 1)
    return post(body, {
      'content-type': type,
      'x-github-event': event,
      'x-github-delivery': id,
      'x-hub-signature-256': `sha256=${createHmac('sha256', secret).update(body).digest('hex')}`,
    })
  }
  return { post, deliver }
}

export const GROUP = { channelId: 'g1', guildId: 'g1' }

/** A bot with the agent `news`, approved and with its secret unless `isReady` is false. */
export async function startHooked(
  files = hookedAgent(),
  { isReady = true, ...options }: SuiteOptions & { isReady?: boolean } = {},
) {
  const server = await freeServer()
  const suite = await startSuite({
    agents: { news: files },
    config: { bindings: [{ agent: 'news', channelId: 'g1' }], trusted: isReady ? ['news'] : [] },
    load: server.load,
    ...options,
  })
  if (isReady) await suite.app.agentdir.grants.setVariable('news', 'TEST_HOOK', SECRET)
  const origin = await server.originOf(suite.app)
  const posted = () => suite.bot.sent.map(({ text }) => text).filter((text) => /^\w*: /.test(text))
  const posts = (count: number) =>
    until(() => posted().length >= count && posted(), `${count} posts`)
  function stop() {
    server.close()
    return suite.stop()
  }
  return {
    ...suite,
    stop,
    ...senderTo(`${origin}/agentdir/webhooks/news/git`),
    origin,
    posted,
    posts,
  }
}
