/** One of a turn's images. It has no `url` if the ledger had no room for it. */
export interface Picture {
  url: string | null
  size: number
}
