import { type Element, h, type Session } from 'koishi'
import { ANY_OBJECT, type Tool } from '../../kernel/gate/tool'
import { isFromBot } from '../../kernel/koishi/bots'
import { channelOf } from '../../kernel/koishi/channel'
import type { Turn } from '../../kernel/turn/turn'
import { Refusal } from '../../kernel/util/tool-errors'
import { ChannelDocuments, type DocumentParts, type Move } from './channel-documents'
import { DocumentError } from './errors'
import { document, readDocument } from './tool'
import type { DocumentGuard, DocumentInfo } from './types'

/** What a chat command does, as permissions and the ledger see it. */
export interface DocumentCall<T> {
  tool: string
  input: object
  run(here: ChannelDocuments): Promise<T>
  /** The call's output in the ledger. */
  describe(result: T): string
  /** What the command will say of it. */
  answer?(result: T): Element[]
  /** Whether its success means that the turn has posted something. */
  posts?: boolean
}

/** Reads for a chat command. Refusals are in the chat's language. */
export function readFor<T>(
  parts: DocumentParts,
  session: Session,
  read: (here: ChannelDocuments) => Promise<T>,
): Promise<T> {
  return inChat(parts, session, (turn) => {
    parts.gate.checkPermission(turn, readDocument.name)
    return read(new ChannelDocuments(parts, turn))
  })
}

/** Acts for a chat command: through the gate, in a turn of its own that the ledger records. */
export function actFor<T>(
  parts: DocumentParts,
  session: Session,
  call: DocumentCall<T>,
): Promise<T> {
  return inChat(parts, session, async (turn) => {
    if (isFromBot(session)) throw new DocumentError('refused')
    let result!: T
    const tool: Tool = {
      name: call.tool,
      schema: ANY_OBJECT,
      async run() {
        result = await call.run(new ChannelDocuments(parts, turn))
        return { output: call.describe(result) }
      },
    }
    await parts.turns.run(
      turn,
      async () => {
        await parts.gate.callFromPerson(turn, tool, call.input).catch((thrown: unknown) => {
          const error = forChat(session, thrown)
          if (error instanceof DocumentError) turn.notePost([h.text(error.message)])
          throw thrown
        })
        turn.notePost(call.answer?.(result) ?? [])
      },
      () => ({ delivery: call.posts ? 'delivered' : 'silent' }),
    )
    return result
  })
}

async function inChat<T>(
  parts: DocumentParts,
  session: Session,
  work: (turn: Turn) => Promise<T>,
): Promise<T> {
  try {
    const caller = parts.members.callerOf(session)
    const turn = parts.turns.create(channelOf(session), { origin: 'command', caller, session })
    if (!turn) throw new DocumentError('no-agent')
    if (parts.holds.on(turn.channel)?.kind === 'paused') throw new DocumentError('paused')
    return await work(turn)
  } catch (thrown) {
    throw forChat(session, thrown)
  }
}

function forChat(session: Session, thrown: unknown): unknown {
  const error = thrown instanceof Refusal ? new DocumentError('refused') : thrown
  return error instanceof DocumentError ? error.translated(session.text('agentdir.locale')) : error
}

/** A change to a document, for `actFor`. */
export function changing(
  op: string,
  { name, revision }: DocumentGuard,
  run: (here: ChannelDocuments) => Promise<DocumentInfo>,
): DocumentCall<DocumentInfo> {
  const describe = (info: DocumentInfo): string => `${info.name} is at revision ${info.revision}`
  return { tool: document.name, input: { op, name, revision }, run, describe }
}

export function moving(move: Move, guard: DocumentGuard): DocumentCall<DocumentInfo> {
  return changing(move, guard, (here) => here.move(move, guard))
}
