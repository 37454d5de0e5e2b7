import type { IncomingMessage } from 'node:http'
import { type Webhook, webhookPath, WEBHOOKS_PATH } from '@agentdir/directory'
import type {} from '@koishijs/plugin-server'
import { type Context, type Element, type Session, Time } from 'koishi'
import type { Concern } from '../../kernel/agents/concern'
import type { Snapshot } from '../../kernel/agents/snapshot'
import type { Kernel } from '../../kernel/kernel'
import { type Channel, storageKey } from '../../kernel/koishi/channel'
import { defineTexts } from '../../kernel/locales'
import { textFrom } from '../../kernel/util/localized'
import { formatTime } from '../../kernel/util/time'
import { Inbox } from './inbox'
import enUS from './locales/en-US.yml'
import zhCN from './locales/zh-CN.yml'
import { isApproved, Poster, type PosterParts } from './poster'
import { Refusals } from './refusals'
import { type Answer, type Message, readMessage, STATUS } from './request'

/** Anyone can send requests, so the log tells of each kind of refusal only this often. */
const LOG_EVERY_MS = 10 * Time.minute

const ownText = textFrom(enUS, zhCN, 'agentdir.webhook')
const answerText = textFrom(enUS, zhCN, 'agentdir.webhook.answers')

type Parts = PosterParts & Pick<Kernel, 'clock' | 'hooks' | 'members' | 'variables'>

export interface Webhooks {
  /** For folder tests: takes a message as if it were signed, and waits until it is posted. */
  stage(webhook: Webhook, message: Message, channel: Channel): Promise<Answer>
}

/** Takes signed requests on Koishi's server, and has an agent's script or prompt post them. */
export function apply(ctx: Context, kernel: Parts): Webhooks {
  const { now, log, agents, variables, members, clock } = kernel
  const inbox = new Inbox(ctx, now)
  const poster = new Poster(ctx, kernel, inbox)
  /** By path, since the start. */
  const latest = new Map<
    string,
    Partial<Record<'taken' | 'refused', { answer: Answer; at: number }>>
  >()
  const refusals = new Refusals(ctx, now)
  const loggedAt = new Map<string, number>()

  const secretOf = (agent: Snapshot, { secret }: Webhook): string =>
    variables.read(agent, secret.env)?.trim() ?? ''

  async function receive(
    agentName: string,
    name: string,
    request: IncomingMessage,
  ): Promise<Answer> {
    // A sender still has the address from before a rename.
    const entry = agents.get(agents.ids.nameOf(agents.ids.idOf(agentName)))
    const agent = entry?.snapshot
    if (!ctx.get('agentdir') || (entry && !agent)) return 'unready'
    const webhook = agent?.webhooks.find((it) => it.name === name)
    if (!agent || !webhook) return 'unknown'
    const answer = await admit(agent, webhook, request).catch((error): Answer => {
      log.report('cannot store a webhook delivery', error)
      return 'failed'
    })
    note(agent, name, answer)
    refusals.note(storageKey(agent.id, name), answer, secretOf(agent, webhook))
    if (answer === 'accepted') clock.follow('webhooks', poster.post(agent, webhook))
    return answer
  }

  async function admit(
    agent: Snapshot,
    webhook: Webhook,
    request: IncomingMessage,
  ): Promise<Answer> {
    if (!isApproved(kernel, agent, webhook.name)) return 'unapproved'
    const secret = secretOf(agent, webhook)
    if (!secret) return 'no-secret'
    const message = await readMessage(request, secret)
    if (typeof message === 'string') return message
    const passedOver = passOver(webhook, message)
    if (passedOver) return passedOver
    if (!(await poster.hasChannel(agent, webhook))) return 'nowhere'
    return inbox.add(agent.id, webhook, message)
  }

  function note(agent: Snapshot, name: string, answer: Answer): void {
    const path = webhookPath(agent.name, name)
    const kind = STATUS[answer] < 400 ? 'taken' : 'refused'
    latest.set(path, { ...latest.get(path), [kind]: { answer, at: now() } })
    const key = `${path} ${answer}`
    if (kind === 'taken' || now() - (loggedAt.get(key) ?? 0) < LOG_EVERY_MS) return
    loggedAt.set(key, now())
    log.warn('webhook-refused', { agent: agent.name, name, why: answerText(log.locale, answer) })
  }

  function statusOf(session: Session, agent: Snapshot, webhook: Webhook): Element[][] {
    const { name, secret } = webhook
    const say = (key: string, params = {}): Element[] =>
      session.i18n(`agentdir.webhook.${key}`, { name, ...params })
    const server = ctx.get('server')
    if (!server?.port) return [say('no-server')]
    const path = webhookPath(agent.name, name)
    // Where the bot's machine is, is no business of a group's admins.
    const isOperator = members.isOperator(session)
    const origin = isOperator ? server.config.selfUrl || server.selfUrl : ''
    return [
      say('address', { address: origin + path }),
      ...(isOperator && !server.config.selfUrl ? [say('local')] : []),
      ...(secretOf(agent, webhook) ? [] : [say('no-secret', { variable: secret.env })]),
      ...Object.entries(latest.get(path) ?? {}).map(([kind, { answer, at }]) =>
        say(kind, { time: formatTime(agent.timezone, at), why: say(`answers.${answer}`) }),
      ),
    ]
  }

  function concernsOf(agent: Snapshot, webhook: Webhook, locale: string): Concern[] {
    const { name } = webhook
    const secret = secretOf(agent, webhook)
    if (!secret || !isApproved(kernel, agent, name)) return []
    if (!ctx.get('server'))
      return [{ kind: 'webhook', name, text: ownText(locale, 'no-server', { name }) }]
    const answer = refusals.standing(storageKey(agent.id, name), secret)
    if (!answer) return []
    const file = ['unsigned', 'wrong-secret'].includes(answer) ? undefined : agent.settingsFile
    return [{ kind: 'webhook', name, text: answerText(locale, answer), file }]
  }

  defineTexts(ctx, { enUS, zhCN })
  clock.add(ctx, poster)
  kernel.runs.users.add(ctx, ({ webhooks }) => webhooks.length > 0)
  kernel.hooks.add(ctx, {
    status: (session, agent) => agent.webhooks.flatMap((it) => statusOf(session, agent, it)),
    concerns: (agent, locale) => agent.webhooks.flatMap((it) => concernsOf(agent, it, locale)),
  })
  ctx.on('agentdir/agent-updated', (name) => {
    // One without a secret is not in use, as in an example or a folder test.
    const agent = agents.get(name)?.snapshot
    const isInUse = agent?.webhooks.some((it) => secretOf(agent, it))
    if (isInUse && !ctx.get('server')) log.warn('webhook-no-server', { agent: name })
  })
  ctx.inject(['server'], (inner) => serve(inner, receive))

  return {
    async stage(webhook, message, channel) {
      const agent = kernel.bindings.agentFor(channel)
      if (!agent) return 'nowhere'
      const answer = passOver(webhook, message) ?? (await inbox.add(agent.id, webhook, message))
      await poster.post(agent, webhook, channel)
      return answer
    },
  }
}

function passOver({ events }: Webhook, { event }: Message): Answer | undefined {
  if (event === 'ping') return 'ping'
  return events && !events.includes(event) ? 'unwanted' : undefined
}

function serve(
  ctx: Context,
  receive: (agent: string, name: string, request: IncomingMessage) => Promise<Answer>,
): void {
  // A signature is over the bytes as they were sent, and a stranger's body is not worth parsing.
  const unparsed = Object.assign((_: unknown, next: () => Promise<unknown>) => next(), {
    [Symbol.for('noParseBody')]: true,
  })
  ctx.server.post(`${WEBHOOKS_PATH}/:agent/:name`, unparsed, async (koa) => {
    const { agent = '', name = '' } = koa.params
    const answer = await receive(agent, name, koa.req)
    // A sender that is still writing would get a reset in place of the answer.
    koa.req.resume()
    koa.status = STATUS[answer]
    if (koa.status === 401) koa.set('WWW-Authenticate', 'Bearer')
    if (koa.status === 429) koa.set('Retry-After', '60')
    koa.body = { result: answer, message: answerText('en-US', answer) }
  })
}
