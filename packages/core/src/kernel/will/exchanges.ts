/** An exchange is over when neither has addressed or answered the other for this long. */
const EXCHANGE_MS = 2 * 60_000
const MAX_EXCHANGES = 20

/** Who is talking to whom in a channel. */
export interface Talk {
  readonly lastSenderId: string
  /** The latest last. */
  readonly exchanges: readonly { readonly pair: readonly string[]; readonly at: number }[]
}

/** A mention or a quote starts an exchange. A line right after the other's keeps it going. */
export function noteExchanges(
  talk: Talk | undefined,
  { senderId, addressees = [] }: { senderId: string; addressees?: readonly string[] },
  now: number,
): Talk {
  const going = (talk?.exchanges ?? [])
    .filter(({ at }) => now - at < EXCHANGE_MS)
    .map(({ pair, at }) => {
      const other = pair.includes(senderId) && pair.find((id) => id !== senderId)
      return { pair, at: other === talk?.lastSenderId ? now : at }
    })
  const begun = addressees.map((id) => ({ pair: [senderId, id], at: now }))
  return { lastSenderId: senderId, exchanges: [...going, ...begun].slice(-MAX_EXCHANGES) }
}

export function isInExchange(talk: Talk | undefined, memberId: string): boolean {
  return talk?.exchanges.some(({ pair }) => pair.includes(memberId)) ?? false
}
