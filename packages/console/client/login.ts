import { activities, type Context, global, message, receive, router, store } from '@koishijs/client'
import { nextTick, watch } from 'vue'
import type { LoginRefusal } from '../src/protocol'
import { textsOf } from './shared/texts'

/** Addresses at which nobody is on the way to somewhere else. */
const WAYSIDE = /^\/(login|profile)?(\?|$)/

/** The address that this tab was opened with, which the router has long since replaced. */
function openedAddress(): string {
  const [navigation] = performance.getEntriesByType('navigation')
  const { pathname, search } = new URL(navigation?.name ?? location.href)
  return pathname.slice(global.uiPath.replace(/\/$/, '').length) + search
}

/**
 * After a login, and each reload is one, the auth plugin shows the profile or the page that was
 * asked for, as the order in which scripts arrived has it. This makes it the page asked for.
 */
export function returnAfterLogin(ctx: Context): void {
  const address = openedAddress()
  if (WAYSIDE.test(address)) return
  // The auth plugin watches the user too, and must have had its turn.
  const goBack = () => void nextTick(() => router.replace(address))

  if (!store.user) ctx.effect(() => watch(() => store.user, goBack, { once: true }))
  else if (router.currentRoute.value.path === '/profile') goBack()
}

/** The auth plugin sends visitors to its login, except from a page that was there before it. */
export function leadToLogin(ctx: Context): void {
  function lead(): void {
    const shown = activities[String(router.currentRoute.value.name)]
    if (activities.login && !store.user && shown?.authority) void router.replace('/login')
  }
  ctx.effect(() => watch(() => activities.login, lead, { immediate: true }))
}

/** The auth plugin's form shows nothing when a login fails. */
export function explainRefusedLogins(): void {
  receive<LoginRefusal>('agentdir/login-refused', (reason) => {
    message.error({ message: textsOf('page')(`login.${reason}`), grouping: true })
  })
}
