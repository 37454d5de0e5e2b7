import { PNG } from './support'

export const BASE64 = PNG.toString('base64')
export const failure = (status, message) => ({ error: { message }, status })

export function providerAt(origin, more = {}) {
  return { id: 'main', baseURL: `${origin}/v1`, ...more }
}
