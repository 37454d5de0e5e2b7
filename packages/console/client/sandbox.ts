// Koishi's sandbox page gives each browser a platform of its own, whose bot lasts as long as the
// page's socket, and is made only once someone does something there.
import { type Context, router, send, store } from '@koishijs/client'
import { watch } from 'vue'

interface Stored {
  platform?: string
  user?: string
}

function stored(): Stored {
  return JSON.parse(localStorage.getItem('koishi.console.sandbox') ?? '{}') as Stored
}

export function isOwnSandbox(platform: string): boolean {
  return platform === stored().platform
}

/** Brings the bot back when the sandbox page is opened, so that reminders and schedules reach it. */
export function wakeSandbox(ctx: Context): void {
  function wake(): void {
    const { platform, user } = stored()
    if (!platform || !user || !store.sandbox) return
    if (router.currentRoute.value.path !== '/sandbox') return
    // Of the calls that make the bot, only deleting a message that does not exist does nothing else.
    // If it fails, the first message still makes the bot.
    send('sandbox/delete-message', platform, user, `@${user}`, 'none')?.catch(() => undefined)
  }
  const sources = [() => router.currentRoute.value.path, () => store.user, () => !store.sandbox]
  ctx.effect(() => watch(sources, wake, { immediate: true }))
}
