import { MIB } from '@agentdir/kit'

const EVENT_START = /^(?:data|event|id|retry)?:/
const MAX_WHOLE_LENGTH = 16 * MIB
/** Enough of a stream's end to hold its `[DONE]`. */
const TAIL_LENGTH = 64

/**
 * What came back for one request with HTTP 200. The SDK passes over all that is not a whole event,
 * and so cannot tell a web page from an empty answer, or a cut stream from a complete one.
 */
export class Wire {
  /** Set once the server has accepted the request. */
  url?: string
  private isStream = false
  private text = ''

  /** The body, if it was no stream of events. */
  get whole(): string | undefined {
    return this.url === undefined || this.isStream ? undefined : this.text
  }

  get saidDone(): boolean {
    return this.isStream && this.text.includes('[DONE]')
  }

  listen(url: string): TransformStream<Uint8Array, Uint8Array> {
    const decoder = new TextDecoder()
    this.url = url
    return new TransformStream({
      transform: (chunk, controller) => {
        this.hear(decoder.decode(chunk, { stream: true }))
        controller.enqueue(chunk)
      },
      // Ends the last event, so that half of one is reported and not dropped.
      flush: (controller) => controller.enqueue(Buffer.from('\n\n')),
    })
  }

  private hear(text: string): void {
    if (this.text.length > MAX_WHOLE_LENGTH) return
    const isStart = this.text.length < TAIL_LENGTH
    this.text += this.text ? text : text.trimStart()
    // Not by the content type, which relays get wrong in both directions.
    this.isStream ||= isStart && EVENT_START.test(this.text)
    if (this.isStream) this.text = this.text.slice(-TAIL_LENGTH)
  }
}

/** A call's signal is the only thing that the SDK hands on to `fetch` as it is. */
const wires = new WeakMap<AbortSignal, Wire>()

/** Follows the next request that is made with `signal`. */
export function wireFor(signal: AbortSignal): Wire {
  const wire = new Wire()
  wires.set(signal, wire)
  return wire
}

/** A `fetch` that reports to `wireFor`. Asked again after a whole body, it gives that body. */
export function wired(send: typeof fetch): typeof fetch {
  return async (url, init) => {
    const wire = init?.signal && wires.get(init.signal)
    if (wire?.whole) return new Response(wire.whole)
    const response = await send(url, init)
    if (!wire || !response.ok || !response.body) return response
    const { status, headers, body } = response
    return new Response(body.pipeThrough(wire.listen(String(url))), { status, headers })
  }
}
