import { messageOf } from '@agentdir/kit'
import { type Bot, type Context, h, type Universal } from 'koishi'
import { ONLINE } from './bots'
import { DIRECT, OPERATOR_AUTHORITY } from './channel'

export interface Operator {
  /** `<platform>:<id>` */
  account: string
  userId: string
  /** Those of their platform that are online. */
  bots: Bot[]
}

/** The operators whom a bot could write to now: those `listed`, and those with Koishi's authority. */
export async function reachableOperators(ctx: Context, listed: string[]): Promise<Operator[]> {
  const { database } = ctx
  const users = await database.get('user', { authority: { $gte: OPERATOR_AUTHORITY } }, ['id'])
  const bound = await database.get('binding', { aid: users.map(({ id }) => id) })
  const accounts = new Set([...listed, ...bound.map(({ platform, pid }) => `${platform}:${pid}`)])
  return [...accounts].flatMap((account) => {
    const [, platform, userId = ''] = /^([^:]+):(.+)$/.exec(account) ?? []
    const bots = ctx.bots.filter((bot) => bot.platform === platform && bot.status === ONLINE)
    return bots.length > 0 ? { account, userId, bots } : []
  })
}

/** Sends a direct message, and gives the reason if it did not arrive. */
export async function writeTo(
  { bots, userId }: Operator,
  text: string,
): Promise<string | undefined> {
  let reason = 'the platform returned no message id'
  // Of several bots on a platform, only some may know the operator.
  for (const bot of bots) {
    try {
      const ids = await bot.sendPrivateMessage(userId, h.text(text), undefined, optionsFor(bot))
      if (ids.length > 0) return undefined
    } catch (error) {
      reason = messageOf(error) || reason
    }
  }
  return reason
}

/** Without a session that says otherwise, the adapter for official QQ takes a user's id for a group's. */
function optionsFor(bot: Bot): Universal.SendOptions | undefined {
  if (bot.platform !== 'qq') return undefined
  const channel = { type: DIRECT } as Universal.Channel
  return { session: Object.assign(bot.session({ channel }), { qq: {} }) }
}
