import { messageOf } from '@agentdir/kit'
import type { Session } from 'koishi'
import { isFromBot } from '../../kernel/koishi/bots'
import { channelOf } from '../../kernel/koishi/session'
import type { Engine } from '../../kernel/kernel'
import { callFromPerson } from '../../kernel/gate/gate'
import { ANY_OBJECT, Refusal, type Tool } from '../../kernel/gate/tool'
import { checkPermission } from '../../kernel/gate/permissions'
import type { Turn } from '../../kernel/turn/turn'
import { Desk } from './desk'
import { DocumentError } from './errors'
import { document, readDocument } from './tool'
import type { DocumentGuard, DocumentInfo } from './types'

/** What a chat command does, as permissions and the ledger see it. */
export interface Deed<T> {
  tool: string
  input: object
  run(desk: Desk): Promise<T>
  /** The call's output in the ledger. */
  describe(result: T): string
  /** Whether its success means that the turn has posted something. */
  posts?: boolean
}

/** Reads for a chat command. Refusals are in the chat's language. */
export function readFor<T>(
  engine: Engine,
  session: Session,
  read: (desk: Desk) => Promise<T>,
): Promise<T> {
  return inChat(engine, session, (turn) => {
    checkPermission(turn, readDocument.name)
    return read(new Desk(turn))
  })
}

/** Acts for a chat command: through the gate, in a turn of its own that the ledger records. */
export function actFor<T>(engine: Engine, session: Session, deed: Deed<T>): Promise<T> {
  return inChat(engine, session, async (turn) => {
    if (isFromBot(session)) throw new DocumentError('refused')
    let result!: T
    const tool: Tool = {
      name: deed.tool,
      schema: ANY_OBJECT,
      async run() {
        result = await deed.run(new Desk(turn))
        return { output: deed.describe(result) }
      },
    }
    let error: string | undefined
    try {
      await callFromPerson(engine.turns.begin(turn), tool, deed.input)
      return result
    } catch (thrown) {
      error = messageOf(thrown)
      throw thrown
    } finally {
      const delivery = deed.posts && !error ? 'delivered' : 'silent'
      engine.turns.finish(turn, { outcome: error ? 'failed' : 'done', error, delivery })
    }
  })
}

async function inChat<T>(
  engine: Engine,
  session: Session,
  work: (turn: Turn) => Promise<T>,
): Promise<T> {
  try {
    const caller = engine.members.callerOf(session)
    const turn = engine.newTurn(channelOf(session), { origin: 'command', caller, session })
    if (!turn) throw new DocumentError('no-agent')
    if (engine.holds.on(turn.channel)?.kind === 'paused') throw new DocumentError('paused')
    return await work(turn)
  } catch (thrown) {
    const error = thrown instanceof Refusal ? new DocumentError('refused') : thrown
    throw error instanceof DocumentError ? error.translated(session.text('agentdir.locale')) : error
  }
}

/** A change to a document, for `actFor`. */
export function changing(
  op: string,
  { name, revision }: DocumentGuard,
  run: (desk: Desk) => Promise<DocumentInfo>,
): Deed<DocumentInfo> {
  const describe = (info: DocumentInfo): string => `${info.name} is at revision ${info.revision}`
  return { tool: document.name, input: { op, name, revision }, run, describe }
}
