import { messageOf } from './errors'

const TIMEOUT_MS = 8000
/** NapCat accepts the connection, and then says this. Others answer HTTP 401 or 403. */
const WRONG_TOKEN = 1403

/** Who is signed in to a OneBot program, or why that is not known. */
export type OneBotProbe =
  | { outcome: 'answered'; account: string }
  | { outcome: 'unreachable'; code: string }
  | { outcome: 'address' | 'token' | 'signed-out' | 'other' }

interface Socket {
  send(data: string): void
  close(): void
  addEventListener(
    type: 'open' | 'error' | 'close' | 'message',
    listener: (event: object) => void,
  ): void
}

/** As much of Koishi's `ctx.http` as opens a socket. */
interface Dialer {
  ws(url: string, options: { headers: Record<string, string> }): Socket
}

interface Frame {
  retcode?: number
  echo?: unknown
  data?: { user_id?: number | string } | null
}

function failureFor(reason: string): OneBotProbe {
  if (/response: 40[13]/.test(reason)) return { outcome: 'token' }
  if (/response: \d+/.test(reason)) return { outcome: 'other' }
  return { outcome: 'unreachable', code: /\bE[A-Z_]{4,}/.exec(reason)?.[0] ?? '-' }
}

function verdictOn({ retcode, echo, data }: Frame): OneBotProbe | undefined {
  if (retcode === WRONG_TOKEN) return { outcome: 'token' }
  if (echo !== 'probe') return undefined
  const account = String(data?.user_id ?? '')
  return account ? { outcome: 'answered', account } : { outcome: 'signed-out' }
}

/** Koishi's adapter would only say that it is offline, so the program is asked who it is. */
export async function probeOneBot(
  http: Dialer,
  { endpoint = '', token }: { endpoint?: string; token?: string },
): Promise<OneBotProbe> {
  if (!/^(?:ws|http)s?:\/\//.test(endpoint)) return { outcome: 'address' }

  return new Promise<OneBotProbe>((resolve) => {
    const socket = http.ws(endpoint, { headers: token ? { Authorization: `Bearer ${token}` } : {} })
    const timer = setTimeout(() => end(failureFor('ETIMEDOUT')), TIMEOUT_MS)
    function end(probe: OneBotProbe): void {
      clearTimeout(timer)
      resolve(probe)
      socket.close()
    }
    socket.addEventListener('open', () => {
      socket.send(JSON.stringify({ action: 'get_login_info', params: {}, echo: 'probe' }))
    })
    socket.addEventListener('error', (event) =>
      end(failureFor('message' in event ? String(event.message) : '')),
    )
    socket.addEventListener('close', () => end({ outcome: 'other' }))
    socket.addEventListener('message', (event) => {
      try {
        const verdict = verdictOn(JSON.parse('data' in event ? String(event.data) : ''))
        if (verdict) end(verdict)
      } catch {
        end({ outcome: 'other' })
      }
    })
  }).catch((error: unknown) => failureFor(messageOf(error)))
}
