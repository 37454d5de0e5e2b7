import { setTimeout as sleep } from 'node:timers/promises'
import { Schema } from 'koishi'
import type {
  Agentdir,
  Caller,
  Channel,
  ChannelQuery,
  LedgerQuery,
  SaveOptions,
  ScheduleRef,
  TaskQuery,
} from 'koishi-plugin-agentdir'
import type { Locale } from './protocol'
import { Refusal } from './refusal'
import type { Runs } from './runs'

/** The page gives up on an answer after 60 s, and git may take longer. */
const MAX_FETCH_WAIT_MS = 20_000

/** What every call is given before its arguments. */
export interface CallContext {
  agentdir: Agentdir
  /** The page's language, which need not be the bot's. */
  locale: Locale
  /** Who is logged in, as permissions and the ledger know them. */
  operator: Caller
  runs: Runs
}

/** Gives the value, or throws what is wrong with its type. What it means is for core to judge. */
type Argument<Value> = (value: never) => Value

/** Something that the page can ask of the server. */
export interface Call<Args extends unknown[] = unknown[], Result = unknown> {
  schemas: { [Index in keyof Args]: Argument<Args[Index]> }
  run(context: CallContext, ...args: Args): Result
}

function call<Args extends unknown[], Result>(
  schemas: [...Call<Args>['schemas']],
  run: (context: CallContext, ...args: Args) => Result,
): Call<Args, Result> {
  return { schemas, run }
}

const text: Argument<string> = Schema.string().required()
const optionalText: Argument<string | null | undefined> = Schema.string()
const flag: Argument<boolean> = Schema.boolean().required()
const natural: Argument<number> = Schema.natural().required()
const anything: Argument<unknown> = Schema.any()

const channel: Argument<Channel> = Schema.object({
  platform: Schema.string().required(),
  channelId: Schema.string().required(),
  selfId: Schema.string().required(),
  direct: Schema.boolean().required(),
  guildId: Schema.string(),
  userId: Schema.string(),
  parentId: Schema.string(),
})
const installChoice: Argument<{ pick: string; name: string }> = Schema.object({
  pick: Schema.string().required(),
  name: Schema.string().required(),
})
const saveOptions: Argument<SaveOptions> = Schema.object({
  revision: Schema.string().required(),
  keepReplaced: Schema.boolean(),
})
const scheduleRef: Argument<ScheduleRef> = Schema.object({
  agent: Schema.string().required(),
  name: Schema.string().required(),
  target: Schema.string().required(),
})

const paging = { agent: Schema.string(), offset: Schema.natural(), limit: Schema.natural() }
const taskQuery: Argument<TaskQuery> = Schema.object(paging)
const channelQuery: Argument<ChannelQuery> = Schema.object({ ...paging, search: Schema.string() })
/** Core checks each of its fields. */
const ledgerQuery: Argument<LedgerQuery> = Schema.object({})

/** All that the page can call. Each entry is served as the listener `agentdir/<name>`. */
export const CALLS = {
  // Agents
  agentNames: call([], ({ agentdir }) => agentdir.list().map(({ name }) => name)),
  agentOverviews: call([], ({ agentdir }) => agentdir.status.agents()),
  agentSummary: call([text], ({ agentdir, locale }, agent) => agentdir.status.agent(agent, locale)),
  settingProblems: call([], ({ agentdir, locale }) => agentdir.status.settingProblems(locale)),
  setupProgress: call([], ({ agentdir }) => agentdir.status.setup()),

  // Access
  accessOf: call([text], ({ agentdir }, agent) => agentdir.grants.of(agent)),
  approveRequest: call([text, text], ({ agentdir }, agent, id) =>
    agentdir.grants.approve(agent, id),
  ),
  withdrawRequest: call([text, text], ({ agentdir }, agent, id) =>
    agentdir.grants.withdraw(agent, id),
  ),
  withdrawAllRequests: call([text], ({ agentdir }, agent) => agentdir.grants.withdrawAll(agent)),
  setVariable: call([text, text, text], ({ agentdir }, agent, name, value) =>
    agentdir.grants.setVariable(agent, name, value),
  ),
  inheritVariable: call([text, text], ({ agentdir }, agent, name) =>
    agentdir.grants.inheritVariable(agent, name),
  ),
  clearVariable: call([text, text], ({ agentdir }, agent, name) =>
    agentdir.grants.clearVariable(agent, name),
  ),

  // Channels
  listChannels: call([channelQuery], ({ agentdir, locale }, query) =>
    agentdir.bindings.list(query, locale),
  ),
  bindingRules: call([], ({ agentdir }) => agentdir.bindings.rules()),
  bindChannel: call([channel, text], ({ agentdir }, channel, agent) =>
    agentdir.bindings.bind(channel, agent),
  ),
  unbindChannel: call([channel], ({ agentdir }, channel) => agentdir.bindings.unbind(channel)),
  resetChannel: call([channel], ({ agentdir }, channel) => agentdir.bindings.reset(channel)),
  resumeChannel: call([channel], ({ agentdir }, channel) => agentdir.bindings.resume(channel)),

  // Files
  listFiles: call([text], ({ agentdir, locale }, agent) => agentdir.files.list(agent, locale)),
  readFile: call([text, text], ({ agentdir }, agent, path) => agentdir.files.read(agent, path)),
  saveFile: call([text, text, text, saveOptions], ({ agentdir }, agent, path, content, options) =>
    agentdir.files.save(agent, path, content, options),
  ),
  createFile: call([text, text, text], ({ agentdir }, agent, path, content) =>
    agentdir.files.create(agent, path, content),
  ),
  createFolder: call([text, text], ({ agentdir }, agent, path) =>
    agentdir.files.createFolder(agent, path),
  ),
  renameFile: call([text, text, text], ({ agentdir }, agent, from, to) =>
    agentdir.files.rename(agent, from, to),
  ),
  removeFile: call([text, text], ({ agentdir }, agent, path) => agentdir.files.remove(agent, path)),
  removeAgent: call([text], ({ agentdir }, agent) => agentdir.files.removeAgent(agent)),
  listTrash: call([], ({ agentdir }) => agentdir.files.trash()),
  restoreFromTrash: call([text], ({ agentdir }, id) => agentdir.files.restore(id)),

  // Ledger
  ledgerPage: call([ledgerQuery], ({ agentdir, locale }, query) =>
    agentdir.ledger.list(query, locale),
  ),
  ledgerEntry: call([text], ({ agentdir, locale }, id) => agentdir.ledger.get(id, locale)),
  tokenUsage: call([optionalText], ({ agentdir }, agent) =>
    agentdir.ledger.usage(agent ?? undefined),
  ),
  saveTurnAsTest: call([text], ({ agentdir, locale }, id) =>
    agentdir.ledger.saveAsTest(id, locale),
  ),

  // Sharing
  createAgent: call([text, optionalText], async ({ agentdir, locale }, name, zone) => {
    await agentdir.create(name, locale, zone ?? undefined)
  }),
  /** What the install dialog needs before anything is chosen. */
  installSetting: call([], ({ agentdir }) => ({
    limits: agentdir.staging.limits,
    agents: agentdir.list().flatMap(({ snapshot }) => snapshot?.name ?? []),
  })),
  stageUpload: call([text, text], ({ agentdir }, name, base64) =>
    agentdir.staging.add({ name, bytes: Buffer.from(base64, 'base64') }),
  ),
  stageRepository: call([text], ({ agentdir }, url) => agentdir.staging.add(url)),
  /** Null while the source is still being fetched: ask again. */
  stagedItems: call([text], ({ agentdir }, id) =>
    Promise.race([agentdir.staging.items(id), sleep(MAX_FETCH_WAIT_MS, null, { ref: false })]),
  ),
  previewStaged: call([text, installChoice], ({ agentdir, locale }, id, { pick, name }) =>
    agentdir.staging.preview(id, { pick, name }, locale),
  ),
  installStaged: call(
    [text, installChoice, flag, optionalText],
    async ({ agentdir }, id, { pick, name }, update, zone) => {
      await agentdir.staging.install(id, { pick, name, update, timezone: zone ?? undefined })
    },
  ),
  discardStaged: call([text], ({ agentdir }, id) => void agentdir.staging.discard(id)),
  exportAgent: call([text], async ({ agentdir }, agent) => {
    // Core would also take the path of any folder.
    if (!agentdir.list().some(({ name }) => name === agent)) throw new Refusal('no-agent')
    const { zip, leftOut, variables } = await agentdir.export(agent)
    return { base64: Buffer.from(zip).toString('base64'), leftOut, variables }
  }),

  // Tasks
  currentActivity: call([], ({ agentdir }) => ({
    turns: agentdir.tasks.turns(),
    confirmations: agentdir.tasks.confirmations(),
    /** The bot's clock, which the browser's may differ from. */
    now: Date.now(),
  })),
  stopTurn: call([text], ({ agentdir }, id) => void agentdir.tasks.stop(id)),
  settleConfirmation: call([text, flag], ({ agentdir, operator }, id, approved) =>
    agentdir.tasks.settle(id, approved, operator),
  ),
  listSchedules: call([taskQuery], ({ agentdir }, query) => agentdir.tasks.schedules(query)),
  runSchedule: call([scheduleRef], ({ agentdir }, ref) => agentdir.tasks.runSchedule(ref)),
  setSchedulePaused: call([scheduleRef, flag], ({ agentdir }, ref, paused) =>
    agentdir.tasks.setSchedulePaused(ref, paused),
  ),
  listRuns: call([taskQuery], ({ agentdir }, query) => agentdir.tasks.runs(query)),
  listReminders: call([taskQuery], ({ agentdir }, query) => agentdir.tasks.reminders(query)),
  runReminder: call([natural], ({ agentdir }, id) => agentdir.tasks.runReminder(id)),
  setReminderPaused: call([natural, flag], ({ agentdir }, id, paused) =>
    agentdir.tasks.setReminderPaused(id, paused),
  ),
  cancelReminder: call([natural], ({ agentdir }, id) => agentdir.tasks.cancelReminder(id)),

  // Trials. Each `try…` gives the id of a run, for `followTrial`.
  trialOffer: call([text], ({ agentdir }, agent) => agentdir.trial.offer(agent)),
  tryScript: call([text, text, anything], ({ agentdir, runs, operator }, agent, name, inputs) =>
    runs.start((controls) =>
      agentdir.trial.script(agent, name, inputs, { ...controls, caller: operator }),
    ),
  ),
  tryCode: call([text, text], ({ agentdir, runs, operator }, agent, code) =>
    runs.start((controls) => agentdir.trial.code(agent, code, { ...controls, caller: operator })),
  ),
  tryTests: call([text], ({ agentdir, runs, locale }, agent) =>
    runs.start(() => agentdir.trial.tests(agent, locale)),
  ),
  followTrial: call([text], ({ runs }, run) => runs.find(run).progress()),
  answerTrial: call([text, text, flag], ({ runs }, run, question, yes) =>
    runs.find(run).answer(question, yes),
  ),
  stopTrial: call([text], ({ runs }, run) => runs.find(run).stop()),
}
