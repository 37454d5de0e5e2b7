import { isLocal } from '@agentdir/kit'
import type { Context, HTTP } from 'koishi'
import type { ProviderConfig } from '../config'

/** A `fetch` that goes through Koishi's `http` service, and so its proxy, whenever there is one. */
export function fetchFor(
  ctx: Context,
  baseURL: string,
  proxy: ProviderConfig['proxy'] = 'auto',
): typeof fetch {
  const isDirect = proxy === 'never' || (proxy === 'auto' && isLocal(baseURL))

  return async (url, init = {}) => {
    const http = isDirect ? undefined : ctx.get('http')
    if (!http) return fetch(url, init)
    try {
      const { data } = await http<Response>(String(url), {
        method: init.method as HTTP.Method,
        headers: Object.fromEntries(new Headers(init.headers)),
        data: init.body,
        signal: init.signal ?? undefined,
        // `modelTimeout` applies, and not the limit for Koishi's other requests.
        timeout: 0,
        validateStatus: () => true,
        responseType: (response) => response,
      })
      return data
    } catch (error) {
      // The SDK knows a network failure only in the form that `fetch` gives it.
      throw http.isError(error) && error.cause ? error.cause : error
    }
  }
}
