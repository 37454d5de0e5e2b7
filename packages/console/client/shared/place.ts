import { store } from '@koishijs/client'
import { computed, type ComputedRef } from 'vue'
import { type RouteLocationRaw, useRoute } from 'vue-router'

export const PAGE_PATH = '/agentdir'

/** Where the page stands. It is in the address, so that reloading and going back work. */
export interface Place {
  view?: string
  agent?: string
  /** A view's own, such as `file` or `turn`. */
  [detail: string]: string | undefined
}

export function linkTo(place: Place): RouteLocationRaw {
  return { path: PAGE_PATH, query: place }
}

/** Whether this console has another plugin's page, so that we may link to it. */
export function hasPage(plugin: 'config' | 'sandbox'): boolean {
  return Boolean(store[plugin])
}

export function usePlace(): ComputedRef<Place> {
  const route = useRoute()
  // The console keeps a page alive while another is shown, and that one's address is not ours.
  return computed((before) =>
    route.path === PAGE_PATH ? { ...(route.query as Place) } : (before ?? {}),
  )
}
