export type * from './authoring/editing/api'
export { type BotFiles, renameAgent } from './authoring/editing/rename'
export { inspectDirectory, type Inspection, type PromptTokens } from './authoring/inspect'
export type * from './authoring/overview/ledger'
export type * from './authoring/overview/status'
export {
  type ChannelReplay,
  describeReason,
  type ReplayedMessage,
  replayLedger,
  type ReplayOptions,
  type Tally,
} from './authoring/replay/replay'
export type { Verdict } from './authoring/replay/simulate'
export type * from './authoring/settings/api'
export { describeInstall } from './authoring/sharing/describe'
export { requestLine } from './kernel/grants/requests'
export { exportAgent, type Exported } from './authoring/sharing/export'
export {
  type Destination,
  install,
  type Installed,
  type InstallOptions,
} from './authoring/sharing/install'
export { SharingError } from './authoring/sharing/messages'
export type { SourceItem, Upload } from './authoring/sharing/source'
export type { InstallPreview, Staging } from './authoring/sharing/staging'
export { createAgent, type StarterLocale } from './authoring/starter/create'
export type { Happening } from './authoring/testing/recorder'
export type {
  TestFailure,
  TestOptions,
  TestReport,
  TestResult,
  TestRun,
} from './authoring/testing/run'
export type * from './authoring/trial/api'
export type { BridgeCall, BridgeDocs, BridgeMethods } from './features/bridges'
export type * from './features/documents/api'
export type { FoundPassage, KnowledgeApi, KnowledgeFile } from './features/knowledge'
export type { McpStatus } from './features/mcp'
export type { MemoryApi, Note, NoteQuery } from './features/memory'
export type { ReminderState } from './features/reminders'
export type { ScheduleRef, ScheduleState, ScheduleTarget } from './features/schedules'
export type { StateApi, StateEntry, StateQuery } from './features/state'
export { checkDirectory } from './kernel/agents/check'
export type { AgentEntry } from './kernel/agents/registry'
export type { CheckResult, Snapshot } from './kernel/agents/snapshot'
export type * from './kernel/api/bindings'
export type * from './kernel/api/grants'
export type { OpenConfirmation, RunningTurn, TaskRun } from './kernel/api/tasks'
export type { Where } from './kernel/api/tools'
export type { Obstacle } from './kernel/bindings/holds'
export type { BindingRule } from './kernel/bindings/rules'
export type { PluginProgram, ProgramError, ProgramResult } from './kernel/code/plugin-program'
export { Config } from './kernel/config'
export type { ToolResult } from './kernel/gate/tool'
export type { TaskPage, TaskQuery } from './kernel/jobs/paging'
export type { Caller, Channel } from './kernel/koishi/channel'
export type { Topic } from './kernel/koishi/events'
export type * from './kernel/turn/models'
export { LocalizedError } from './kernel/util/localized'
export { apply, inject, name, testDirectory } from './plugin'
export type { Agentdir, TasksApi } from './service'
