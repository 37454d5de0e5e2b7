import { type Context, type Element, type Session, Time } from 'koishi'
import type { Kernel } from '../../kernel/kernel'
import { defineTexts } from '../../kernel/locales'
import type { ModelHealth, ModelProblem, ModelsApi } from '../../kernel/turn/models'
import { Alerts } from './alerts'
import enUS from './locales/en-US.yml'
import zhCN from './locales/zh-CN.yml'

type Parts = Pick<Kernel, 'config' | 'now' | 'log' | 'hooks' | 'host'>

/** Shows how the host's models are doing, and tells operators when the bot cannot answer. */
export function apply(ctx: Context, kernel: Parts): ModelsApi {
  const { log, hooks, host } = kernel
  defineTexts(ctx, { enUS, zhCN })

  async function unsupported(locale = 'en-US'): Promise<{ ok: false; problem: ModelProblem }> {
    const text = ctx.i18n.render([locale], ['agentdir.models.unsupported'], {}).join('')
    return { ok: false, problem: { cause: 'unsupported', text } }
  }
  const api: ModelsApi = {
    health: (options) => host.models()?.health(options) ?? [],
    list: (provider, options) =>
      host.models()?.list(provider, options) ?? unsupported(options?.locale),
    test: (model, options) => host.models()?.test(model, options) ?? unsupported(options?.locale),
  }

  const alerts = new Alerts(ctx, kernel, () => api.health({ locale: log.locale }))
  ctx.on('agentdir/changed', (topic) => void (topic === 'host' && alerts.review()))
  ctx.on('login-updated', () => alerts.review())
  hooks.add(ctx, {
    status: (session) =>
      api
        .health({ locale: session.text('agentdir.locale') })
        .flatMap((health) => statusLines(session, health, kernel.now())),
  })
  return api
}

/** Without the provider's own words and address, since a group reads these. */
function statusLines(session: Session, health: ModelHealth, now: number): Element[][] {
  const { model, state, lastFailure, warning, restsUntil, restingKeys } = health
  const line = (key: string, params?: object): Element[] =>
    session.i18n(`agentdir.models.${key}`, { model, ...params })
  const minutes = (until: number): number => Math.ceil((until - now) / Time.minute)
  const rests = restsUntil
    ? [line('rests', { minutes: minutes(restsUntil) })]
    : restingKeys.map(({ number, until }) => line('key-rests', { number, minutes: minutes(until) }))
  return [
    line(state, { problem: lastFailure?.text }),
    ...rests,
    ...(warning && warning.cause !== lastFailure?.cause ? [line('warning', warning)] : []),
  ]
}
