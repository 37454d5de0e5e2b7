export { checkDirectory } from './agents/check'
export type { AgentEntry } from './agents/registry'
export type { CheckResult, Snapshot } from './agents/snapshot'
export type * from './api/bindings'
export type * from './api/files'
export type * from './api/grants'
export type * from './api/ledger'
export type * from './api/status'
export type * from './api/tasks'
export type * from './api/trial'
export { createAgent, type StarterLocale } from './authoring/create'
export { inspectDirectory, type Inspection } from './authoring/inspect'
export type { PromptTokens } from './authoring/prompt-tokens'
export type { BindingRule } from './bindings/rules'
export type { Caller, Channel } from './channel'
export { Config } from './config'
export type { ToolResult } from './gate/tool'
export type { McpStatus } from './mcp/servers'
export type { BridgeCall, BridgeMethods } from './outside/bridges'
export { apply, inject, name } from './plugin'
export * from './replay'
export type { Agentdir, Where } from './service'
export { describeInstall, requestLine } from './sharing/describe'
export { exportAgent, type Exported } from './sharing/export'
export { type Destination, install, type Installed, type InstallOptions } from './sharing/install'
export { SharingError } from './sharing/messages'
export type { SourceItem, Upload } from './sharing/source'
export type { InstallPreview, Staging } from './sharing/staging'
export { testDirectory } from './testing'
export type {
  Happening,
  TestFailure,
  TestOptions,
  TestReport,
  TestResult,
  TestRun,
} from './testing'
export type { Topic } from './topics'
export { LocalizedError } from './util/localized'
