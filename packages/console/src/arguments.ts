import { Schema } from 'koishi'
import type { Api, ArgsOf } from './call'
import { Refusal } from './refusal'

/** Gives the value, or throws what is wrong with it. */
type Check<Value> = (value: never) => Value
type Checks<Args> = { [Index in keyof Args]-?: Check<Args[Index]> }

const text = Schema.string().required()
const flag = Schema.boolean().required()
const reminderId = Schema.natural().required()

const channel = Schema.object({
  platform: text,
  channelId: text,
  selfId: text,
  direct: flag,
  guildId: Schema.string(),
  userId: Schema.string(),
  parentId: Schema.string(),
})
const installChoice = Schema.object({ pick: text, name: text })
const saveOptions = Schema.object({ revision: text, keepReplaced: Schema.boolean() })
const scheduleRef = Schema.object({ agent: text, name: text, target: text })

const paging = { agent: Schema.string(), offset: Schema.natural(), limit: Schema.natural() }
const taskQuery = Schema.object(paging)
const channelQuery = Schema.object({ ...paging, search: Schema.string() })
/** Core checks each of its fields. */
const ledgerQuery = Schema.object({})

/** The types of each function's arguments. What their values mean is for core to judge. */
const CHECKS: { [Name in keyof Api]: Checks<ArgsOf<Name>> } = {
  accessOf: [text],
  approveRequest: [text, text],
  withdrawRequest: [text, text],
  withdrawAllRequests: [text],
  setVariable: [text, text, text],
  inheritVariable: [text, text],
  clearVariable: [text, text],

  agentNames: [],
  agentOverviews: [],
  agentSummary: [text],
  setupProgress: [],

  listChannels: [channelQuery],
  bindingRules: [],
  bindChannel: [channel, text],
  unbindChannel: [channel],
  resetChannel: [channel],
  resumeChannel: [channel],

  listFiles: [text],
  readFile: [text, text],
  saveFile: [text, text, text, saveOptions],
  createFile: [text, text, text],
  createFolder: [text, text],
  renameFile: [text, text, text],
  removeFile: [text, text],
  removeAgent: [text],
  listTrash: [],
  restoreFromTrash: [text],

  ledgerPage: [ledgerQuery],
  ledgerEntry: [text],
  tokenUsage: [Schema.string()],
  saveTurnAsTest: [text],

  createAgent: [text],
  installSetting: [],
  stageUpload: [text, text],
  stageRepository: [text],
  stagedItems: [text],
  previewStaged: [text, installChoice],
  installStaged: [text, installChoice, flag],
  discardStaged: [text],
  exportAgent: [text],

  currentActivity: [],
  stopTurn: [text],
  settleConfirmation: [text, flag],
  listSchedules: [taskQuery],
  runSchedule: [scheduleRef],
  setSchedulePaused: [scheduleRef, flag],
  listRuns: [taskQuery],
  listReminders: [taskQuery],
  runReminder: [reminderId],
  setReminderPaused: [reminderId, flag],
  cancelReminder: [reminderId],

  trialOffer: [text],
  tryScript: [text, text, Schema.any()],
  tryCode: [text, text],
  tryTests: [text],
  followTrial: [text],
  answerTrial: [text, text, flag],
  stopTrial: [text],
}

/** A socket can send any JSON. Gives what the function `name` takes, or refuses. */
export function checkArguments(name: keyof Api, args: unknown[]): unknown[] {
  const checks: Check<unknown>[] = CHECKS[name]
  return checks.map((check, index) => {
    try {
      return check(args[index] as never)
    } catch (error) {
      const reason = error instanceof Error ? error.message : String(error)
      throw new Refusal('bad-argument', { name, position: index + 1, reason })
    }
  })
}
