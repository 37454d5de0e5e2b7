// The thread that reads one feed.
import { parentPort, workerData } from 'node:worker_threads'
import { head, messageOf } from '@agentdir/kit'
import type { Failure } from '../item'
import type { News, Source } from '.'
import { type Contents, contentsOf, textOf } from './entries'
import { itemOf, plain } from './plain'
import { sift } from './sift'

const MAX_ITEMS = 5000
const MAX_DETAIL_CHARS = 160
const WEB_PAGE = /<(?:!doctype html|html|body)\b/i

function read({ bytes, contentType, base, seen, maxItems }: Source): News | Failure {
  const text = textOf(bytes, contentType)
  let contents: Contents
  try {
    contents = contentsOf(text)
  } catch (error) {
    if (WEB_PAGE.test(text.slice(0, 512))) return { cause: 'web-page' }
    return { cause: 'unreadable', detail: head(messageOf(error), MAX_DETAIL_CHARS) }
  }
  if (contents.entries.length > MAX_ITEMS) {
    return { cause: 'too-large', detail: `it has more than ${MAX_ITEMS} items` }
  }

  const { fresh, ...sifted } = sift(contents.entries, seen)
  const items = fresh.slice(-maxItems).map((entry) => itemOf(entry, base))
  return { ...sifted, title: plain(contents.title), count: fresh.length, items }
}

parentPort?.postMessage(read(workerData as Source))
