import { isRecord } from '@agentdir/kit'
import type { FileTree } from '../../kernel/files/tree'
import { MAX_MENTIONS, toPost } from '../../kernel/gate/script'
import type { Turn } from '../../kernel/turn/turn'
import { ToolError } from '../../kernel/util/tool-errors'

/** How many mentions each turn has posted. The model can run a script over and over. */
const spent = new WeakMap<Turn, number>()

/**
 * Posts a script's result as its command would, if it mentions someone who is not being answered
 * anyway. Gives what the model is to know of that. The script has run, so this is never its failure.
 */
export async function notify(
  files: FileTree,
  turn: Turn,
  result: unknown,
): Promise<string | undefined> {
  if (!isRecord(result) || turn.channel.direct) return undefined
  const ids = [result.mentions ?? []].flat()
  if (ids.every((id) => String(id) === turn.caller?.id)) return undefined
  try {
    const content = await toPost(files, turn, result)
    const total = (spent.get(turn) ?? 0) + ids.length
    if (total > MAX_MENTIONS) throw new ToolError(`a turn may mention ${MAX_MENTIONS} members`)
    if (turn.allowance.left <= 1) throw new ToolError('this reply has room only for your answer')
    spent.set(turn, total)
    const sent = await turn.reply(content)
    if (!sent.delivered) throw new ToolError(sent.error)
    return '[This is already posted in the chat, with its mentions. Do not repeat it.]'
  } catch (error) {
    if (!(error instanceof ToolError)) throw error
    return `[The script ran, but nobody was notified: ${error.message}. Do not run it again.]`
  }
}
