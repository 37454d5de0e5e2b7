import { findFolders } from '../../kernel/agents/folders'
import { Identities } from '../../kernel/agents/identities'
import { mentionsIn } from '../../kernel/agents/mentions'
import { refusal } from '../../kernel/locales'

/** A bot as its files have it. */
export interface BotFiles {
  /** The folder that holds the agents. */
  root: string
  /** Its `data/agentdir`. */
  dataDir: string
  /** Koishi's configuration, and this plugin's settings from it. */
  file: string
  settings: object[]
}

/** As `ctx.agentdir.rename`, from outside the bot. One that is running notices and follows. */
export async function renameAgent(bot: BotFiles, from: string, to: string): Promise<void> {
  const ids = new Identities(bot.root, bot.dataDir, mentionsIn(bot))
  await ids.refresh()
  const names = (await findFolders(bot.root, [])).map(({ name }) => name)
  if (!names.includes(from)) throw refusal('no-agent', { agent: from })
  await ids.admit(names)
  await ids.rename(from, to)
}
