import { scriptAgent, startSuite, type SuiteOptions } from '../../../tests/support/suite'
import { until } from '../../../tests/support/wait'
import { freeServer, SECRET, senderTo } from '../../../tests/support/webhooks'

/** An agent whose webhook `git` posts the event and the body's `text`. */
export function hookedAgent(attributes = 'script = "job"') {
  const files = scriptAgent(
    'const run = (ctx, { event, body }) => `${event}: ${body.text ?? body}`',
  )
  files['agent.acl'] += `\nwebhooks "git" { secret = env("TEST_HOOK")\n${attributes} }`
  return files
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
