/** One item of a feed, as plain text. What the feed does not say is empty. */
export interface Item {
  title: string
  /** A whole http or https address. */
  link: string
  summary: string
  author: string
  /** ISO 8601. */
  date: string
  categories: string[]
}

/** Each has a text under `agentdir.feeds.causes`. */
export type Cause =
  | 'unset'
  | 'bad-url'
  | 'refused'
  | 'unreachable'
  | 'status'
  | 'busy'
  | 'redirects'
  | 'too-large'
  | 'web-page'
  | 'unreadable'

/** Why a poll brought nothing. */
export interface Failure {
  cause: Cause
  /** For the log alone, since it may name a host. */
  detail?: string
  status?: number
  /** How long the site wants to be left alone. */
  waitMs?: number
}
