import { randomBytes } from 'node:crypto'
import { head } from '@agentdir/kit'
import { LRUCache } from 'lru-cache'
import type { Turn } from '../turn/turn'
import { ToolError } from '../util/tool-errors'
import { addressOf } from './paths'

/** Where the rest of a cut output is found. No file of an agent can have this name. */
export const OVERFLOW_FOLDER = '.output/'

/** Every character that the model gets is paid for again in each later request. */
export const MODEL_OUTPUT_CHARS = 16_000
export const CODE_OUTPUT_CHARS = 64 * 1024

/** The sandbox's own limit on a result, so that even the largest output can be kept. */
const KEPT_CHARS = 8 * 1024 * 1024

/** The one place where output is cut. It keeps recent long outputs, to be read page by page. */
export class Overflow {
  private readonly kept = new LRUCache<string, string>({
    maxSize: KEPT_CHARS,
    sizeCalculation: (text) => Math.min(text.length, KEPT_CHARS),
  })

  cut(turn: Turn, text: string, limit: number): string {
    if (text.length <= limit) return text
    const id = randomBytes(4).toString('hex')
    this.kept.set(`${turn.place}/${id}`, text)
    return page(turn, { id, text, start: 0, limit })
  }

  /** The page at `.output/<id>/<start>`, for the agent and channel that it was cut for. */
  read(turn: Turn, path: string): string {
    const [id = '', start = ''] = path.slice(OVERFLOW_FOLDER.length).split('/')
    const text = this.kept.get(`${turn.place}/${id}`)
    if (text === undefined || !/^\d+$/.test(start)) {
      throw new ToolError(`"${path}" is no longer kept; make the call again, asking for less`)
    }
    return page(turn, { id, text, start: Number(start), limit: MODEL_OUTPUT_CHARS })
  }
}

interface Page {
  id: string
  text: string
  start: number
  limit: number
}

function page(turn: Turn, { id, text, start, limit }: Page): string {
  const shown = head(text.slice(start), limit)
  const end = start + shown.length
  if (end >= text.length) return shown
  const next = addressOf(turn.agent, `${OVERFLOW_FOLDER}${id}/${end}`)
  return `${shown}\n[Cut at character ${end} of ${text.length}. For the rest, read ${next}]`
}
