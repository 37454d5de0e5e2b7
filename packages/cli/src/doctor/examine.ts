import type { Context } from 'koishi'
import type { BotLoader } from '../bot/loader'
import { accountsOf, adaptersOf, examineAdapters } from './adapters'
import { examineAgents, examineBindings, examineLastMessage } from './agents'
import { fault, type Finding, warning } from './finding'
import { examineModels } from './models'
import { forThePublic } from './privacy'
import { examineSettings } from './settings'

export interface Examination {
  locale: string
  /** False for the likeness of a bot that the doctor starts. */
  isRunning: boolean
  /** Whether the app has the bot's database, and with it the approvals and typed values. */
  hasData: boolean
}

/** Asks an app for all that a reply depends on. It runs in the bot's process, if there is one. */
export async function examine(
  app: Context,
  loader: BotLoader,
  { locale, isRunning, hasData }: Examination,
): Promise<Finding[]> {
  const agentdir = app.get('agentdir')
  const platforms = new Set([
    ...adaptersOf(loader).map(([platform]) => platform),
    ...accountsOf(app).flatMap(({ platform }) => platform ?? []),
  ])
  const parts: (Finding[] | Promise<Finding | Finding[]>)[] = [
    examineSettings(loader),
    examineAdapters(app, loader, isRunning),
  ]
  if (agentdir) {
    // Only the path that begins each line, since the rest quotes what was written.
    const fields = agentdir.status.settingProblems(locale).map((line) => line.split(/[:：\s]/, 1))
    parts.push([...new Set(fields.flat())].map((field) => warning('bad-setting', { field })))
    parts.push(
      examineModels(agentdir, loader, locale),
      examineAgents(agentdir, hasData, locale),
      examineBindings(agentdir, [...platforms], hasData),
    )
    if (isRunning) parts.push(examineLastMessage(agentdir, locale))
  } else parts.push([fault(app.get('database') ? 'no-core' : 'no-database')])

  // A database that has gone away fails some parts, and the others still have something to say.
  const findings = (await Promise.allSettled(parts)).flatMap((part) =>
    part.status === 'fulfilled' ? part.value : fault('unfinished', { reason: String(part.reason) }),
  )
  return forThePublic(findings, loader.baseDir, loader)
}
