import { estimateTokens } from '@agentdir/kit'
import { countTokens } from '../../../kernel/budget/tokens'
import type { Tokens } from '../../../kernel/ledger/records'
import { type Embedder, TextRefused } from '../../../kernel/turn/host'
import { compact, type Vector } from './vector-file'

/** DashScope takes no more in one request. The others take from 32 to 2,048. */
export const BATCH_SIZE = 10
/** Every model has room for this, so a shorter text was refused for another reason. */
const MIN_PIECE_CHARS = 100

interface Payer {
  signal: AbortSignal
  charge(tokens: Tokens): void
}

/** Fits texts into requests that one model's service takes. */
export class Requests {
  /** Lowered when a text is taken only in pieces. Many models hold just 512 tokens. */
  private maxChars = Infinity

  /** A vector for each text. That of a text which is too long is the sum of those of its pieces. */
  async embed(embedder: Embedder, texts: string[], payer: Payer): Promise<Vector[]> {
    for (let { maxChars } = this; ;) {
      const cut = texts.map((text) => piecesOf(text, maxChars))
      const pieces = cut.flat()
      const vectors: number[][] = []
      try {
        for (let at = 0; at < pieces.length; at += BATCH_SIZE) {
          vectors.push(...(await send(embedder, pieces.slice(at, at + BATCH_SIZE), payer)))
        }
      } catch (error) {
        const unsent = pieces.slice(vectors.length, vectors.length + BATCH_SIZE)
        maxChars = Math.ceil(Math.max(...unsent.map(({ length }) => length)) / 2)
        if (error instanceof TextRefused && maxChars >= MIN_PIECE_CHARS) continue
        throw error
      }
      this.maxChars = Math.min(this.maxChars, maxChars)
      return cut.map(({ length }) => compact(sumOf(vectors.splice(0, length))))
    }
  }
}

async function send(embedder: Embedder, texts: string[], payer: Payer): Promise<number[][]> {
  const { vectors, usage } = await embedder.embed(texts, payer.signal)
  payer.charge(countTokens(usage, () => ({ input: estimateTokens(texts.join('')), output: 0 })))
  const isWhole = ({ length }: number[]): boolean => length > 0 && length === vectors[0]?.length
  if (vectors.length === texts.length && vectors.every(isWhole)) return vectors
  throw new Error(`the service did not give a vector for each of ${texts.length} texts`)
}

/** Of about equal length, so that they count the same. */
function piecesOf(text: string, maxChars: number): string[] {
  if (text.length <= maxChars) return [text]
  const characters = [...text]
  const size = Math.ceil(characters.length / Math.ceil(text.length / maxChars))
  return Array.from({ length: Math.ceil(characters.length / size) }, (_, at) =>
    characters.slice(at * size, (at + 1) * size).join(''),
  )
}

function sumOf(vectors: number[][]): number[] {
  return vectors.reduce((sum, vector) => sum.map((it, at) => it + (vector[at] ?? 0)))
}
