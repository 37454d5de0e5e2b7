import { createHmac, randomUUID } from 'node:crypto'
import Server from '@koishijs/plugin-server'
import type { App, ForkScope } from 'koishi'
import { afterTest } from './cleanup'
import { freePort } from './site'
import { until } from './wait'

export const SECRET = "It's a Secret to Everybody"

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
